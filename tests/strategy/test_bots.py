"""The house bots in whole games, and the choices that any strong player would make."""

import random

import pytest

from muggins_engine import (
    DECK,
    PRESETS,
    Auto,
    ClaimAll,
    Cut,
    Discard,
    Done,
    Play,
    Setup,
    StackedDeal,
    apply,
    new_game,
    preset,
    score_play,
    total,
    view,
)
from muggins_strategy import described
from muggins_strategy.advice import hint
from muggins_strategy.bots import BOTS
from muggins_strategy.discarding import rank_discards
from muggins_strategy.pegging import rank_plays
from muggins_strategy.positions import Needs, play_position
from tests.strategy.games import cards, dealt, every_deal, play, turns_to

every_bot = pytest.mark.parametrize("bot", BOTS)


@every_bot
@pytest.mark.parametrize("name", PRESETS)
def test_a_bot_finishes_every_kind_of_game_and_counts_in_full(bot, name):
    for players in (2, 3, 4):
        for target in (61, 121):
            game, _, events = play.__wrapped__(" ".join([bot] * players), name, target=target)
            assert max(game.scores) == target
            assert "missed" not in {event.type for event in events}


@every_bot
def test_a_bot_repeats_its_game_under_one_seed(bot):
    first, second = (play.__wrapped__(f"{bot} {bot}", "classic", "again") for _ in range(2))
    assert first.events == second.events


def test_the_seed_changes_the_random_bots_choices():
    seen = turns_to("discard")[0].seen
    assert len({BOTS["random"].choose(seen, str(seed)) for seed in range(200)}) == 15


@every_bot
def test_only_club_and_expert_call_muggins(bot):
    setup = dealt("4H 5C 6S KH 9C 2D", "TD TS 9H 8C AC 3D")
    turns = play("club club", "classic", setup=setup).turns
    game = next(turn.game for turn in turns if turn.game.phase == "count")
    game, _ = apply(game, 0, Done())
    calls = bot in ("club", "expert")
    assert BOTS[bot].choose(view(game, 1), "seed") == (ClaimAll() if calls else Done())
    assert BOTS[bot].calls_muggins == calls


@every_deal
def test_no_choice_or_hint_depends_on_hidden_cards(name, players):
    rules = preset(name)
    size, to_crib, discards = rules.deal_shape(players)
    own, starter = cards("4H 5C 6S KH 9C 2D")[:size], "7D"
    others = [card for card in DECK if card not in (*own, starter)]

    def choices(seed):
        deck = random.Random(seed).sample(others, len(others))
        hands = (own, *(tuple(deck[n * size : (n + 1) * size]) for n in range(1, players)))
        setup = Setup(players - 1, None, (StackedDeal(hands, starter, tuple(deck[:to_crib])),))
        autos = [Auto()] * players
        game, _ = new_game(rules, seed=str(seed), players=players, setup=setup, autos=autos)
        views = [view(game, 0)]
        for seat, hand in enumerate(hands):
            game, _ = apply(game, seat, Discard(hand[-discards:]))
        game, _ = apply(game, game.waiting_on[0], Cut())
        views.append(view(game, 0))
        return [(hint(seen), [bot.choose(seen, "s") for bot in BOTS.values()]) for seen in views]

    first = choices(0)
    assert isinstance(first[1][1][0], Play)
    assert all(choices(seed) == first for seed in range(1, 5))


@every_deal
def test_the_expert_plays_a_card_that_wins(name, players):
    chances = 0
    for _, seen, _ in turns_to("play", name, players):
        points = {card: total(score_play((*seen.pile, card))) for card in seen.you.playable}
        if (need := max(points.values())) > min(points.values()):
            position = play_position(seen)
            seating = position.seating._replace(needs=Needs(need, 30))
            assert points[rank_plays(position._replace(seating=seating))[0].card] == need
            chances += 1
    assert chances > 5


def discard(hand, *, dealer, scores=()):
    position = described.discarding(preset(), cards(hand), dealer, 2, scores)
    return rank_discards(position)[0]


def test_the_expert_gives_its_own_crib_what_it_keeps_from_the_others():
    hand = "5H 5C 2D 2S 9C 9H"
    assert not any(card[0] == "5" for card in discard(hand, dealer=False).cards)
    assert discard(hand, dealer=True).cards == ("5C", "5H")


def test_the_expert_keeps_low_cards_when_pegging_will_decide_the_game():
    hand = "2H 3C 6D QS QC QH"
    early, late = discard(hand, dealer=True), discard(hand, dealer=True, scores=(118, 118))
    assert not any(card[0] == "Q" for card in early.cards)
    assert any(card[0] == "Q" for card in late.cards)


def test_the_chance_of_winning_follows_the_score():
    scores = [(20, 100), (50, 70), (60, 60), (70, 50), (100, 20)]
    chances = [discard("2H 3C 6D 9S QC QH", dealer=True, scores=s).win_chance for s in scores]
    assert chances == sorted(chances)
    assert 0 <= chances[0] < 0.05 < 0.95 < chances[-1] <= 1


@pytest.mark.parametrize("name", ["standard", "family"])
@pytest.mark.parametrize("score", [0, 110, 119, 120])
def test_the_two_seats_chances_add_up_to_one_on_average(name, score):
    chance, rules = random.Random(score), preset(name)
    hands = [chance.sample(DECK, rules.deal_shape(2).hand) for _ in range(500)]
    chances = [
        rank_discards(described.discarding(rules, hand, dealer, 2, (score, score)))[0].win_chance
        for hand in hands
        for dealer in (True, False)
    ]
    assert sum(chances) / len(hands) == pytest.approx(1, abs=0.04)


def test_the_expert_does_not_lead_a_five():
    position = described.playing(preset(), cards("5H 4C 9D KS"), ())
    assert rank_plays(position)[-1].card == "5H"
