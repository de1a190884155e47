"""Waking the requests that wait on a game, over one pub/sub connection for the whole worker.

A wake-up carries nothing: whoever is woken reads the game's log. So a lost message can only
delay an event, and a fresh subscription wakes its listeners too, to make up for any.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gevent
from gevent.event import Event
from gevent.queue import Empty, Queue
from redis.exceptions import RedisError

from . import keys
from .connection import Connection
from .nodes import TIMEOUT_SECONDS

log = logging.getLogger(__name__)

_PING_SECONDS = 3
_RECONNECT_SECONDS = 0.25


class Bell(Event):
    """Set when the game may have news. Once `dismissed`, the listener should stop waiting."""

    dismissed = False

    def dismiss(self) -> None:
        self.dismissed = True
        self.set()


class Wakeups:
    def __init__(self, connection: Connection) -> None:
        self._redis = connection
        self._bells: dict[bytes, set[Bell]] = {}
        self._commands: Queue[tuple[str | bytes, ...]] | None = None
        self._reader: gevent.Greenlet[..., None] | None = None
        self._closed = False
        self.listeners = 0

    @contextmanager
    def listen(self, game_id: str, bell: Bell) -> Iterator[None]:
        if self._closed:
            bell.dismiss()
        if self._reader is None:
            self._reader = gevent.spawn(self._stay_subscribed)
        channel = keys.game(game_id).game.encode()
        if channel not in self._bells:
            self._send("SUBSCRIBE", channel)
        self._bells.setdefault(channel, set()).add(bell)
        self.listeners += 1
        try:
            yield
        finally:
            self.listeners -= 1
            self._bells[channel].remove(bell)
            if not self._bells[channel]:
                del self._bells[channel]
                self._send("UNSUBSCRIBE", channel)

    def close(self) -> None:
        """Dismiss every listener, now and to come."""
        self._closed = True
        for bells in self._bells.values():
            for bell in bells:
                bell.dismiss()

    def _send(self, *command: str | bytes) -> None:
        if self._commands is not None:
            self._commands.put(command)

    def _stay_subscribed(self) -> None:
        while not self._closed:
            try:
                self._subscribe_and_read()
            except Exception as error:
                # Whatever it was, this is the only listener that the worker has.
                if self._commands is not None:
                    log.warning(
                        "The pub/sub connection was lost, and will be made again: %s", error
                    )
            self._commands = None
            gevent.sleep(_RECONNECT_SECONDS)

    def _subscribe_and_read(self) -> None:
        link = self._redis.dedicated()
        link.connect()
        self._commands = Queue()
        if self._bells:
            self._send("SUBSCRIBE", *self._bells)
        writer = gevent.spawn(_write, link, self._commands)
        try:
            while True:
                # Pings are answered, so silence means a connection that died without a word.
                reply = link.read_response(
                    timeout=_PING_SECONDS + TIMEOUT_SECONDS, disconnect_on_error=False
                )
                if isinstance(reply, list) and reply[0] in (b"message", b"subscribe"):
                    for bell in self._bells.get(reply[1], ()):
                        bell.set()
        finally:
            writer.kill()
            link.disconnect()


def _write(link: Any, commands: "Queue[tuple[str | bytes, ...]]") -> None:
    while True:
        try:
            command = commands.get(timeout=_PING_SECONDS)
        except Empty:
            command = ("PING",)
        try:
            link.send_command(*command)
        except RedisError:
            return  # The reader fails in its turn, and starts again.
