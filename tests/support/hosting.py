"""Accounts, apps and short games, for tests of what surrounds a game."""

import json
import zlib
from contextlib import closing
from http.client import HTTPConnection
from itertools import chain
from typing import NamedTuple

from muggins_service.database.connection import Database
from muggins_service.database.tables import metadata

from .api import Api, Player, play_past_discards, play_until, unique
from .spec import check_against

_VIEW = {"$ref": "#/components/schemas/View"}
# Every string in a key of any type, so that thousands of keys can be read in one pipeline.
_CONTENTS = """
local readers = {
  string = {"GET"}, list = {"LRANGE", 0, -1}, set = {"SMEMBERS"}, zset = {"ZRANGE", 0, -1},
  hash = {"HGETALL"}, none = {"GET"},
}
local command = readers[redis.call("TYPE", KEYS[1]).ok]
local found = redis.call(command[1], KEYS[1], unpack(command, 2))
return type(found) == "table" and table.concat(found, "\\n") or found or ""
"""


class Account(NamedTuple):
    api: Api
    name: str
    key: str

    def at(self, game, seat=None):
        """This account's key as a credential for the game of a Player."""
        return Player(self.api, game.game_id, self.key, seat)

    def host(self, *seats, **options):
        """A Player with the key, in a new game. A person or a bot is put in seat 0."""
        return self.at(self.api.create(self.name, *seats, token=self.key, **options)[0])

    def run(self, *seats, **options):
        """For an app: a Player with no seat, and then one for each seat, all with the key."""
        seats = [{"name": seat} if isinstance(seat, str) else seat for seat in seats]
        game = self.api.post("/v1/games", {"seats": seats, **options}, token=self.key)["game"]
        return [Player(self.api, game["id"], self.key, seat) for seat in (None, *range(len(seats)))]

    def join(self, host):
        return self.at(self.api.join(host.view()["code"], self.name, token=self.key))

    def challenge(self, other, **options):
        """Both Players, once the other has accepted."""
        host = self.host({"invite": other.name}, **options)
        other.at(host).move("accept")
        return host, other.at(host)

    def get(self, path, **query):
        return self.api.get(path, token=self.key, **query)

    def send(self, method, path, body=None, **options):
        return self.api.send(method, path, body, token=self.key, **options)

    def games(self, **query):
        pages = self.api.pages("/v1/me/games", token=self.key, **query)
        return [game["id"] for page in pages for game in page]


def account(api, stem, kind="person"):
    name = stem if kind == "visitor" else unique(stem)
    return Account(api, name, api.post("/v1/players", {"name": name, "kind": kind})["key"])


def account_id(account):
    """It is the first part of the key."""
    return account.key.split("_")[1]


def concede(players, loser=-1):
    """The shortest game that counts. Gives the last view."""
    play_past_discards(players)
    return players[loser].move("resign")["game"]


def concede_after_a_show(players):
    """The shortest game whose winner's rating always rises. The last player loses."""
    play_until(players, lambda view: view["deal_number"] > 1)
    players[-1].move("resign")


def keys_holding(redis, name):
    """Every Redis key that has the name in it or in its value, in any case, and every table."""
    keys, reads = list(redis.client.scan_iter(count=1000)), redis.client.pipeline(transaction=False)
    for key in keys:
        reads.execute_command("EVAL", _CONTENTS, 1, key)
    return [
        key
        for key, contents in (*zip(keys, reads.execute(), strict=True), *_rows_of(redis))
        if name.casefold() in (key + b"\n" + contents).decode(errors="replace").casefold()
    ]


def _rows_of(redis):
    def read(db):
        for table in metadata.sorted_tables:
            for row in db.execute(table.select()):
                cells = [x if isinstance(x, bytes) else str(x).encode() for x in row]
                if table.name == "games" and row.packed:
                    cells.append(zlib.decompress(row.packed))
                yield table.name.encode(), b"\n".join(cells)

    database = Database(redis.stores["database_url"], in_threads=False)
    with closing(database):
        return database.read(lambda db: list(read(db)))


class AccountStream:
    def __init__(self, api, key=None, ticket=None):
        address = api.http.base_url
        # The limit is only there to end a failing test.
        self.connection = HTTPConnection(address.host, address.port, timeout=30)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self.connection.request(
            "GET", "/v1/me/stream" + (f"?ticket={ticket}" if ticket else ""), None, headers
        )
        self.response = self.connection.getresponse()
        assert self.response.status == 200, self.response.read()
        self._lines = chain(self._opening(), iter(self.response.readline, b""))

    def _opening(self):
        """Read to the first id with no view, since a change before that may be sent twice."""
        lines = [b""]
        while line := self.response.readline():
            if line == b"\n" and lines[-1].startswith(b"id: "):
                break
            lines.append(line)
        return lines

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.response.close()
        self.connection.close()

    def view(self):
        """The next one. None at the end of the stream."""
        heartbeats = 0
        for line in self._lines:
            if line.startswith(b"data: "):
                view = json.loads(line[6:])
                check_against(_VIEW, view)
                return view
            heartbeats += line.startswith(b":")
            assert heartbeats < 4, "nothing but heartbeats"
        return None

    def until(self, reached):
        """All the views up to and including one that has `reached` something."""
        views = [self.view()]
        while not reached(views[-1]):
            views.append(self.view())
        return views
