import pytest

from muggins_engine import (
    SEAT_CHANGES,
    Auto,
    Discard,
    IllegalMove,
    Join,
    Play,
    Resign,
    Setup,
    abandon,
    announce_seat,
    apply,
    new_game,
    preset,
    rematch_dealer,
    say,
    time_out,
    view,
)


def at(scores, players=2, **rules):
    setup = Setup(dealer=0, scores=scores)
    return new_game(preset("standard", **rules), seed="x", players=players, setup=setup)[0]


@pytest.mark.parametrize(
    ("own_score", "rules", "kind", "worth"),
    [
        (91, {}, "win", 1),
        (90, {}, "skunk", 2),
        (60, {}, "double_skunk", 3),
        (60, {"lurch": "half"}, "lurch", 2),
        (0, {"lurch": "none"}, "win", 1),
    ],
)
def test_a_scored_concession_is_worth_a_win_against_that_score(own_score, rules, kind, worth):
    game, _ = apply(at((70, own_score), concession="scored", **rules), 1, Resign())
    assert (game.result.winner, game.result.kind, game.result.games_won) == (0, kind, worth)
    assert apply(at((70, own_score), **rules), 1, Resign())[0].result.kind == "win"


def test_running_out_of_time_is_scored_too_and_says_so():
    game, events = time_out(at((100, 80), concession="scored"), forfeit=True)
    assert game.conceded_by == (0, 1)
    assert say(events[-1], game, ["Ann", "Bob"]) == "Ann wins on time: a skunk."


def test_one_of_three_who_resigns_does_not_get_the_others_skunked():
    game, _ = apply(at((100, 20, 95), players=3, concession="scored"), 1, Resign())
    assert (game.result.winner, game.result.kind, game.conceded_by) == (0, "win", (1,))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("deals", [1, 2, 4])
def test_alternate_passes_the_first_deal_to_the_left(players, deals):
    game, _ = new_game(preset(next_dealer="alternate"), seed="x", players=players)
    first = view(game, None).dealer
    while view(game, None).deal_number < deals:
        you = view(game, game.waiting_on[0]).you
        move = Play(you.playable[0]) if you.playable else Discard(you.hand[: you.discard_count])
        game, _ = apply(game, you.seat, move)
    assert rematch_dealer(apply(game, 0, Resign())[0]) == (first + 1) % players


@pytest.mark.parametrize("dealer", [None, 1])
def test_under_alternate_a_game_that_was_never_dealt_uses_up_no_turn(dealer):
    rules = preset(next_dealer="alternate")
    game, _ = new_game(rules, seed="x", open_seats=[1], setup=Setup(dealer=dealer))
    game, _ = abandon(game)
    assert (game.result.reason, game.conceded_by, rematch_dealer(game)) == (
        "abandoned",
        (1,),
        dealer,
    )
    with pytest.raises(IllegalMove):
        abandon(game)


def test_a_seat_that_is_given_up_before_the_start_must_be_joined_again():
    game, _ = new_game(preset(), seed="x", players=3, open_seats=[2])
    game, _ = announce_seat(game, 1, "left")
    game, _ = apply(game, 2, Join(Auto()))
    assert game.phase == "joining"
    assert apply(game, 1, Join(Auto()))[0].phase == "cut_for_deal"


@pytest.mark.parametrize("change", SEAT_CHANGES)
def test_in_play_a_change_of_seat_is_only_an_event(change):
    before = at((5, 5))
    game, (event,) = announce_seat(before, 1, change)
    assert view(game, 1)._replace(seq=before.seq) == view(before, 1)
    assert say(event, game, ["Ann", "Bob"]).startswith("Bob ")
    with pytest.raises(ValueError, match="change must be"):
        announce_seat(before, 1, "dealt")
