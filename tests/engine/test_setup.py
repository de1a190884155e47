"""Rules, and games that start from a chosen position."""

from dataclasses import astuple

import pytest

from muggins_engine import DECK, PRESETS, Auto, InvalidSetup, Setup, StackedDeal, new_game, preset
from tests.engine import reference
from tests.engine.table import Table, at_show

HANDS = (DECK[:6], DECK[6:12])
GOOD = StackedDeal(HANDS, "KS")


def test_the_presets_are_the_four_rule_books():
    assert {name: (*astuple(rules)[1:-1], rules.auto) for name, rules in PRESETS.items()} == {
        "classic": ("six_card", 61, 5, True, "half", "loser", Auto()),
        "family": ("family_five", 121, 4, False, "none", "cut", Auto(go=True)),
        "family_six": ("six_card", 121, 5, False, "none", "cut", Auto(go=True)),
        "standard": ("six_card", 121, 5, False, "skunk", "loser", Auto(True, True, True)),
    }


def test_every_preset_concedes_plainly():
    assert {rules.concession for rules in PRESETS.values()} == {"plain"}


def test_an_override_changes_one_field():
    expected = ("classic", "six_card", 121, 5, True, "half", "loser", "plain")
    assert astuple(preset("classic", target=121)) == expected


@pytest.mark.parametrize(
    ("field", "value"),
    [("target", 100), ("target", 61.0), ("muggins", 1), ("crib_flush", "4"), ("lurch", None)],
)
def test_a_rule_takes_only_its_listed_values(field, value):
    with pytest.raises(ValueError, match=f"{field} must be one of"):
        preset(**{field: value})


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match="classic, family, family_six, standard"):
        preset("modern")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"players": 1}, "2, 3 or 4"),
        ({"players": 5}, "2, 3 or 4"),
        ({"autos": [Auto()]}, "one entry"),
        ({"open_seats": [2]}, "no seat 2"),
    ],
)
def test_an_impossible_table_is_refused(options, why):
    with pytest.raises(ValueError, match=why):
        new_game(preset(), seed="test", **options)


@pytest.mark.parametrize(
    ("setup", "players", "field"),
    [
        (Setup(dealer=2), 2, "dealer"),
        (Setup(dealer=-1), 2, "dealer"),
        (Setup(scores=()), 2, "scores"),
        (Setup(scores=(0, 0)), 3, "scores"),
        (Setup(scores=(0, 0, 0, 0)), 4, "scores"),
        (Setup(scores=(61, 0)), 2, "scores"),
        (Setup(scores=(0, -1)), 2, "scores"),
        (Setup(deals=(GOOD,)), 3, "deals.0.hands"),
        (Setup(deals=(GOOD, StackedDeal((DECK[:6], DECK[6:11]), "KS"))), 2, "deals.1.hands"),
        (Setup(deals=(StackedDeal(HANDS, "KS", ("KH",)),)), 2, "deals.0.crib"),
        (Setup(deals=(StackedDeal(HANDS, "AC"),)), 2, "deals.0"),
        (Setup(deals=(StackedDeal(HANDS, "ks"),)), 2, "deals.0"),
        (Setup(deals=(StackedDeal((DECK[:6], DECK[5:11]), "KS"),)), 2, "deals.0"),
    ],
)
def test_an_impossible_setup_names_its_field(setup, players, field):
    with pytest.raises(InvalidSetup) as caught:
        new_game(preset("classic"), seed="test", players=players, setup=setup)
    assert caught.value.field == field


def test_a_stacked_deal_waits_for_the_cut_when_no_dealer_is_given():
    table = Table(setup=Setup(deals=(GOOD,)))
    assert table.view(0).you.hand == ()
    table.do("A auto cut", "B auto cut")
    assert (table.view(0).you.hand, table.view(1).you.hand) == HANDS


def test_deals_after_the_stacked_ones_are_shuffled_under_their_own_number():
    table = at_show("/")
    table.do("A done", "B done", "B done")
    hands, _, _ = reference.deal("test", "", 2, players=2, dealer=0, each=6, to_crib=0)
    assert table.events[-1].hands == hands


def test_a_game_does_not_share_the_lists_it_was_set_up_from():
    hands = [list(hand) for hand in HANDS]
    table = Table(setup=Setup(deals=[StackedDeal(hands, "KS", [])]))
    hands[0].clear()
    assert table.game in {Table(setup=Setup(deals=(GOOD,))).game}
