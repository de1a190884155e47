"""Playing again. The next game is stored first and then announced, so it is there when heard of."""

from contextlib import suppress

from msgspec.structs import replace

from muggins_engine import (
    IllegalMove,
    Setup,
    announce_rematch,
    commitment,
    new_game,
    rematch_dealer,
)

from ..model.credentials import Attempt, new_seed, rematch_id
from ..model.problems import Problem
from ..model.table import Table, Update
from ..model.times import now
from ..store.agenda import Chore, Task
from ..store.connection import StoreUnavailable
from ..store.games import Loaded
from .changes import FOLLOW_UP_DELAY, Change, change_game
from .creating import open_table
from .players import identify
from .refusals import refusal
from .repeats import key_digest, repeat_of
from .service import GameNotFound, Service

# Every rematch of a game is a repeat of its first, with or without an Idempotency-Key.
_FIRST = Attempt("\0rematch", b"")


def start_rematch(
    service: Service, game_id: str, credential: str, attempt: Attempt | None
) -> Update:
    loaded = service.load(game_id, key_digest=key_digest(attempt))
    table = loaded.table
    if table.seat_of(identify(service, credential)) != 0:
        raise Problem("host_only", "Only the host can start a rematch; wait for its event")
    repeat_of(service, loaded, attempt, seat=0)  # Refuses a key that was used for a move.

    if table.rematch_id is None:
        change = _next_game(table)
        chore = Chore(Task.REMATCH, game_id, noted_at=now())
        service.store.agenda.add(chore, now() + FOLLOW_UP_DELAY)
        update = open_table(service, change, _FIRST)
        with suppress(StoreUnavailable):
            _announce(service, game_id)
            service.store.agenda.drop(chore)
        if update:
            return update
    following = service.load(_next_id(table), key_digest=key_digest(_FIRST))
    return repeat_of(service, following, _FIRST) or Update(following.table, 0, [])


def finish_rematch(service: Service, chore: Chore) -> int | None:
    with suppress(GameNotFound):
        if not service.store.games.load(_next_id(service.load(chore.game_id).table)):
            return chore.wait_for_commit()
        _announce(service, chore.game_id)
    return None


def _next_id(table: Table) -> str:
    assert table.seats[0].token_digest is not None
    return rematch_id(table.seats[0].token_digest, table.id)


def _next_game(table: Table) -> Change:
    try:
        dealer = rematch_dealer(table.game)
    except IllegalMove as error:
        raise refusal(table, 0, error) from None
    seed = new_seed()
    game, events = new_game(
        table.game.rules,
        seed=seed,
        players=len(table.seats),
        autos=table.game.autos,
        open_seats=table.open_seats,
        setup=Setup(dealer=dealer),
    )
    following = Table(
        _next_id(table),
        game,
        tuple(replace(seat, has_discarded=False) for seat in table.seats),
        table.options,
        seed,
        created_at=now(),
        commitment=commitment(seed),
        earlier_series=table.series,
    )
    return Change(following, 0, game, events)


def _announce(service: Service, game_id: str) -> None:
    def decide(loaded: Loaded) -> Change | Update:
        table = loaded.table
        if table.rematch_id:
            return Update(table, None, [])
        next_id = _next_id(table)
        return Change(
            replace(table, rematch_id=next_id), None, *announce_rematch(table.game, next_id)
        )

    change_game(service, game_id, decide)
