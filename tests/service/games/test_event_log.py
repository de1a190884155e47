"""Events come out of the store's compact form exactly as they went in."""

import random

import pytest

from muggins_engine import PRESETS, Event, apply, new_game, view
from muggins_service.games.store.event_log import pack_events, unpack_events
from muggins_service.games.table import Logged
from muggins_strategy.bots import BOTS


def commits_of_a_game(rules, players):
    game, events = new_game(rules, seed="log", players=players)
    commits, bots = [events], random.Random(1)
    while not game.result:
        seat = game.waiting_on[0]
        bot = BOTS[bots.choice(["random", "novice"])]
        game, events = apply(game, seat, bot.choose(view(game, seat), "log"))
        commits.append(events)
    return [[Logged(at, event) for event in events] for at, events in enumerate(commits) if events]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_can_be_read_from_any_point(preset, players):
    commits = commits_of_a_game(PRESETS[preset], players)
    stored, log = list(map(pack_events, commits)), [each for commit in commits for each in commit]
    for after in [0, *range(len(log) - 30, len(log) + 1)]:
        assert unpack_events(stored, after) == log[after:]


def test_every_field_of_an_event_is_kept():
    log = [Logged(5, Event(1, "go", 0, source="play")), Logged(5, Event(2, "rematch", game_id="a"))]
    assert unpack_events([pack_events(log)], 0) == log
