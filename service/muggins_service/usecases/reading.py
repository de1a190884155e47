"""Looking at a game."""

from muggins_engine import IllegalMove

from ..model.table import Update
from .changes import check_seq, refusal
from .service import Service


def read_game(service: Service, game_id: str, credential: str | None, after: int = -1) -> Update:
    """The game as the credential's seat or a spectator sees it, with any events past `after`."""
    table, _, events = service.load(game_id, after=after)
    viewer = None if credential is None else table.seat_of(credential)
    check_seq(table, viewer, "after", after)
    return Update(table, viewer, events)


def read_finished_game(service: Service, game_id: str, credential: str | None) -> Update:
    """The game with all its events."""
    update = read_game(service, game_id, credential, after=0)
    if update.table.game.result is None:
        error = IllegalMove("game_not_finished", "The game is not over yet; ask when it is")
        raise refusal(update.table, update.viewer, error)
    return update
