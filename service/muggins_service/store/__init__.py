"""Redis, the only store. `keys.py` has the layout."""

from .agenda import Agenda
from .codes import Codes
from .connection import Connection
from .games import Games
from .listings import Listing
from .players import Players
from .rates import Rates
from .records import Records
from .requests import Requests
from .wakeups import Wakeups


class Store:
    def __init__(self, url: str) -> None:
        self.connection = connection = Connection(url)
        self.agenda = Agenda(connection)
        self.codes = Codes(connection)
        self.games = Games(connection)
        self.players = Players(connection)
        self.rates = Rates(connection)
        self.records = Records(connection)
        self.requests = Requests(connection)
        self.wakeups = Wakeups(connection)

    def listing(self, player_id: str = "") -> Listing:
        """The player's games, or with no player the lobby."""
        return Listing(self.connection, player_id)
