"""Looking at a game, and what a seat is told when the game as it stands refuses a request."""

from collections.abc import Callable, Sequence

from muggins_engine import IllegalMove, view

from ..common.ids import ID
from ..common.problems import Problem
from ..idempotency import Idempotency, key_reused, request_digest
from ..people.callers import Caller
from ..service import Service
from .access import viewer_of
from .archive import WholeGame, archive_of
from .attendance import note_shown
from .store.event_log import unpack_events
from .store.games import GameStore, Loaded, loaded_from
from .table import APP, Logged, Receipt, Table, Update

_A_FEW = 64


class GameNotFound(Problem):
    def __init__(self) -> None:
        detail = "There is no such game; check its id, or it may have been deleted"
        super().__init__("game_not_found", detail)


def find_game(
    service: Service,
    game_id: str,
    *,
    request: bytes = b"",
    after: int = -1,
    most: int | None = None,
) -> Loaded | None:
    """From Redis, or else from the archive. The options are those of `GameStore.load`."""
    if loaded := service.store(GameStore).load(game_id, request=request, after=after, most=most):
        return loaded
    if not (kept := _archived(service, [game_id])):
        return None
    is_too_many = most is not None and kept[0].table.game.seq - after > most
    return loaded_from(kept[0], request, -1 if is_too_many else after)


def find_tables(service: Service, game_ids: Sequence[str]) -> list[Table]:
    """Those of the games that exist, in order."""
    found = {table.id: table for table in service.store(GameStore).tables(game_ids)}
    missing = [each for each in game_ids if each not in found]
    found |= {each.table.id: each.table for each in _archived(service, missing)}
    return [found[each] for each in game_ids if each in found]


def _archived(service: Service, game_ids: Sequence[str]) -> list[WholeGame]:
    wanted = list(filter(ID.fullmatch, game_ids))
    return archive_of(service).load(service, wanted) if wanted and service.has_database else []


def load_game(service: Service, game_id: str, idempotency: Idempotency | None = None) -> Loaded:
    return _found(find_game(service, game_id, request=request_digest(idempotency)))


def _found(loaded: Loaded | None) -> Loaded:
    if loaded is None:
        raise GameNotFound
    return loaded


def read_game(
    service: Service,
    game_id: str,
    caller: Caller | None,
    after: int = -1,
    reserve: Callable[[int], None] | None = None,
) -> Update:
    """The game as the caller's seat or a spectator sees it, with any events past `after`.

    If those are more than a few, `reserve` is told how many before they are read, and may refuse.
    """
    loaded = _found(find_game(service, game_id, after=after, most=_A_FEW if reserve else None))
    table, events = loaded.table, loaded.events
    viewer = viewer_of(service, table, caller)
    check_seq(table, viewer, "after", after)
    if reserve and table.game.seq - after > _A_FEW:
        reserve(table.game.seq - after)
        return read_game(service, game_id, caller, after)
    return Update(table, viewer, events)


def read_finished_game(service: Service, game_id: str, caller: Caller | None) -> Update:
    """The game with all its events."""
    update = read_game(service, game_id, caller, after=0)
    check_finished(update)
    return update


def check_finished(update: Update) -> None:
    if update.table.game.result is None:
        error = IllegalMove("game_not_finished", "The game is not over yet; ask when it is")
        raise refusal(update.table, update.viewer, error)


def repeat_of(
    service: Service, loaded: Loaded, idempotency: Idempotency | None, seat: int | None = None
) -> Update | None:
    """The first answer's events with the current view, if this request has been made before.

    A move is matched within its `seat`. A request that takes a seat has none yet, and gives None.
    """
    for receipt in loaded.receipts:
        if idempotency and seat in (None, receipt.seat):
            if receipt.fingerprint != idempotency.fingerprint:
                raise key_reused()
            events = _events_of(service, loaded, receipt)
            # The seat may be someone else's by now, whose cards the first holder must not see.
            viewer = (
                loaded.table.still_seated(receipt.seat, receipt.after) if seat is None else seat
            )
            note_shown(service, loaded.table, viewer)
            return Update(loaded.table, viewer, events)
    return None


def _events_of(service: Service, loaded: Loaded, receipt: Receipt) -> list[Logged]:
    if loaded.archived:
        return unpack_events(loaded.archived.log, receipt.after)[: receipt.last - receipt.after]
    return service.store(GameStore).events(loaded.table.id, receipt.after, receipt.last)


def refusal(table: Table, seat: int | None, error: IllegalMove) -> Problem:
    you = view(table.game, None if seat == APP else seat).you
    return Problem(error.code, error.detail, actions=you.actions if you else ())


def check_seq(table: Table, seat: int | None, field: str, seq: int) -> None:
    if seq > table.game.seq:
        detail = f"{field} is {seq}, but the game is only at seq {table.game.seq}; read it again"
        raise refusal(table, seat, IllegalMove("seq_ahead", detail))
