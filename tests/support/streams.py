"""Clients that wait on a game, each on a connection of its own."""

import json
import time
from http.client import HTTPConnection
from urllib.parse import urlencode

from .processes import wait_for
from .spec import check_against

_UPDATE = {"$ref": "#/components/schemas/Update"}
# Only there to end a failing test.
_PATIENCE = 30


class _Waiter:
    def __init__(self, player, route, query, headers):
        address = player.api.http.base_url
        if player.token:
            headers["Authorization"] = f"Bearer {player.token}"
        self.connection = HTTPConnection(address.host, address.port, timeout=_PATIENCE)
        self.connection.request("GET", f"{player.path}/{route}?{urlencode(query)}", None, headers)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()


class LongPoll(_Waiter):
    """It asks to wait longer than it will, so an answer shows that it was woken."""

    def __init__(self, player, after):
        super().__init__(player, "events", {"after": after, "wait": 2 * _PATIENCE}, {})

    def answer(self):
        with self, self.connection.getresponse() as response:
            update = json.load(response)
        assert response.status == 200, update
        check_against(_UPDATE, update)
        return update


class Stream(_Waiter):
    """Reads server-sent events. `events` are all those so far, and `last_id` the latest id."""

    def __init__(self, player, last_id=None, **query):
        headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
        super().__init__(player, "stream", query, headers)
        self.response = self.connection.getresponse()
        self.status, self.events, self.last_id = self.response.status, [], last_id

    def __exit__(self, *error):
        self.response.close()
        super().__exit__(*error)

    def frame(self):
        """The next message's fields, a comment being under "". None at the end of the stream."""
        assert self.status == 200, self.response.read()
        fields = {}
        while (line := self.response.readline().decode()) != "\n":
            if not line:
                return None
            name, _, value = line.removesuffix("\n").partition(": ")
            fields[name] = value
        return fields

    def update(self):
        """The next Update, past any heartbeats. None at the end of the stream."""
        give_up = time.monotonic() + _PATIENCE
        while (fields := self.frame()) and "data" not in fields:
            assert time.monotonic() < give_up, "nothing but heartbeats"
        if fields is None:
            return None
        update = json.loads(fields["data"])
        check_against(_UPDATE, update)
        self.last_id = int(fields["id"])
        assert self.last_id == update["game"]["seq"]
        self.events += update["events"]
        return update

    def read_to(self, seq):
        while self.last_id is None or self.last_id < seq:
            assert self.update(), "the stream ended"
        return self.events

    def read_to_end(self):
        while self.update():
            pass
        return self.events


def subscribers(redis, player):
    """How many workers listen for the player's game."""
    return redis.client.pubsub_numsub(f"muggins:{{{player.game_id}}}:game")[0][1]


def wait_until_heard(redis, player, workers=1):
    wait_for(lambda: subscribers(redis, player) == workers)
