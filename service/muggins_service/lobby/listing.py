"""Keeping each public game in the list that it belongs in."""

from collections.abc import Sequence
from statistics import fmean

from ..common.times import SECOND
from ..games.observers import GameObserver
from ..games.store.games import GameStore
from ..games.table import Table
from ..service import Service
from .store import IN_PLAY, OPEN, LobbyStore

# A score holds a table's strength, and below it the second at which it was created.
_SECONDS, _STRONGEST = 10**10, 9_999


class LobbyObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        return table.options.public

    def sync(self, service: Service, table: Table) -> None:
        lobby = service.store(LobbyStore)
        if table.open_code:
            lobby.add(OPEN, table.id, table.created_at)
        else:
            lobby.remove(OPEN, table.id)
        if table.finished_at:
            lobby.remove(IN_PLAY, table.id)
            return
        if not table.is_joining:
            lobby.add(IN_PLAY, table.id, _strength(table) * _SECONDS + table.created_at // SECOND)
        # Seats fill and open again, and a later commit may have been listed before this one.
        latest = service.store(GameStore).table(table.id)
        if latest is None:
            self.forget(service, table.id, ())
        elif latest.revision != table.revision and (table.is_joining or latest.finished_at):
            self.sync(service, latest)

    def forget(self, service: Service, game_id: str, account_ids: Sequence[str]) -> None:
        for which in (OPEN, IN_PLAY):
            service.store(LobbyStore).remove(which, game_id)


def _strength(table: Table) -> int:
    """The mean rating. An unrated game's seats have none, so it comes after all the rated."""
    mean = fmean(seat.rating.value if seat.rating else 0 for seat in table.seats)
    return min(max(round(mean), int(table.options.rated)), _STRONGEST)
