"""The one path by which a game changes: load, apply, let the bots move, commit."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from muggins_engine import Event, Game, IllegalMove, Phase, apply, view
from muggins_strategy.bots import BOTS

from ..model.credentials import Attempt, digest
from ..model.problems import Problem
from ..model.table import Logged, Receipt, Table, Update
from ..model.times import SECOND, now
from ..settings import Settings
from ..store.connection import StoreUnavailable
from ..store.games import Loaded
from .service import Service

# Each lost race means that another request got through, so this is only reached under a flood.
_MAX_RACES = 50


class Change(NamedTuple):
    """What a request does to a table, before any bot has replied."""

    table: Table
    seat: int
    game: Game
    events: tuple[Event, ...]


def change_game(
    service: Service,
    game_id: str,
    decide: Callable[[Loaded], Change | Update],
    attempt: Attempt | None = None,
) -> Update:
    """Commit what `decide` makes of the game, asking it again if another commit comes first.

    `decide` returns an Update instead when there is nothing to write.
    """
    for _ in range(_MAX_RACES):
        loaded = service.load(game_id, key_digest=key_digest(attempt))
        decided = decide(loaded)
        if isinstance(decided, Update):
            return decided
        if update := commit(service, decided, attempt, loaded.receipts):
            return update
    raise Problem.unavailable("Too many requests are changing this game at once")


def commit(
    service: Service, change: Change, attempt: Attempt | None, receipts: tuple[Receipt, ...] = ()
) -> Update | None:
    """Let the bots reply and store it all at once. None if another commit came first."""
    game, events = _let_bots_move(change)
    moment = now()
    table = replace(
        change.table,
        game=game,
        revision=change.table.revision + 1,
        code=change.table.code if game.phase is Phase.JOINING else None,
        expires_at=_expiry(change.table, game, moment, service.settings),
    )
    logged = [Logged(moment, event) for event in events]
    if attempt:
        receipts += (Receipt(change.seat, attempt.fingerprint, game.seq - len(events), game.seq),)
    if not service.store.games.commit(table, logged, key_digest(attempt), receipts):
        return None
    if change.table.code and not table.code:
        # The change is made, so it must be answered. A code left behind opens nothing, and expires.
        with suppress(StoreUnavailable):
            service.store.codes.release(change.table.code, table.id)
    return Update(table, change.seat, logged)


def repeat_of(
    service: Service, loaded: Loaded, attempt: Attempt | None, seat: int | None = None
) -> Update | None:
    """The first answer's events with the current view, if this request has been made before.

    A move's key belongs to its `seat`; one that takes a seat is matched without it.
    """
    for receipt in loaded.receipts:
        if attempt and seat in (None, receipt.seat):
            if receipt.fingerprint != attempt.fingerprint:
                raise key_reused()
            events = service.store.games.events(loaded.table.id, receipt.after, receipt.last)
            return Update(loaded.table, receipt.seat, events)
    return None


def key_reused() -> Problem:
    return Problem(
        "idempotency_key_reused",
        "That Idempotency-Key was used for a different request; make a new one for each",
    )


def key_digest(attempt: Attempt | None) -> bytes:
    return digest(attempt.key) if attempt else b""


def refusal(table: Table, seat: int | None, error: IllegalMove) -> Problem:
    you = view(table.game, seat).you
    return Problem(error.code, error.detail, actions=you.actions if you else ())


def check_seq(table: Table, seat: int | None, field: str, seq: int) -> None:
    if seq > table.game.seq:
        detail = f"{field} is {seq}, but the game is only at seq {table.game.seq}; read it again"
        raise refusal(table, seat, IllegalMove("seq_ahead", detail))


def _let_bots_move(change: Change) -> tuple[Game, list[Event]]:
    table, _, game, events = change
    log = list(events)
    while True:
        for seat in game.waiting_on:
            if bot := table.seats[seat].bot:
                game, events = apply(game, seat, BOTS[bot].choose(view(game, seat), table.seed))
                log += events
                break
        else:
            return game, log


def _expiry(table: Table, game: Game, moment: int, settings: Settings) -> int:
    if game.phase is Phase.JOINING:
        return table.created_at + settings.keep_unfilled_seconds * SECOND
    if game.result is None:
        return moment + settings.keep_idle_seconds * SECOND
    if table.recorded:
        return moment + settings.keep_finished_seconds * SECOND
    return moment + settings.keep_unrecorded_seconds * SECOND
