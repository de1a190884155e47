"""The play: turns, go, 31 and last card."""

from muggins_engine import Auto
from tests.engine.table import at_play, cards


def test_a_last_card_that_makes_31_scores_no_point_for_last():
    table = at_play("TH TC QS 4C / 9D KH 3D 4D")
    table.do("A play TH", "B play 9D", "A play TC", "B go")
    table.do("B play KH", "A play QS", "B play 3D", "A play 4C")
    assert table.do("B play 4D") == "count 31, B +4 play = 4, A shows hand"


def test_after_the_non_dealer_makes_31_the_dealer_leads():
    table = at_play("KH AC 2C 3C / QS 9D 8D 7D")
    table.do("A play KH", "B play QS", "A play 2C", "B play 8D")
    assert table.do("A play AC") == "count 31, A +2 play = 2, reset"
    assert (table.turn, table.view().count, table.view().pile) == ("B", 0, ())


def test_a_seat_that_goes_out_after_a_go_pegs_one_and_the_other_plays_on_alone():
    table = at_play("9H AC 3C 6C / TS KD QD JD")
    table.do("A play 9H", "B play TS", "A play 6C", "B go", "A play AC")
    assert table.do("A play 3C") == "count 29, A +1 go = 1, reset"
    assert table.do("B play KD") == "count 10"
    assert table.do("B play QD") == "count 20"
    assert table.do("B play JD") == "count 30, B +3 play = 3, B +1 last_card = 4, A shows hand"


def test_a_king_is_refused_at_25_and_its_holder_says_go():
    table = at_play("AH 2H 4C KH / 3S 7D 8D 9D")
    table.do("A play AH", "B play 7D", "A play 2H", "B play 3S", "A play 4C", "B play 8D")
    you = table.view(0).you
    assert (table.view().count, you.hand, you.playable, you.actions) == (25, ("KH",), (), ("go",))
    refusal = table.refusal("A play KH")
    assert (refusal.code, refusal.detail) == ("over_31", "KH would make the count 35; say go")
    assert table.do("A go") == "A go, B +1 go = 1, reset"


def test_a_seat_that_can_play_must():
    table = at_play("KH 2C 3C QH / QS 9D 2D 7D")
    table.do("A play QH", "B play 9D", "A play 2C", "B play 2D")
    assert table.refusal("A go").code == "must_play"
    assert table.refusal("A play KH").detail == "KH would make the count 33; you can play 3C"


def test_pairs_and_runs_reach_across_a_go():
    table = at_play("KH 3C 3D 9H / QS 9D TD JD")
    table.do("A play KH", "B play QS", "A play 3C", "B go")
    assert [seat.said_go for seat in table.view().seats] == [False, True]
    assert table.do("A play 3D") == "count 26, A +2 play = 2, A +1 go = 3, reset"
    assert [seat.said_go for seat in table.view().seats] == [False, False]

    table = at_play("KH 2C 3D 4H / QS KD TD JD")
    table.do("A play KH", "B play QS", "A play 2C", "B go", "A play 4H")
    assert table.do("A play 3D").startswith("count 29, A +3 play = 3")


def test_nothing_reaches_across_a_reset():
    table = at_play("KH TC 8C 7C / QS TD 9D 8D")
    table.do("A play KH", "B play QS", "A play TC", "B go")
    assert table.do("B play TD") == "count 10"
    assert table.view().seats[1].played == cards("QS TD")


def test_31_after_a_go_scores_two_and_no_more():
    table = at_play("KH 9C 2C 7C / QS TD 9D 8D")
    table.do("A play KH", "B play QS", "A play 9C", "B go")
    assert table.do("A play 2C") == "count 31, A +2 play = 2, reset"


def test_the_only_card_that_fits_is_not_played_for_a_seat():
    table = at_play("KH 9C 2C 7C / QS TD 9D 8D", autos=[Auto(True, True, True)] * 2)
    assert table.do("A play KH", "B play QS", "A play 9C") == "count 29, B go"
    assert table.view(0).you.playable == ("2C",)


def test_switching_go_on_says_a_go_that_is_due():
    table = at_play("KH 9C 8C 7C / QS TD 9D 8D")
    table.do("A play KH", "B play QS", "A play 9C")
    assert table.do("B auto go") == "B go, A +1 go = 1, reset"


def test_with_three_players_both_others_say_go_before_the_point_is_pegged():
    table = at_play("KH 9C 8C 7C / QS TD 9D 8D / 8H 7H 6H 5H")
    table.do("A play KH", "B play QS", "C play 8H")
    assert table.do("A go") == "A go"
    assert table.do("B go") == "B go, C +1 go = 1, reset"
    assert table.turn == "A"


def test_a_seat_passed_over_as_last_player_says_go_once_another_has_played():
    table = at_play("KH 9C 8C 7C / QS AD 9D 8D / 8H 7H 6H 5H")
    table.do("A play KH", "B play QS", "C play 8H", "A go", "B play AD")
    assert table.do("C go") == "C go, B +1 go = 1, reset"
    assert table.turn == "C"


def test_with_four_players_partners_peg_together():
    table = at_play("KH 9C 8C 7C / 5S TD 9D 8D / 5H 7H 6H QH / 9S 8S 7S KS")
    assert table.do("A play KH", "B play 5S") == "count 15, B +2 play = 2"
    assert table.do("C play 5H") == "count 20, C +2 play = 2"
    assert table.do("D play KS", "A go", "B go", "C go") == "C go, D +1 go = 3, reset"
    assert (table.turn, table.game.scores) == ("A", (2, 3))


def test_turns_and_the_lead_pass_over_a_seat_with_no_cards():
    table = at_play("AH AC AD 2C / KS QD TD JD / 2H 4H 6H TH")
    table.do("A play 2C", "B play KS", "C play TH", "A play AH", "B go", "C play 2H")
    table.do("A play AC", "C play 4H")
    assert table.do("A play AD") == "count 31, A +2 play = 2, reset"
    table.do("B play QD", "C play 6H")
    assert table.turn == "B"
    assert table.do("B play TD") == "count 26, B +1 go = 1, reset"
    assert table.turn == "B"


def test_the_back_peg_is_the_score_before_the_last_points():
    table = at_play("KH 5C 8C 7C / 5S 5D 9D 8D", scores=(10, 20))
    assert table.view().sides == ((10, 0), (20, 0))
    table.do("A play KH", "B play 5S")
    assert table.view().sides == ((10, 0), (22, 20))
    table.do("A play 5C", "B play 5D")
    assert table.view().sides == ((12, 10), (28, 22))
