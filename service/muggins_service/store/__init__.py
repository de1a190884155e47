"""Redis, the only store. `keys.py` has the layout."""

from .codes import Codes
from .connection import Connection
from .games import Games
from .requests import Requests


class Store:
    def __init__(self, url: str) -> None:
        self.connection = Connection(url)
        self.games = Games(self.connection)
        self.codes = Codes(self.connection)
        self.requests = Requests(self.connection)
