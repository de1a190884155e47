"""The stores as they are when the service waits for replicas.

A write that too few replicas confirm is answered with 503, but it stays on the primary. Its repeat
finds it there and writes nothing. So the read that answers a repeat is confirmed as well, or the
repeat would acknowledge what a failover can still lose.
"""

from ..model.players import Opponent, Player
from ..model.table import Logged, Receipt, Table
from ..model.times import now
from ..model.webhooks import Message
from .agenda import Agenda, Chore
from .connection import Connection
from .games import Games, Loaded
from .players import Players
from .records import Records
from .requests import REMEMBERED_FOR


class ReplicatedGames(Games):
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        super().__init__(connection)
        self._confirmed = Games(confirmed)

    def load(self, game_id: str, *, key_digest: bytes = b"", after: int = -1) -> Loaded | None:
        loaded = super().load(game_id, key_digest=key_digest, after=after)
        if loaded and loaded.receipts:
            # Read again rather than only wait: the primary may have changed since.
            return self._confirmed.load(game_id, key_digest=key_digest, after=after)
        return loaded

    def commit(
        self,
        table: Table,
        events: list[Logged],
        key_digest: bytes = b"",
        receipts: tuple[Receipt, ...] = (),
        message: Message | None = None,
    ) -> bool:
        return self._confirmed.commit(table, events, key_digest, receipts, message)


class ReplicatedPlayers(Players):
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        super().__init__(connection)
        self._confirmed = Players(confirmed)

    def get(self, player_id: str) -> Player | None:
        player = super().get(player_id)
        # A player is the receipt of the request that issued their key.
        if player and player.request_digest and now() - player.issued_at <= REMEMBERED_FOR:
            return self._confirmed.get(player_id)
        return player

    def put(self, player: Player, replacing: Player | None) -> bool:
        return self._confirmed.put(player, replacing)


class ReplicatedRecords(Records):
    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        super().__init__(connection)
        self._confirmed = Records(confirmed)

    def count(self, owner: str, table: Table, opponent: Opponent, won: bool) -> None:
        self._confirmed.count(owner, table, opponent, won)


class ReplicatedAgenda(Agenda):
    """In a cluster a chore is on another node than its game, so the commit doesn't cover it."""

    def __init__(self, connection: Connection, confirmed: Connection) -> None:
        super().__init__(connection)
        self._confirmed = Agenda(confirmed)

    def add(self, chore: Chore, due: int) -> None:
        self._confirmed.add(chore, due)
