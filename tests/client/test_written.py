"""Positions as people write them, through the client."""


def test_a_string_of_ranks_is_scored(client):
    hand = client.score_hand("10-10-5-x")
    assert (hand.points, hand.combinations[-1].written) == (8, ("T", "T"))
    assert hand.mean > hand.points
    assert "nobs" in hand.note
    assert client.score_play("10 5").points == 2


def test_choices_of_ranks_carry_the_note(client):
    choices = client.advise_discard("5-5-5-5-10-10", dealer=True)
    assert {choice.written for choice in choices} == {("5", "5"), ("5", "T"), ("T", "T")}
    assert all("nobs" in choice.note for choice in choices)
    [only] = client.advise_play("10-10-A", "K-Q-2", played="Q", opponent_played="K 2")
    assert only.written == ("A",)
