"""Games and events as the API shows them, built from what the engine lets the viewer see."""

from collections.abc import Iterable, Sequence

from msgspec import Raw, to_builtins

from muggins_engine import (
    SEAT_CHANGES,
    SOURCES,
    Combination,
    Event,
    OwnView,
    event_for,
    say,
    say_each,
    view,
)

from ..common import Json
from ..common.cpu import paced
from ..common.names import name_in_text
from ..common.times import rfc3339
from ..people.person import club_id
from .options import Allow, Options
from .outcome import conceded_by, has_counted_for
from .table import APP, Logged, Table, Update

_INVITED_ACTIONS = ("accept", "decline")
_COUNTED_ALOUD = ("hand", "crib", "muggins")
_ALLOW_ALL = Allow()


def update_json(update: Update, omit: str | None = None) -> Json:
    """`omit` is what the caller has no use for: "say", or all "events"."""
    table, viewer, events = update
    seat = None if viewer == APP else viewer
    if omit == "events":
        shown = []
    elif omit == "say":
        shown = [_facts_json(at, event_for(event, seat), table) for at, event in paced(events)]
    else:
        names = _spoken([each.name for each in table.seats])
        shown = [
            event_json(at, event_for(event, seat), table, names) for at, event in paced(events)
        ]
    silence_muted(shown, table, viewer)
    return {"game": view_json(table, viewer), "events": shown}


def silence_muted(events: Iterable[Json], table: Table, viewer: int | None) -> None:
    if viewer is not None and viewer != APP and (mutes := table.seats[viewer].mutes):
        for event in events:
            if event["type"] == "said" and event["seat"] in mutes:
                del event["phrase"]
                event["say"] = ""


def view_json(table: Table, viewer: int | None) -> Json:
    seen = view(table.game, None if viewer == APP else viewer)
    you, show, options = seen.you, seen.show, table.options
    is_invited = you is not None and table.seats[you.seat].is_invited
    takes_part, away = viewer is not None, table.away_seats()
    # The code opens a seat, so it waits until an invitation is accepted.
    is_trusted = takes_part and not is_invited
    shown: Json = {
        "id": table.id,
        "seq": seen.seq,
        "phase": seen.phase,
        "code": table.open_code if is_trusted or options.public else None,
        "code_length": options.code_length,
        "practice": table.practice,
        "public": options.public,
        "recorded": table.recorded,
        "rated": options.rated,
        "tournament_id": table.tournament_id,
        "club": options.club if takes_part else None,
        "app": table.app and table.app.name,
        "tag": options.tag if takes_part else None,
        "metadata": Raw(options.metadata) if takes_part and options.metadata else None,
        "clock": options.clock and _clock_json(options),
        "allow": options.allow or _ALLOW_ALL,
        "on_leave": options.on_leave,
        "away_seconds": options.away_seconds,
        "first_dealer": table.first_dealer,
        "rules": seen.rules,
        "seats": [
            {
                "name": seat.name,
                "kind": seat.name and ("bot" if seat.bot or seat.is_bot_account else "person"),
                "bot": seat.bot,
                "verified": seat.is_registered,
                "rating": seat.rating and seat.rating.as_json(),
                "invited": seat.is_invited,
                "left": seat.has_left,
                "away": number in away,
                "stands_in_for": seat.bot and _replaced_name(table, number),
                "offers_rematch": seat.offers_rematch,
                "side": cards.side,
                "cut": cards.cut,
                "cards_left": cards.cards_left,
                "played": cards.played,
                "said_go": cards.said_go,
            }
            for number, (seat, cards) in enumerate(zip(table.seats, seen.seats, strict=True))
        ],
        "sides": [
            {"score": side.score, "back_peg": side.back_peg, "series": series, "series_wins": wins}
            for side, series, wins in zip(seen.sides, table.series, table.series_wins, strict=True)
        ],
        "deal_number": seen.deal_number,
        "dealer": seen.dealer,
        "starter": seen.starter,
        "crib_size": seen.crib_size,
        "count": seen.count,
        "pile": seen.pile,
        "show": show and {**show._asdict(), "claimed": combinations_json(show.claimed)},
        "waiting_on": seen.waiting_on,
        "you": you and _own_json(you, table),
        "deadline": table.deadline and rfc3339(table.deadline.due),
        "created_at": rfc3339(table.created_at),
        "finished_at": table.finished_at and rfc3339(table.finished_at),
        "expires_at": rfc3339(table.expires_at),
        "commitment": table.commitment,
        "result": seen.result and _outcome_json(table, viewer),
        "previous_id": table.previous_id,
        "rematch_id": table.rematch_id,
    }
    for seat, seat_shown in zip(table.seats, shown["seats"], strict=True) if viewer == APP else ():
        if seat.ref and seat.is_apps_guest:
            seat_shown["ref"] = seat.ref
    if takes_part and options.club_key:
        shown["club_id"] = club_id(table.app_id, options.club_key)
    if options.join_seconds and table.join_by:
        shown["join_by"] = rfc3339(table.join_by)
    if is_invited and table.is_joining:
        shown["you"]["actions"] = _INVITED_ACTIONS
    if is_trusted and options.webhook and options.webhook.events is not None:
        shown["webhook"] = {"events": options.webhook.events}
    return shown


def _replaced_name(table: Table, number: int) -> str | None:
    replaced = table.replaced_in(number)
    return replaced.seat.name if replaced else None


def _own_json(you: OwnView, table: Table) -> Json:
    return {**you._asdict(), "auto": you.auto._asdict(), "mutes": table.seats[you.seat].mutes}


def _clock_json(options: Options) -> Json:
    clock: Json = to_builtins(options.clock)
    return {**clock, "join_seconds": options.join_seconds} if options.join_seconds else clock


def _outcome_json(table: Table, viewer: int | None) -> Json:
    assert table.game.result is not None
    counted = has_counted_for(table, None if viewer == APP else viewer)
    return {**table.game.result._asdict(), "by": conceded_by(table), "counted": counted}


def result_json(table: Table, viewer: int | None, log: Iterable[Logged]) -> Json:
    sides = [dict.fromkeys((*SOURCES, "missed"), 0) for _ in table.game.scores]
    for _, event in log:
        if event.seat is not None and event.points and event.type != "claimed":
            heading = "missed" if event.type == "missed" else str(event.source)
            sides[event.seat % len(sides)][heading] += event.points
    return {**_outcome_json(table, viewer), "sides": sides}


def combinations_json(combinations: Iterable[Combination]) -> list[Json]:
    return [
        {"kind": kind, "cards": cards, "points": points} for kind, cards, points in combinations
    ]


def event_json(at: int, event: Event, table: Table, names: Sequence[str] = ()) -> Json:
    """It shows all that is in the event, so pass that through `event_for` while the game is on.

    `names` are those of the present seats as they are spoken, to save working them out each time.
    """
    shown = _facts_json(at, event, table)
    if event.combinations and event.type == "scored" and event.source in _COUNTED_ALOUD:
        calls = say_each(event.combinations)
        for combination, call in zip(shown["combinations"], calls, strict=True):
            combination["say"] = call
    if table.former or not names:
        names = _spoken(table.names_at(event.seq))
    shown["say"] = say(event, table.game, names)
    return shown


def _facts_json(at: int, event: Event, table: Table) -> Json:
    shown: Json = {
        name: value for name, value in zip(event._fields, event, strict=True) if value is not None
    }
    if event.combinations:
        shown["combinations"] = combinations_json(event.combinations)
    if event.type in SEAT_CHANGES and event.seat is not None:
        shown["name"] = table.names_at(event.seq)[event.seat]
        if event.type == "declined":
            shown["reason"] = next(each.reason for each in table.former if each.until == event.seq)
    shown["at"], shown["say"] = rfc3339(at), ""
    return shown


def _spoken(names: Iterable[str | None]) -> list[str]:
    return [name_in_text(name or f"Seat {number}") for number, name in enumerate(names)]
