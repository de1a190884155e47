"""What is added up for each person, and the order that it puts them in."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from muggins_engine import Event, Game

from ..common import Json
from ..games.game_points import game_points, spread

_PEGGING = ("play", "go", "last_card")


class Totals(NamedTuple):
    """Stored by position. People are ranked by the first four, each the higher the better."""

    game_points: int
    wins: int
    spread: int
    # The spread of the wins alone.
    plus_points: int
    games: int
    skunks: int
    skunked: int
    hand_points: int
    hands: int
    crib_points: int
    cribs: int
    pegging_points: int
    # Those that got as far as the play.
    deals: int

    @property
    def rank(self) -> tuple[int, ...]:
        return self[:4]


def totals_for(game: Game, seat: int, events: Iterable[Event]) -> Totals:
    result, side = game.result, seat % len(game.scores)
    assert result is not None
    won, is_skunk, margin = side == result.winner, result.games_won > 1, spread(game, side)
    points, counts, deals = Counter[str | None](), Counter[str | None](), 0
    is_before_play = False
    for event in events:
        if event.type == "scored" and event.seat == seat:
            points[event.source] += event.points or 0
            counts[event.source] += 1
        elif event.type in ("dealt", "played"):
            deals += is_before_play and event.type == "played"
            is_before_play = event.type == "dealt"
    return Totals(
        *(game_points(game, side), int(won), margin, max(margin, 0) if won else 0),
        *(1, int(won and is_skunk), int(is_skunk and not won)),
        *(points["hand"], counts["hand"], points["crib"], counts["crib"]),
        *(sum(points[source] for source in _PEGGING), deals),
    )


def totals_json(totals: Totals) -> Json:
    return {
        "games": totals.games,
        "wins": totals.wins,
        "losses": totals.games - totals.wins,
        "skunks": totals.skunks,
        "skunked": totals.skunked,
        "game_points": totals.game_points,
        "spread": totals.spread,
        "plus_points": totals.plus_points,
        "hand": _mean(totals.hand_points, totals.hands),
        "crib": _mean(totals.crib_points, totals.cribs),
        "pegging": _mean(totals.pegging_points, totals.deals),
    }


def _mean(points: int, times: int) -> float | None:
    return round(points / times, 2) if times else None
