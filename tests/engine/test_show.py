"""The show: its order, done, muggins, and counting automatically."""

import pytest

from muggins_engine import Auto, preset
from tests.engine.table import MANUAL, at_show, cards, counting

MUGGINS = preset(muggins=True)
# Two fifteens and a pair.
SIX = ("7H 8C 8D KS", "2C")


def without_scores(described):
    return [event.split(" = ")[0] for event in described.split(", ")]


@pytest.mark.parametrize(
    ("players", "dealer", "order"), [(2, 0, "BAA"), (3, 1, "CABB"), (4, 2, "DABCC")]
)
def test_hands_are_counted_from_the_dealers_left_and_then_the_crib(players, dealer, order):
    table = at_show("/" * (players - 1), dealer=dealer)
    for seat, source in zip(order, ["hand"] * players + ["crib"], strict=True):
        assert (table.turn, table.view().show.source) == (seat, source)
        table.do(f"{seat} done")
    assert (table.view().deal_number, table.view().dealer) == (2, (dealer + 1) % players)


def test_a_crib_is_shown_sorted_so_as_not_to_tell_who_threw_what():
    assert counting("KS 2D 9C 2C", "5H", crib=True).view().show.cards == cards("2C 2D 9C KS")


def test_points_are_pegged_at_done_and_the_rest_are_lost():
    table = counting(*SIX)
    before = table.game.scores
    table.do("A claim 7H 8C", "A claim 8C 8D")
    assert (table.game.scores, table.view().show.points) == (before, 4)
    assert without_scores(table.do("A done")) == ["A +4 hand", "A missed 2", "B shows hand"]
    assert table.game.scores == (before[0] + 4, before[1])


def test_a_count_of_nothing_is_reported_and_moves_no_peg():
    table = counting("2H 4C 6D 8S", "KH", scores=(30, 30))
    sides = table.view().sides
    assert without_scores(table.do("A done")) == ["A +0 hand", "B shows hand"]
    assert table.view().sides == sides


def test_an_opponent_pegs_the_muggins_that_it_calls():
    table = counting(*SIX, rules=MUGGINS)
    table.do("A claim 7H 8C", "A done")
    before = table.game.scores
    assert table.refusal("B muggins 7H 8C").code == "already_claimed"
    assert table.refusal("B muggins 7H KS").code == "no_score"
    assert table.refusal("B claim 8C 8D").code == "wrong_phase"
    assert table.refusal("A muggins 8C 8D").code == "not_your_turn"
    table.do("B muggins 8C 8D")
    show = table.view().show
    assert (show.seat, show.points, len(show.claimed)) == (0, 2, 2)
    assert without_scores(table.do("B done")) == ["B +2 muggins", "A missed 2", "B shows hand"]
    assert table.game.scores == (before[0], before[1] + 2)


def test_the_muggins_turn_comes_even_when_nothing_was_missed():
    table = counting(*SIX, rules=MUGGINS)
    table.do("A claim 7H 8C", "A claim 7H 8D", "A claim 8C 8D", "A done")
    assert (table.game.phase, table.turn) == ("muggins", "B")
    assert table.do("B done") == "B shows hand"


def test_muggins_can_take_the_fifth_card_of_a_flush():
    table = counting("2H 4H 6H 8H", "QH", rules=MUGGINS)
    table.do("A claim 2H 4H 6H 8H", "A done")
    assert table.do("B muggins 2H 4H 6H 8H QH") == "found 1"


def test_with_three_players_each_opponent_calls_what_is_left():
    table = counting(*SIX, players=3, rules=MUGGINS)
    table.do("A done", "B muggins 8C 8D")
    assert without_scores(table.do("B done")) == ["B +2 muggins"]
    assert table.refusal("C muggins 8C 8D").code == "already_claimed"
    table.do("C muggins 7H 8D")
    assert without_scores(table.do("C done")) == ["C +2 muggins", "A missed 2", "B shows hand"]
    assert table.do("B done", "C done") == "C passed"
    assert table.turn == "A"


def test_with_four_players_a_partner_is_not_asked():
    table = counting(*SIX, players=4, rules=MUGGINS)
    assert table.do("A done", "B done") == "B passed"
    assert table.turn == "D"
    before = table.game.scores
    table.do("D muggins 8C 8D", "D done")
    assert table.game.scores == (before[0], before[1] + 2)


def test_nobody_is_asked_to_check_an_automatic_count():
    table = counting(*SIX, rules=MUGGINS, autos=[Auto(count=True), MANUAL])
    assert (table.game.phase, table.turn, table.events[-2].points) == ("count", "B", 6)


def test_an_automatic_opponent_calls_everything_that_was_missed():
    table = counting(*SIX, players=3, rules=MUGGINS, autos=[MANUAL, Auto(count=True), MANUAL])
    assert without_scores(table.do("A claim 8C 8D", "A done")) == ["A +2 hand", "B +4 muggins"]
    assert (table.game.phase, table.turn) == ("muggins", "C")


def test_switching_count_on_in_mid_count_claims_the_rest():
    table = counting(*SIX, rules=MUGGINS)
    table.do("A claim 8C 8D")
    assert without_scores(table.do("A auto count")) == ["A +6 hand", "B shows hand"]


def test_switching_count_on_in_a_muggins_turn_calls_the_rest():
    table = counting(*SIX, rules=MUGGINS)
    table.do("A done", "B muggins 8C 8D")
    assert without_scores(table.do("B auto count"))[:2] == ["B +6 muggins", "B shows hand"]


def test_switching_count_off_leaves_the_next_count_to_the_seat():
    table = counting(*SIX, autos=[MANUAL, Auto(count=True)])
    assert table.do("B auto") == ""
    table.do("A done")
    assert table.view(1).you.actions == ("claim", "done")
