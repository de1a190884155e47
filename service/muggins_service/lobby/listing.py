from ..games.observers import GameObserver, forget_job
from ..games.store.games import GameStore
from ..games.store.lists import Listed, ListStore
from ..games.table import Table
from ..service import Service

LOBBY = "lobby"  # The name of its list, in which games stand by when they were created.


class LobbyObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        return table.options.public

    def sync(self, service: Service, table: Table) -> None:
        lists = service.store(ListStore)
        if table.code:
            service.jobs.add(forget_job(table.id), table.expires_at)
            lists.add(LOBBY, Listed(table.created_at, table.id))
            # If the table filled meanwhile, its removal may have come before this addition.
            latest = service.store(GameStore).table(table.id)
            if latest and latest.code:
                return
        lists.remove(LOBBY, table.id)
        service.jobs.drop(forget_job(table.id))

    def forget(self, service: Service, game_id: str, detail: str) -> None:
        service.store(ListStore).remove(LOBBY, game_id)
