"""Games and events as the API shows them, built from what the engine lets the viewer see."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict

from muggins_engine import SOURCES, Combination, event_for, say, say_each, view

from ..common import Json
from ..common.cpu import paced
from ..common.names import name_in_text
from ..common.times import rfc3339
from .table import Logged, Table, Update


def update_json(update: Update) -> Json:
    table, viewer, events = update
    names = [name_in_text(seat.name or f"Seat {n}") for n, seat in enumerate(table.seats)]
    return {
        "game": view_json(table, viewer),
        "events": [_event_json(logged, table, viewer, names) for logged in paced(events)],
    }


def view_json(table: Table, viewer: int | None) -> Json:
    seen = view(table.game, viewer)
    you, show, options = seen.you, seen.show, table.options
    return {
        "id": table.id,
        "seq": seen.seq,
        "phase": seen.phase,
        "code": table.code if you or options.public else None,
        "practice": table.practice,
        "public": options.public,
        "recorded": table.recorded,
        "club": options.club if you else None,
        "clock": options.clock and asdict(options.clock),
        "rules": seen.rules,
        "seats": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "verified": seat.player_id is not None,
                "side": cards.side,
                "cut": cards.cut,
                "cards_left": cards.cards_left,
                "played": cards.played,
                "said_go": cards.said_go,
            }
            for seat, cards in zip(table.seats, seen.seats, strict=True)
        ],
        "sides": [
            {"score": side.score, "back_peg": side.back_peg, "series": series}
            for side, series in zip(seen.sides, table.series, strict=True)
        ],
        "deal_number": seen.deal_number,
        "dealer": seen.dealer,
        "starter": seen.starter,
        "crib_size": seen.crib_size,
        "count": seen.count,
        "pile": seen.pile,
        "show": show and {**show._asdict(), "claimed": combinations_json(show.claimed)},
        "waiting_on": seen.waiting_on,
        "you": you and {**you._asdict(), "auto": you.auto._asdict()},
        "deadline": table.deadline and rfc3339(table.deadline.due),
        "expires_at": rfc3339(table.expires_at),
        "commitment": table.commitment,
        "result": seen.result and seen.result._asdict(),
        "rematch_id": table.rematch_id,
    }


def result_json(table: Table, log: Iterable[Logged]) -> Json:
    assert table.game.result is not None
    sides = [dict.fromkeys((*SOURCES, "missed"), 0) for _ in table.game.scores]
    for _, event in log:
        if event.seat is not None and event.points and event.type != "claimed":
            heading = "missed" if event.type == "missed" else str(event.source)
            sides[event.seat % len(sides)][heading] += event.points
    return {**table.game.result._asdict(), "sides": sides}


def combinations_json(combinations: Iterable[Combination]) -> list[Json]:
    return [
        {"kind": kind, "cards": cards, "points": points} for kind, cards, points in combinations
    ]


def _event_json(logged: Logged, table: Table, viewer: int | None, names: Sequence[str]) -> Json:
    event = event_for(logged.event, viewer)
    shown: Json = {
        name: value for name, value in zip(event._fields, event, strict=True) if value is not None
    }
    if event.combinations:
        shown["combinations"] = listed = combinations_json(event.combinations)
        if event.type == "scored" and event.source in ("hand", "crib", "muggins"):
            for combination, call in zip(listed, say_each(event.combinations), strict=True):
                combination["say"] = call
    shown["at"] = rfc3339(logged.at)
    shown["say"] = say(event, table.game, names)
    return shown
