"""What a result is, and what it is worth: in a tournament, a season and a record alike.

Game points and spread are as the American Cribbage Congress counts them.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from muggins_engine import Event, view

from ..games.options import Options
from ..games.outcome import as_counted, credited
from ..games.table import REASONS, App, Seat, Table

PLAYED, ENTERED = SOURCES = "played", "entered"
FORFEIT, WITHDRAWN = "forfeit", "withdrawn"
ENDINGS = (*REASONS, FORFEIT, WITHDRAWN)
_WIN, _SKUNK, _SKUNK_MARGIN, FORFEIT_MARGIN = 2, 3, 31, 10
_PEGGING = ("play", "go", "last_card")


class Pegged(NamedTuple):
    """Where one seat's points came from."""

    hand_points: int = 0
    hands: int = 0
    crib_points: int = 0
    cribs: int = 0
    pegging_points: int = 0
    # Those that got as far as the play.
    deals: int = 0


class Result(NamedTuple):
    """One finished game: who played, the scores, and how it ended."""

    finished_at: int
    seats: tuple[Seat, ...]
    # For each seat that it counts for.
    pegged: dict[int, Pegged]
    app: App | None
    options: Options
    preset: str
    # A side. None if both sides of a tournament's game lost.
    winner: int | None
    # The rest are those of a forfeit, unless they are given.
    scores: tuple[int, ...] = (0, 0)
    reason: str = FORFEIT
    kind: str = "win"
    games_won: int = 1
    # What the winner counts as having. None for a plain concession.
    target: int | None = None
    game_id: str | None = None
    # The pool of ratings that it moves.
    pool: str | None = None
    source: str = PLAYED
    # Whether a hand was shown before it ended.
    reached_show: bool = False


class Worth(NamedTuple):
    game_points: int
    # How far the winner was ahead of the best loser, or a loser behind the winner.
    spread: int


def worth(result: Result, side: int) -> Worth:
    """A double skunk is worth no more than a skunk, and a plain concession is never either."""
    if result.winner is None:
        return Worth(0, 0)
    if result.reason in (FORFEIT, WITHDRAWN):
        lead = result.scores[result.winner] - result.scores[1 - result.winner]
        margin = max(FORFEIT_MARGIN, lead if result.reason == WITHDRAWN else 0)
        return Worth(_WIN, margin) if side == result.winner else Worth(0, -margin)
    losers = list(result.scores)
    reached = losers.pop(result.winner)
    winning = result.target or reached
    if side != result.winner:
        return Worth(0, result.scores[side] - winning)
    spread = winning - max(losers)
    return Worth(_SKUNK if result.target and spread >= _SKUNK_MARGIN else _WIN, spread)


def figures_for(result: Result, seat: int) -> dict[str, int]:
    """What it adds to a person's totals and record, by the names of their columns."""
    side, has_two_seats = seat % len(result.scores), len(result.seats) == 2
    won, is_skunk = side == result.winner, result.games_won > 1
    game_points, spread = worth(result, side)
    return {
        "game_points": game_points,
        "wins": int(won),
        "spread": spread,
        "plus_points": max(spread, 0) if won else 0,
        "games": 1,
        "skunks": int(is_skunk and won),
        "skunked": int(is_skunk and not won),
        **result.pegged[seat]._asdict(),
        "record_wins": int(has_two_seats and won),
        "record_losses": int(has_two_seats and not won),
        "games_won": result.games_won if has_two_seats and won else 0,
        "games_lost": result.games_won if has_two_seats and not won else 0,
    }


def is_handed_over(result: Result, seat: int) -> bool:
    """Whether the seat won without playing it out, against someone with no standing to lose."""
    sides = len(result.scores)
    losers = (each for number, each in enumerate(result.seats) if number % sides != result.winner)
    is_conceded_to_it = seat % sides == result.winner and result.reason != "target"
    return is_conceded_to_it and not all(each.is_registered for each in losers)


def result_of(table: Table, events: Sequence[Event]) -> Result:
    """For a game that counts."""
    game, ended = table.game, table.game.result
    assert ended is not None
    assert table.finished_at is not None
    pegged = {number: _pegged_by(number, events) for number, _ in credited(table)}
    is_forfeit = ended.winner is None or _is_no_show(table)
    # An entrant doesn't choose when a tournament's games are dealt, and may not be there.
    is_rated = ended.winner is not None and not (is_forfeit and ended.reason == "timeout")
    result = Result(
        table.finished_at,
        as_counted(table).seats,
        pegged,
        table.app,
        table.options,
        game.rules.preset,
        ended.winner,
        ended.scores,
        game_id=table.id,
        reached_show=any(event.type == "shown" for event in events),
        pool=game.rules.deal if table.options.rated and is_rated else None,
    )
    if is_forfeit:
        absent = {seat % 2 for seat in game.conceded_by}
        return result._replace(winner=1 - absent.pop() if len(absent) == 1 else None)
    if table.is_withdrawal:
        return result._replace(reason=WITHDRAWN)
    is_scored = ended.reason == "target" or game.rules.concession == "scored"
    return result._replace(
        reason=ended.reason,
        kind=ended.kind or result.kind,
        games_won=ended.games_won,
        target=game.rules.target if is_scored else None,
    )


def _is_no_show(table: Table) -> bool:
    """Whether someone conceded a tournament's game without ever discarding in it."""
    absent = (not table.seats[number].has_discarded for number in table.game.conceded_by)
    return bool(table.tournament_id) and any(absent) and view(table.game, None).deal_number < 2


def _pegged_by(seat: int, events: Sequence[Event]) -> Pegged:
    points, counts = Counter[str | None](), Counter[str | None]()
    deals, is_before_play = 0, False
    for event in events:
        if event.type == "scored" and event.seat == seat:
            points[event.source] += event.points or 0
            counts[event.source] += 1
        elif event.type in ("dealt", "played"):
            deals += is_before_play and event.type == "played"
            is_before_play = event.type == "dealt"
    pegging = sum(points[source] for source in _PEGGING)
    return Pegged(points["hand"], counts["hand"], points["crib"], counts["crib"], pegging, deals)
