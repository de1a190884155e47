"""The fast arithmetic and the expected points, against the engine and against plain counting."""

import random
from statistics import fmean

import numpy as np
import pytest

from muggins_engine import DECK, count_of, preset, rank_of, score_hand, score_play, total
from muggins_strategy import described
from muggins_strategy.discarding import rank_discards
from muggins_strategy.hands import best_hand, numbers, others_than, points_by_starter
from muggins_strategy.lookups import DATA
from muggins_strategy.ranks import laid_on, pegging_points, points_for
from tests.strategy.games import cards, every_deal


def test_each_rank_pegs_what_the_engine_says():
    chance, found = random.Random(1), set()
    for _ in range(1500):
        # Few ranks, so that long runs and sets are common.
        low = chance.choice([0, 0, chance.randrange(12)])
        deck = DECK[4 * low : 4 * (low + chance.choice([2, 5, 7, 13]))]
        pile, packed = [], 0
        for card in chance.sample(deck, 8):
            if count_of([*pile, card]) > 31:
                break
            by_rank = pegging_points(packed, count_of(pile))
            for rank, reply in {rank_of(c) - 1: c for c in DECK if c not in pile}.items():
                if count_of([*pile, reply]) <= 31:
                    scored = score_play([*pile, reply])
                    assert points_for(by_rank, rank) == total(scored), (pile, reply)
                    found |= {(each.kind, each.points) for each in scored}
            pile, packed = [*pile, card], laid_on(packed, rank_of(card) - 1)
    assert {("run", 7), ("pair", 12), ("fifteen", 2), ("thirty_one", 2)} <= found


@pytest.mark.parametrize("crib_flush", [4, 5])
def test_four_cards_score_with_each_starter_what_the_engine_says(crib_flush):
    chance, rules = random.Random(2), preset(crib_flush=crib_flush)
    for deck in (DECK, DECK[2::4], DECK[12:28], DECK[32:]) * 20:
        four = chance.sample(deck, 4)
        starters = others_than(numbers(four))
        scores = [total(score_hand(four, DECK[n], crib=True, rules=rules)) for n in starters]
        assert points_by_starter(numbers(four)[None], starters, crib_flush).tolist() == [scores]


@every_deal
def test_a_discards_hand_is_the_mean_over_every_unseen_starter(name, players):
    rules = preset(name)
    shape = rules.deal_shape(players)
    hand = cards("JH 5H 4H 9H 5C 6S")[: shape.hand]
    choices = rank_discards(described.discarding(rules, hand, True, players))
    assert len({choice.cards for choice in choices}) == {5: 5, 6: 15}[shape.hand]
    for choice in choices:
        kept = [card for card in hand if card not in choice.cards]
        mean = fmean(total(score_hand(kept, card)) for card in DECK if card not in hand)
        assert choice.hand == pytest.approx(mean)
    assert best_hand(hand)[1] == pytest.approx(max(choice.hand for choice in choices))


@pytest.mark.parametrize(
    ("name", "players", "dealer"),
    [("standard", 2, True), ("standard", 2, False), ("family", 2, True), ("standard", 3, False)],
)
def test_a_discards_crib_is_near_the_mean_of_simulated_cribs(name, players, dealer):
    chance, rules = random.Random(3), preset(name)
    size, to_crib, _ = rules.deal_shape(players)
    hand = cards("5H 5C KD 9S JH 2C")[:size]
    choices = rank_discards(described.discarding(rules, hand, dealer, players))
    unseen = [card for card in DECK if card not in hand]
    scores = []
    for _ in range(400):
        starter, *deck = chance.sample(unseen, len(unseen))
        crib = deck[:to_crib]
        for other in range(1, players):
            theirs = deck[other * size : (other + 1) * size]
            deals = not dealer and other == 1
            crib += rank_discards(described.discarding(rules, theirs, deals, players))[0].cards
        cribs = np.array([numbers([*crib, *choice.cards]) for choice in choices])
        scores.append(points_by_starter(cribs, numbers([starter]), rules.crib_flush)[:, 0])
    errors = np.std(scores, axis=0) / len(scores) ** 0.5
    misses = np.mean(scores, axis=0) - [choice.crib for choice in choices]
    assert (abs(misses) < 3.5 * errors).all(), misses


def test_the_data_is_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in DATA.iterdir()) < 5_000_000
