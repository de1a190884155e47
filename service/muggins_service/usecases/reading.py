"""Looking at a game."""

from muggins_engine import IllegalMove

from ..model.credentials import Caller, seat_ticket
from ..model.table import Update
from .refusals import check_seq, refusal
from .service import Service


def read_game(service: Service, game_id: str, caller: Caller | None, after: int = -1) -> Update:
    """The game as the caller's seat or a spectator sees it, with any events past `after`."""
    loaded = service.load(game_id, after=after)
    table = loaded.table
    viewer = None if caller is None else table.seat_of(caller)
    check_seq(table, viewer, "after", after)
    return Update(table, viewer, loaded.events)


def read_finished_game(service: Service, game_id: str, caller: Caller | None) -> Update:
    """The game with all its events."""
    update = read_game(service, game_id, caller, after=0)
    if update.table.game.result is None:
        error = IllegalMove("game_not_finished", "The game is not over yet; ask when it is")
        raise refusal(update.table, update.viewer, error)
    return update


def ticket_for(service: Service, game_id: str, caller: Caller) -> str:
    table = service.load(game_id).table
    token_digest = table.seats[table.seat_of(caller)].token_digest
    assert token_digest is not None
    return seat_ticket(token_digest, game_id)
