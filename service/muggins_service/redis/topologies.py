"""Which server a command goes to: the only one, Sentinel's primary, or its slot's owner.

The routing is done here over redis-py's plain connections. Its cluster client ties following a
redirect to its own retries, and gives no hold on the connection that WAIT must share with a write.
"""

import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot
from redis.exceptions import AskError, MovedError, RedisError, TryAgainError
from redis.exceptions import ConnectionError as Unreachable

from .nodes import Command, Node
from .urls import Address, Location

# A primary can be replaced while it still answers, so the layout is read even if nothing fails.
_REFRESH_EVERY_SECONDS = 1
_REFRESH_AFTER_ERROR_SECONDS = 0.1
_PROBE_TIMEOUT_SECONDS = 0.5
_MAX_REDIRECTS = 20
_TRY_AGAIN_SECONDS = 0.05


class Single:
    def __init__(self, location: Location) -> None:
        self._nodes = [Node(location.options)]

    def primaries(self) -> list[Node]:
        return self._nodes

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """A reply or a RedisError for each. Raises RedisError if there is nowhere to send them."""
        return self._nodes[0].send(commands)


class _Discovered(ABC):
    """Servers whose roles change. Contacts are the sentinels or nodes that are asked about them."""

    def __init__(self, location: Location) -> None:
        self._location = location
        self._contacts = list(location.seeds)
        self._primaries: list[Address] = []
        self._nodes: dict[Address, Node] = {}
        self._probes: dict[Address, Node] = {}
        self._refreshed_at = 0.0
        self._refreshing = self._saw_error = False

    def primaries(self) -> list[Node]:
        """Raises RedisError if they are not known."""
        self._refresh_if_due()
        return [self._node(address) for address in self._primaries]

    @abstractmethod
    def _learn_from(self, contact: Address) -> None:
        """Set `_primaries`, or raise RedisError."""

    def _refresh_if_due(self) -> None:
        """Refresh the layout if it is due. Other requests use the old one meanwhile."""
        pause = _REFRESH_AFTER_ERROR_SECONDS if self._saw_error else _REFRESH_EVERY_SECONDS
        if self._primaries and (self._refreshing or time.monotonic() < self._refreshed_at + pause):
            return
        self._refreshing, self._saw_error = True, False
        try:
            self._refresh()
        except RedisError:
            if not self._primaries:
                raise
        finally:
            self._refreshing, self._refreshed_at = False, time.monotonic()

    def _refresh(self) -> None:
        failures = []
        for contact in list(self._contacts):
            try:
                self._learn_from(contact)
            except RedisError as error:
                failures.append(f"{contact.host}:{contact.port}: {error}")
                self._ask_last(contact)
            else:
                # Dropping a node closes its connections, once those in use are done.
                wanted = {*self._primaries, *self._contacts}
                for pools in (self._nodes, self._probes):
                    for address in pools.keys() - wanted:
                        del pools[address]
                return
        raise Unreachable("; ".join(failures))

    def _ask_last(self, contact: Address) -> None:
        self._contacts.sort(key=lambda each: each == contact)

    def _node(self, address: Address) -> Node:
        if address not in self._nodes:
            self._nodes[address] = Node(self._location.options | address._asdict())
        return self._nodes[address]

    def _probe(self, address: Address, options: dict[str, Any]) -> Node:
        """A node that is given up on sooner, since another can be asked."""
        if address not in self._probes:
            self._probes[address] = Node(options | address._asdict(), _PROBE_TIMEOUT_SECONDS)
        return self._probes[address]

    def _send_to(self, address: Address, commands: Sequence[Command]) -> list[Any]:
        replies = self._node(address).send(commands)
        if any(isinstance(reply, RedisError) for reply in replies):
            self._saw_error = True
            # A node that is cut off from the rest goes on describing them as they were.
            self._ask_last(address)
        return replies


class Sentinel(_Discovered):
    def send(self, commands: Sequence[Command]) -> list[Any]:
        self._refresh_if_due()
        return self._send_to(self._primaries[0], commands)

    def _learn_from(self, contact: Address) -> None:
        name = self._location.primary_name
        sentinel = self._probe(contact, self._location.sentinel_options or {})
        found = sentinel.call("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name)
        if not found:
            raise Unreachable(f"this sentinel watches no primary called {name}")
        primary = Address(found[0].decode(), int(found[1]))
        # A sentinel that was cut off can be behind the others.
        if self._probe(primary, self._location.options).call("ROLE")[0] != b"master":
            raise Unreachable("this sentinel's primary is a replica")
        self._primaries = [primary]


class Cluster(_Discovered):
    def __init__(self, location: Location) -> None:
        super().__init__(location)
        self._owners: list[Address | None] = []

    def send(self, commands: Sequence[Command]) -> list[Any]:
        """One pipeline for each node. Only what a node says that it did not run is sent again."""
        self._refresh_if_due()
        replies: list[Any] = [None] * len(commands)
        unsent = {index: (self._owner(each), each) for index, each in enumerate(commands)}
        for _ in range(_MAX_REDIRECTS):
            by_node: dict[Address, dict[int, Command]] = defaultdict(dict)
            for index, (address, command) in unsent.items():
                by_node[address][index] = command
            unsent = {}
            for address, share in by_node.items():
                answers = self._send_to(address, list(share.values()))
                for index, reply in zip(share, answers, strict=True):
                    replies[index] = reply
                    if redirected := self._redirect(commands[index], address, reply):
                        unsent[index] = redirected
            if not unsent:
                break
            if any(isinstance(replies[index], TryAgainError) for index in unsent):
                time.sleep(_TRY_AGAIN_SECONDS)
        return replies

    def _owner(self, command: Command) -> Address:
        key = command.key
        slot = key_slot(key if isinstance(key, bytes) else str(key).encode())
        # Where no owner is known, any node can name it or say that there is none.
        return self._owners[slot] or self._primaries[0]

    def _redirect(
        self, command: Command, asked: Address, reply: Any
    ) -> tuple[Address, Command] | None:
        if isinstance(reply, TryAgainError):
            # A script's keys are on both sides of a slot's move.
            return self._owner(command), command
        if not isinstance(reply, AskError):
            return None
        target = Address(reply.host or asked.host, reply.port)
        if isinstance(reply, MovedError):
            self._owners[reply.slot_id] = target
            return target, command
        return target, command._replace(asking=True)

    def _learn_from(self, contact: Address) -> None:
        ranges = self._probe(contact, self._location.options).call("CLUSTER", "SLOTS")
        if not ranges:
            raise Unreachable("this node knows of no slots")
        owners: list[Address | None] = [None] * REDIS_CLUSTER_HASH_SLOTS
        primaries, members = set(), set(self._location.seeds)
        for first, last, *servers in ranges:
            # A node that doesn't know its own address leaves it out.
            addresses = [
                Address(host.decode() if host else contact.host, port) for host, port, *_ in servers
            ]
            owners[first : last + 1] = [addresses[0]] * (last + 1 - first)
            primaries.add(addresses[0])
            members.update(addresses)
        self._owners, self._primaries = owners, sorted(primaries)
        known = [each for each in self._contacts if each in members]
        self._contacts = known + sorted(members.difference(known))


# Nothing is connected to until it is needed.
TOPOLOGIES: dict[str, type[Single | Sentinel | Cluster]] = {
    "single": Single,
    "sentinel": Sentinel,
    "cluster": Cluster,
}
