"""Joining, the shuffle, both cuts, the deal and discards."""

import pytest

from muggins_engine import (
    Auto,
    Cut,
    Discard,
    IllegalMove,
    Join,
    Setup,
    commitment,
    preset,
    shuffled_deck,
)
from tests.engine import reference
from tests.engine.table import AUTOMATIC, MANUAL, SEATS, Table, at_starter


def cut_round(table, number, **ranks):
    """Each named seat, in the order given, cuts a card of its rank from a known deck."""
    deck = reference.deck("test", "", f"cut-{number}")
    for who, rank in ranks.items():
        card = next(card for card in deck if card[0] == rank)
        assert table.do(f"{who} cut {deck.index(card)}").startswith(f"{who} cuts {card}")
        assert table.view().seats[SEATS.index(who)].cut == card
        deck.remove(card)


@pytest.mark.parametrize(
    "text", [("a", "", "cut-1"), ("0f" * 32, "x,y", "deal-12"), ("é♥", "猫", "")]
)
def test_the_shuffle_is_the_published_one(text):
    assert list(shuffled_deck(*text)) == reference.deck(*text)


def test_the_commitment_is_the_sha_256_of_the_seed():
    assert commitment("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_nothing_happens_until_every_seat_is_taken():
    table = Table(players=3, open_seats=[1, 2])
    assert (table.game.phase, table.turn, table.events) == ("joining", "", [])
    assert table.refusal("A cut").code == "wrong_phase"
    assert [event.type for event in table.apply(2, Join(AUTOMATIC))] == ["joined"]
    assert [event.type for event in table.apply(1, Join(MANUAL))] == ["joined", "cut_for_deal"]
    assert (table.turn, table.game.autos[2]) == ("AB", AUTOMATIC)


def test_a_seat_that_is_taken_cannot_be_joined():
    with pytest.raises(IllegalMove, match="taken"):
        Table(open_seats=[1]).apply(0, Join(MANUAL))


@pytest.mark.parametrize(
    ("ranks", "dealer"),
    [
        ({"A": "K", "B": "A"}, 1),
        ({"B": "J", "A": "T"}, 0),
        ({"C": "9", "A": "9", "B": "4"}, 1),
    ],
    ids=["ace is low", "a ten is under a jack", "a tie above the lowest is no matter"],
)
def test_the_lowest_cut_deals(ranks, dealer):
    table = Table(players=len(ranks))
    assert (table.view().dealer, table.view().deal_number) == (None, 0)
    cut_round(table, 1, **ranks)
    assert (table.view().dealer, table.view().deal_number) == (dealer, 1)


def test_only_the_seats_tied_for_lowest_cut_again_from_a_fresh_deck():
    table = Table(players=4)
    cut_round(table, 1, A="3", B="4", C="3", D="3")
    assert table.turn == "ACD"
    cut_round(table, 2, D="9", C="9", A="K")
    assert table.turn == "CD"
    cut_round(table, 3, C="Q", D="J")
    assert table.view().dealer == 3


def test_a_position_wraps_round_the_cards_that_are_left():
    deck, table = reference.deck("test", "", "cut-1"), Table()
    assert table.do("A cut 51") == f"A cuts {deck[51]}"
    assert table.do("B cut 51").startswith(f"B cuts {deck[0]}")


def test_automatic_seats_cut_the_top_card_in_seat_order():
    table = Table(players=3, autos=[AUTOMATIC, MANUAL, AUTOMATIC])
    first, second, third = reference.deck("test", "", "cut-1")[:3]
    assert [seat.cut for seat in table.view().seats] == [first, None, second]
    assert table.do("B auto cut").startswith(f"B cuts {third}")


def test_entropy_is_joined_in_seat_order_and_decides_the_deal():
    table = Table(players=3)
    table.do("C cut 0 sea", "B cut", "A cut 0 é")
    dealer = table.view().dealer
    hands, _, _ = reference.deal("test", "é,sea", 1, players=3, dealer=dealer, each=5, to_crib=1)
    assert table.events[-1].hands == hands
    table.do("A resign")
    assert table.game.result.entropy == "é,sea"


def test_entropy_goes_only_with_the_first_cut_for_deal():
    table = Table()
    cut_round(table, 1, A="3", B="3")
    assert table.refusal("A cut 0 late").code == "wrong_phase"
    assert at_starter("/").refusal("A cut 0 late").code == "wrong_phase"


def test_text_that_no_shuffle_could_use_is_refused_before_it_can_block_a_game():
    with pytest.raises(ValueError, match="entropy has a lone surrogate"):
        Cut(entropy="\ud800")
    with pytest.raises(ValueError, match="seed has a lone surrogate"):
        Table(seed="\ud800", open_seats=[1])


@pytest.mark.parametrize("position", [0, 7, 51])
@pytest.mark.parametrize(
    ("name", "players", "each", "to_crib"),
    [("classic", 2, 6, 0), ("family", 2, 5, 2), ("classic", 3, 5, 1), ("family", 4, 5, 0)],
)
def test_hands_then_the_crib_then_the_starter_come_from_one_deck(
    name, players, each, to_crib, position
):
    table = Table(preset(name), players=players, setup=Setup(dealer=1))
    hands, _, rest = reference.deal(
        "test", "", 1, players=players, dealer=1, each=each, to_crib=to_crib
    )
    assert tuple(table.view(seat).you.hand for seat in range(players)) == hands
    assert table.view().crib_size == to_crib
    for seat in reversed(range(players)):
        table.apply(seat, Discard(hands[seat][4:]))
    assert (table.view().crib_size, table.turn) == (4, SEATS[2 % players])
    table.apply(2 % players, Cut(position))
    assert (table.view().starter, table.turn) == (rest[position % len(rest)], SEATS[2 % players])


def test_switching_cut_on_turns_the_starter():
    assert at_starter("/", starter="9D").do("A auto cut") == "starter 9D"


def test_a_seat_takes_the_presets_switches_unless_it_has_its_own():
    assert Table(preset("family"), autos=None).game.autos == (Auto(go=True),) * 2
