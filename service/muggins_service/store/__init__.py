"""Redis, the only store. `keys.py` has the layout."""

from .agenda import Agenda
from .codes import Codes
from .connection import Connection
from .games import Games
from .listings import Listing
from .players import Players
from .rates import Rates
from .records import Records
from .replicated import ReplicatedAgenda, ReplicatedGames, ReplicatedPlayers, ReplicatedRecords
from .requests import Requests
from .wakeups import Wakeups


class Store:
    def __init__(self, url: str, wait_for_replicas: int = 0) -> None:
        self.connection = connection = Connection(url)
        confirmed = connection.confirmed_by(wait_for_replicas)
        self.agenda = Agenda(connection)
        self.codes = Codes(confirmed)
        self.games = Games(connection)
        self.players = Players(connection)
        self.rates = Rates(connection)
        self.records = Records(connection)
        self.requests = Requests(confirmed)
        self.wakeups = Wakeups(connection)
        if wait_for_replicas:
            self.agenda = ReplicatedAgenda(connection, confirmed)
            self.games = ReplicatedGames(connection, confirmed)
            self.players = ReplicatedPlayers(connection, confirmed)
            self.records = ReplicatedRecords(connection, confirmed)

    def listing(self, player_id: str = "") -> Listing:
        """The player's games, or with no player the lobby."""
        return Listing(self.connection, player_id)
