"""Waiting for an opponent.

Each request looks through its pool once as it comes, and again when a range will have widened
enough. Whoever comes later finds it in their own look, so nobody polls.
"""

import secrets
import time
from contextlib import ExitStack

from ..common.cpu import waiting
from ..common.ids import new_id
from ..common.names import fold_name
from ..common.problems import Problem
from ..common.times import SECOND, now
from ..listening.store import Listener
from ..listening.waiting import Audience, check_room, listening
from ..people import accounts
from ..people.account import Player
from ..people.blocks import blocked_among
from ..people.callers import check_still_valid
from ..service import Service
from .matching import Pairing, Seeker, Terms, suitable
from .pairings import awaits, call_off, started
from .store import SeekStore, seek_key

# How long a seek outlasts its request, so that its caller can ask again.
GRACE = 5 * SECOND


def wait_for_opponent(
    service: Service,
    player: Player,
    wanted: Seeker,
    terms: Terms,
    seconds: float,
    listener: Listener,
    client: str | None,
) -> Pairing | None:
    seeks, asker = service.store(SeekStore), secrets.token_hex(8)
    before = seeks.read(player.id, terms)
    if pairing := before.pairing:
        if pairing.terms == terms and awaits(service, player, pairing):
            return pairing
        call_off(service, player, pairing)
    elif before.seeker:
        wanted = wanted._replace(since=before.seeker.since)
    if seconds:
        check_room(service, client)
    give_up, until = time.monotonic() + seconds, now() + round(seconds * SECOND) + GRACE
    look_again = _look(service, player, wanted, terms, asker, until)
    if before.asker:
        seeks.wake(player.id)  # A request whose place this one has taken.
    with ExitStack() as stack:
        is_listening = False
        while True:
            listener.clear()
            seek = seeks.read(player.id)
            is_own = seek.asker in (asker, before.asker)
            if seek.pairing and is_own and seek.pairing.terms == terms:
                return seek.pairing
            if seek.asker != asker and seconds:
                raise Problem("seek_ended", "This seek was cancelled, or another took its place")
            if (left := give_up - time.monotonic()) <= 0:
                return None
            if not is_listening:
                audience, is_listening = Audience(seek_key(player.id), player, client), True
                stack.enter_context(listening(service, audience, listener))
                continue
            if look_again and look_again <= now():
                look_again = _look(service, player, wanted, terms, asker, until)
                continue
            if not listener.stopped:
                with waiting():
                    listener.wait(min(left, (look_again - now()) / SECOND) if look_again else left)
            if listener.stopped:
                seeks.end(player.id, asker, GRACE)
                return None
            try:
                check_still_valid(service, player)
            except Problem:
                seeks.end(player.id, asker, 0)
                raise


def _look(
    service: Service, player: Player, own: Seeker, terms: Terms, asker: str, until: int
) -> int | None:
    """Pair with the best who suits. Otherwise gives when someone will, if anyone will."""
    seeks = service.store(SeekStore)
    if not (pool := seeks.offer(own, terms, asker, until)) and not seeks.read(player.id).pairing:
        raise Problem.unavailable("Too many are seeking this kind of game")
    candidates, look_again = suitable(own, pool, now())
    for other in candidates:
        if not _may_meet(player, accounts.with_id(service, other.account_id)):
            continue
        pairing = Pairing(new_id(), terms, (other, own))
        if (gone := seeks.pair(own, other, pairing)) is None:
            try:
                started(service, pairing)
            finally:
                seeks.wake(other.account_id)
        if gone != other:
            return None
    return look_again


def _may_meet(player: Player, other: Player | None) -> bool:
    """A visitor may have another's name, and two at one table can't."""
    if other is None or other.is_banned or fold_name(other.name) == fold_name(player.name):
        return False
    return not (blocked_among(player, [other.name]) or blocked_among(other, [player.name]))


def cancel(service: Service, player: Player) -> None:
    seeks = service.store(SeekStore)
    seeks.end(player.id, seeks.read(player.id).asker or "", 0)
    if pairing := seeks.read(player.id).pairing:
        call_off(service, player, pairing)
    seeks.wake(player.id)
