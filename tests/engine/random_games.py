"""Whole games of seeded random moves, chosen from each seat's view alone."""

import random
from functools import cache
from typing import NamedTuple

from muggins_engine import (
    PRESETS,
    Auto,
    Claim,
    Cut,
    Discard,
    Done,
    Game,
    Go,
    Muggins,
    Play,
    SetAuto,
    apply,
    new_game,
    score_hand,
    view,
)
from tests.engine.table import AUTOMATIC, MANUAL

MOST_MOVES = 3000
TABLES = [
    (name, players, seats)
    for name in PRESETS
    for players in (2, 3, 4)
    for seats in ("manual", "automatic", "changing")
]


class Position(NamedTuple):
    game: Game
    events: tuple  # those that led here from the position before


def seed_of(table):
    return "secret-{}-{}-{}".format(*table)


def random_move(rng, seen):
    you, show = seen.you, seen.show
    match you.actions[0]:
        case "cut":
            return Cut(rng.randrange(52))
        case "discard":
            return Discard(tuple(rng.sample(you.hand, you.discard_count)))
        case "play":
            return Play(rng.choice(you.playable))
        case "go":
            return Go()
    scoring = score_hand(show.cards, seen.starter, crib=show.source == "crib", rules=seen.rules)
    left = [each for each in scoring if each not in show.claimed]
    if not left or rng.random() < 0.2:
        return Done()
    chosen = rng.choice(left)
    group = Claim if you.actions[0] == "claim" else Muggins
    return group(chosen.cards, rng.choice([None, chosen.kind]))


@cache
def random_game(table):
    name, players, seats = table
    rng = random.Random(seed_of(table))
    autos = [AUTOMATIC if seats == "automatic" else MANUAL] * players
    positions = [
        Position(*new_game(PRESETS[name], seed=seed_of(table), players=players, autos=autos))
    ]
    while (game := positions[-1].game).result is None and len(positions) < MOST_MOVES:
        if seats == "changing" and rng.random() < 0.1:
            seat = rng.randrange(players)
            action = SetAuto(Auto(*(rng.random() < 0.4 for _ in range(3))))
        else:
            seat = rng.choice(game.waiting_on)
            action = random_move(rng, view(game, seat))
        positions.append(Position(*apply(game, seat, action, seen=game.seq)))
    return positions


def all_events(table):
    return [event for position in random_game(table) for event in position.events]


def moves_to_try(rng, seen, anywhere):
    """Moves of every type, each with whether the view offers it. `anywhere` is any cards."""
    you = seen.you
    yield Cut(rng.randrange(52)), "cut" in you.actions
    yield Go(), "go" in you.actions
    yield Done(), "done" in you.actions
    for card in (*you.hand, *rng.sample(anywhere, 2)):
        yield Play(card), card in you.playable
    for thrown in (you.hand[:1], you.hand[-2:], tuple(rng.sample(anywhere, you.discard_count))):
        fits = len(thrown) == you.discard_count and set(thrown) <= set(you.hand)
        yield Discard(thrown), fits and "discard" in you.actions
    # What a group on show earns is a matter for the tests of claims.
    on_show = (*seen.show.cards, seen.starter) if seen.show else ()
    stray = rng.choice([card for card in anywhere if card not in on_show])
    for name, group in (("claim", Claim), ("muggins", Muggins)):
        yield group((stray,)), False
        if on_show and name not in you.actions:
            yield group(on_show[:2]), False
