"""The one way in which a game begins, whoever asks for it."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from muggins_engine import Auto, Rules, Setup, commitment, new_game

from ..common.problems import Problem
from ..common.times import SECOND, now
from ..idempotency import Idempotency
from ..service import Service
from .codes import new_code
from .commit import Change, commit
from .options import Options
from .store.codes import CodeStore
from .table import Seat, Table, Update

_CODE_TRIES = 40


class NewGame(NamedTuple):
    rules: Rules
    seats: tuple[Seat, ...]
    autos: Sequence[Auto]
    options: Options
    # Skips the cut for deal.
    first_dealer: int | None = None
    earlier_series: tuple[int, ...] = ()
    # A chosen start, which makes the game practice, and the seed that may come with it.
    setup: Setup | None = None
    seed: str | None = None


def start_game(
    service: Service, game_id: str, wanted: NewGame, idempotency: Idempotency | None
) -> Update | None:
    """Seat 0's view of the new game. None if the id is in use, so a derived id starts only once."""
    seed = secrets.token_hex(32) if wanted.seed is None else wanted.seed
    open_seats = [number for number, seat in enumerate(wanted.seats) if seat.name is None]
    game, events = new_game(
        wanted.rules,
        seed=seed,
        players=len(wanted.seats),
        autos=wanted.autos,
        open_seats=open_seats,
        setup=wanted.setup or Setup(dealer=wanted.first_dealer),
    )
    table = Table(
        game_id,
        game,
        wanted.seats,
        wanted.options,
        seed,
        created_at=now(),
        practice=wanted.setup is not None,
        # A seed that someone chose could be guessed from its hash.
        commitment=commitment(seed) if wanted.seed is None else None,
        code=_take_code(service, game_id) if open_seats else None,
        earlier_series=wanted.earlier_series,
        starting_scores=(wanted.setup and wanted.setup.scores) or (),
    )
    update = commit(service, Change(table, 0, game, events), idempotency)
    if update is None and table.code:
        service.store(CodeStore).release(table.code, game_id)
    return update


def _take_code(service: Service, game_id: str) -> str:
    lifetime = service.settings.keep_unfilled_seconds * SECOND
    for _ in range(_CODE_TRIES):
        code = new_code()
        if service.store(CodeStore).take(code, game_id, lifetime):
            return code
    raise Problem.unavailable("Nearly every join code is in use")
