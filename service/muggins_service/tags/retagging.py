from msgspec.structs import replace

from ..accounts.callers import Caller
from ..common import Json
from ..games.access import host_of
from ..games.commit import Change, change_game
from ..games.options import stored_metadata
from ..games.reading import repeat_of
from ..games.store.games import Loaded
from ..games.table import Update
from ..idempotency import Idempotency
from ..service import Service


def retag(
    service: Service, game_id: str, caller: Caller, asked: Json, idempotency: Idempotency | None
) -> Update:
    changes = {name: stored_metadata(x) if name == "metadata" else x for name, x in asked.items()}

    def decide(loaded: Loaded) -> Change | Update:
        table = loaded.table
        host = host_of(service, table, caller, "change the tag or the metadata", "forbidden")
        changed = replace(table, options=replace(table.options, **changes))
        return repeat_of(service, loaded, idempotency, host) or Change.of(changed, host)

    return change_game(service, game_id, decide, idempotency)
