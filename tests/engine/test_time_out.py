"""What the engine does for a host: running out of time, and announcing a rematch."""

import pytest

from muggins_engine import Discard, IllegalMove, Setup, announce_rematch, time_out
from tests.engine.table import SEATS, Table, at_play, counting, describe


def late_to_discard(late, players, scores):
    table = Table(players=players, setup=Setup(0, scores))
    for seat in range(players):
        if SEATS[seat] not in late:
            you = table.view(seat).you
            table.apply(seat, Discard(you.hand[: you.discard_count]))
    return table.game


@pytest.mark.parametrize(
    ("players", "scores", "late", "winner"),
    [
        (2, (100, 0), "A", 1),
        (2, (0, 100), "B", 0),
        (3, (50, 10, 20), "A", 2),
        (3, (20, 50, 20), "B", 2),
        (3, (50, 60, 20), "AB", 2),
        (4, (100, 0), "C", 1),
        (4, (100, 0), "AC", 1),
        # Every side is late.
        (2, (5, 9), "AB", 1),
        (2, (9, 9), "AB", 1),
        (3, (9, 5, 9), "ABC", 2),
        (4, (9, 5), "BC", 0),
        (4, (9, 9), "BC", 0),
    ],
)
def test_a_forfeit_is_a_plain_win_for_the_best_side_that_was_not_late(
    players, scores, late, winner
):
    game, events = time_out(late_to_discard(late, players, scores), forfeit=True)
    assert list(map(describe, events)) == [*(f"{seat} timed_out" for seat in late), "finished"]
    assert game.result[:5] == (winner, "timeout", scores, "win", 1)


def test_a_forfeit_before_the_first_deal_abandons_the_game():
    table = Table()
    table.do("A cut")
    game, _ = time_out(table.game, forfeit=True)
    assert game.result[:5] == (None, "abandoned", (0, 0), None, 0)


def test_a_forfeit_in_mid_count_pegs_nothing():
    table = counting("7H 8C 8D KS", "2C")
    table.do("A claim 8C 8D")
    assert time_out(table.game, forfeit=True)[0].result.scores == table.game.scores


def test_without_a_forfeit_the_decision_stays_open():
    before = at_play("/").game
    game, events = time_out(before, forfeit=False)
    assert list(map(describe, events)) == ["A timed_out"]
    assert (game.phase, game.waiting_on, game.decision_seq) == ("play", (0,), before.decision_seq)


def test_nobody_is_late_before_the_table_is_full_or_after_the_end():
    table = Table(open_seats=(1,))
    with pytest.raises(IllegalMove) as joining:
        time_out(table.game, forfeit=True)
    table.do("A resign")
    with pytest.raises(IllegalMove) as finished:
        time_out(table.game, forfeit=True)
    assert (joining.value.code, finished.value.code) == ("wrong_phase", "game_finished")


def test_a_rematch_is_one_more_event_of_a_finished_game():
    table = at_play("/")
    with pytest.raises(IllegalMove) as caught:
        announce_rematch(table.game, "next")
    assert caught.value.code == "game_not_finished"
    table.do("A resign")
    game, [event] = announce_rematch(table.game, "next")
    assert (event.type, event.game_id, event.seq) == ("rematch", "next", table.game.seq + 1)
    assert (game.result, game.decision_seq) == (table.game.result, table.game.decision_seq)
