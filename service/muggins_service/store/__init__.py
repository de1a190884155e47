"""Redis, the only store. `keys.py` has the layout.

What is sent over the `confirmed` connection waits for the replicas, if any are asked for. A write
that too few confirm is answered with 503, but it stays on the primary, where its repeat finds it
and writes nothing. So the read that answers a repeat is confirmed as well, or the repeat would
acknowledge what a failover can still lose.
"""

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
    def __init__(self, url: str, wait_for_replicas: int = 0) -> None:
        self.connection = connection = Connection(url)
        confirmed = connection.confirmed_by(wait_for_replicas)
        self.agenda = Agenda(connection, confirmed)
        self.codes = Codes(confirmed)
        self.games = Games(connection, confirmed)
        self.players = Players(connection, confirmed)
        self.rates = Rates(connection)
        self.records = Records(connection, confirmed)
        self.requests = Requests(confirmed)
        self.wakeups = Wakeups(connection)

    def listing(self, player_id: str = "") -> Listing:
        """The player's games, or with no player the lobby."""
        return Listing(self.connection, player_id)
