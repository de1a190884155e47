"""Which refusal wins when several apply, and moves chosen from an old view."""

import pytest

from muggins_engine import Claim, Discard, Muggins, Play, Setup, event_for, preset
from tests.engine.table import Table, at_play, at_show, counting


def test_refusals_come_in_a_fixed_order():
    table = at_play("KH QH 2C 3C / QS 9D 8D 7D")
    table.do("A play QH", "B play QS", "A play 2C", "B play 7D")
    # Each move also deserves the code of a line below it.
    assert table.refusal("A done", seen=0).code == "stale_move"
    assert table.refusal("B done").code == "wrong_phase"
    assert table.refusal("B play KS").code == "not_your_turn"
    assert table.refusal("A play KS").code == "card_not_held"
    assert table.refusal("A play KH").code == "over_31"
    table.do("B resign")
    for move in ["A done", "A play KH", "A resign", "A auto go"]:
        assert table.refusal(move, seen=0).code == "game_finished"


def test_a_discard_is_counted_before_its_cards_are_checked():
    table = Table(setup=Setup(dealer=0))
    mine, theirs = table.view(0).you.hand, table.view(1).you.hand
    assert table.refusal("A discard").code == "wrong_discard_count"
    assert table.refusal(f"A discard {theirs[0]}").code == "wrong_discard_count"
    assert table.refusal(f"A discard {mine[0]} {theirs[0]}").code == "card_not_held"
    table.apply(0, Discard(mine[:2]))
    assert table.refusal(f"A discard {mine[2]} {mine[3]}").code == "not_your_turn"


def test_two_seats_can_discard_from_the_same_view():
    table = Table(setup=Setup(dealer=0))
    seen = table.game.seq
    for seat in (1, 0):
        table.apply(seat, Discard(table.view(seat).you.hand[:2]), seen=seen)
    assert table.game.phase == "cut_starter"


def test_a_whole_count_is_one_decision():
    table = counting("7H 8C 8D KS", "2C")
    seen = table.game.seq
    assert table.do("A claim 7H 8C", "A claim 8C 8D", "A done", seen=seen).startswith("A +4 hand")


def test_a_second_done_does_not_give_the_crib_away():
    table = at_show("/")
    table.do("A done")
    seen = table.game.seq
    table.do("B done", seen=seen)
    assert table.game.decision_seq == table.game.seq
    assert table.refusal("B done", seen=seen).code == "stale_move"


def test_a_second_done_after_an_empty_muggins_turn_does_not_give_a_hand_away():
    table = counting("2H 4C 6D 8S", "KH", rules=preset("classic"))
    table.do("A done")
    seen = table.game.seq
    table.do("B done", seen=seen)
    assert table.refusal("B done", seen=seen).code == "stale_move"


def test_a_seat_with_no_decision_has_none_to_be_stale_for():
    table = at_play("KH QH 2C 3C / QS 9D 8D 7D")
    assert table.refusal("B play QS", seen=0).code == "not_your_turn"


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: Play("5h"), "not a card"),
        (lambda: Discard(("5H", "5H")), "twice"),
        (lambda: Claim(()), "at least one"),
        (lambda: Claim(("5H", "XX")), "not a card"),
        (lambda: Muggins(("5H",), "heels"), "kind must be"),
    ],
)
def test_a_move_that_no_game_could_take_cannot_be_made(make, why):
    with pytest.raises(ValueError, match=why):
        make()


@pytest.mark.parametrize("seat", [-1, 2])
def test_a_seat_that_is_not_at_the_table_can_neither_move_nor_look(seat):
    table = Table(setup=Setup(dealer=0))
    with pytest.raises(ValueError, match="no seat"):
        table.apply(seat, Play("5H"))
    with pytest.raises(ValueError, match="no seat"):
        table.view(seat)
    assert event_for(table.events[-1], seat).cards is None
