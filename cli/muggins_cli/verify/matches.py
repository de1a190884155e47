"""Checking the games that `muggins match --out` wrote, by playing each again from its seed."""

from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest

import click
import msgspec

import muggins_engine as engine
from muggins_client import Event, ReplayDeal
from muggins_strategy.deals import deals_in

from ..match.finished_games import SOURCES, FinishedGame
from ..terminal import counted, one_line
from . import differences
from .findings import Finding, Mismatch, Uncheckable
from .source import NumberedLines

_NAMES = "AB"
_ANY_TIME = {"at": "2000-01-01T00:00:00Z"}


def audit_match(lines: NumberedLines) -> Iterator[Finding]:
    games = deals = repeats = 0
    seen: set[object] = set()
    for finished, _, _ in checked_games(lines):
        repeats += (game := (finished.bots, finished.game, finished.seed)) in seen
        seen.add(game)
        games, deals = games + 1, deals + len(finished.deals or ())
    yield Finding(True, f"{counted(games, 'game')} and {counted(deals, 'deal')}, with every card.")
    if repeats:
        yield Finding(False, f"It repeats the bots and the cards of {counted(repeats, 'game')}.")
    yield Finding(False, "Whoever ran the match chose its seed, and named its bots.")


def checked_games(
    lines: NumberedLines,
) -> Iterator[tuple[FinishedGame, engine.Game, list[engine.Event]]]:
    """Each with the engine's game, and its events with every card."""
    for number, line in lines:
        if line.strip():
            finished, events = _read(line, number)
            try:
                game, log = _checked(finished, events)
            except (Mismatch, ValueError, TypeError) as fault:
                raise Mismatch(f"line {number}: {fault}") from None
            yield finished, game, log


def _read(line: str, number: int) -> tuple[FinishedGame, list[Event]]:
    """A line that can't be read is no sign of a game that was changed."""
    try:
        finished = msgspec.json.decode(line, type=FinishedGame)
        return finished, [msgspec.convert(event | _ANY_TIME, Event) for event in finished.events]
    except (ValueError, RecursionError) as error:
        detail = f"line {number} is not a game as `muggins match --out` writes it: {error}"
        raise click.UsageError(one_line(detail)) from None


def _checked(finished: FinishedGame, events: list[Event]) -> tuple[engine.Game, list[engine.Event]]:
    if finished.rules is None or finished.deals is None:
        raise Uncheckable("an earlier Muggins wrote this, without the rules or the other's cards")
    game, log = _replayed(finished, events)
    # The events are as B saw them if A is a house bot.
    viewer = int(bool(events) and log[0].hands is not None and events[0].cards == log[0].hands[1])
    for recorded, due in zip_longest(events, log):
        if not (recorded and due and differences.is_alike(recorded, due)):
            should = engine.say(due, game, _NAMES) if due else "nothing"
            deed = differences.deed(recorded, _NAMES) if recorded else "the events end"
            raise Mismatch(f"{deed}, but it should be: {should.removesuffix('.')}")
        if wrong := differences.in_event(recorded, engine.event_for(due, viewer)):
            raise Mismatch(f"in event {due.seq}, {'; '.join(wrong)}")
    if game.result is None:
        raise Mismatch("the events end before the game does")

    points = Counter[tuple[int | None, str | None]]()
    for event in log:
        points[event.seat, event.source] += (event.type == "scored" and event.points) or 0
    due_fields = game.result._asdict() | {
        "points": tuple({source: points[side, source] for source in SOURCES} for side in (0, 1)),
        "deals": [msgspec.convert(deal.as_json(), ReplayDeal) for deal in deals_in(log)],
    }
    for name in ("winner", "kind", "games_won", "scores", "points", "deals"):
        if getattr(finished, name) != due_fields[name]:
            raise Mismatch(f"`{name}` does not follow from the seed and the moves")
    return game, log


def _replayed(
    finished: FinishedGame, events: list[Event]
) -> tuple[engine.Game, list[engine.Event]]:
    rules = dict(finished.rules or {})
    game, opening = engine.new_game(
        engine.preset(rules.pop("preset", "standard"), **rules),
        seed=finished.seed,
        autos=[engine.Auto(cut=True, go=True, count=True)] * 2,
        setup=engine.Setup(finished.first_dealer),
    )
    log, deals = list(opening), iter(finished.deals or ())
    discards: dict[int | None, tuple[str, ...]] = {}
    for event in events:
        if event.type == "dealt":
            discards = dict(enumerate(deal.discards)) if (deal := next(deals, None)) else {}
        elif event.type in ("discarded", "played"):
            thrown, card = discards.get(event.seat, ()), " ".join(event.cards or ())
            move = engine.Play(card) if event.type == "played" else engine.Discard(thrown)
            try:
                game, following = engine.apply(game, event.seat or 0, move)
            except engine.IllegalMove as error:
                raise Mismatch(f"event {event.seq} can't follow those before it: {error}") from None
            log += following
    return game, log
