"""Keeping each account's games in their places, and taking them out.

Few lists are read between two moves. So a move only notes that its game has moved, and whoever
next reads the account's lists puts the game in its place.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from ..common.times import NEVER, now
from ..games.observers import GameObserver
from ..games.removal import erase_account_from_game, erase_from_game
from ..games.store import Escort
from ..games.store.games import GameStore
from ..games.table import Table
from ..jobs.store import Job
from ..people.person import Person
from ..service import Service
from .places import AWAITED, guest_list, index_entry
from .store import AT_ONCE, AccountGames

PLACE_MOVED = "place_moved"


class PlaceObserver(GameObserver):
    needs_escort = True

    def watches(self, table: Table) -> bool:
        return bool(table.account_ids)

    def is_affected(self, before: Table, after: Table) -> bool:
        is_milestone = after.finished_at or super().is_affected(before, after)
        return bool(is_milestone) or before.account_ids != after.account_ids

    def escort(self, table: Table, escort: Escort) -> None:
        for account_id in table.account_ids:
            AccountGames.note_move(escort, account_id, table.id, table.revision)

    def escorted(self, service: Service, table: Table, escort: Escort) -> None:
        replies = zip(table.account_ids, escort.replies[::2], escort.replies[1::2], strict=True)
        for account_id, is_new, count in replies:
            # So that no reader is left with much more than this to do.
            if is_new and count % AT_ONCE == 0:
                service.jobs.add(Job(PLACE_MOVED, account_id), now())

    def sync(self, service: Service, table: Table) -> None:
        put_in_place(service, table)

    def forget(self, service: Service, game_id: str, account_ids: Sequence[str]) -> None:
        for account_id in account_ids:
            service.store(AccountGames).remove(account_id, game_id)


def put_in_place(service: Service, table: Table) -> None:
    games = service.store(AccountGames)
    for account_id in table.account_ids:
        games.place(account_id, table, index_entry(table, account_id))
    # A later commit, an erasure or a deletion may have come first, and just been overwritten.
    latest = service.store(GameStore).table(table.id)
    for account_id in set(table.account_ids).difference(latest.account_ids if latest else ()):
        games.remove(account_id, table.id)
    # Confirmed, since the news of a move that a failover undid would hide that of its repeat.
    is_behind = latest and latest.revision != table.revision
    if is_behind and (latest := service.store(GameStore).confirmed_table(table.id)):
        put_in_place(service, latest)


def place_moved(service: Service, account_id: str) -> None:
    """Call this before reading an account's lists or its news."""
    games = service.store(AccountGames)

    def place(game_id: str) -> None:
        table = service.store(GameStore).confirmed_table(game_id)
        if table and account_id in table.account_ids:
            games.place(account_id, table, index_entry(table, account_id), if_moved=True)
        else:
            games.remove(account_id, game_id)

    moved = games.moved(account_id)
    for start in range(0, len(moved), AT_ONCE):
        service.together([partial(place, each) for each in moved[start : start + AT_ONCE]])


def erase_from_games(service: Service, person: Person) -> Iterator[None]:
    if person.account_id:
        yield from _erase_account(service, person, person.account_id)
    elif person.app_id:
        yield from _erase_guest(service, person, person.app_id)


def _erase_account(service: Service, person: Person, account_id: str) -> Iterator[None]:
    games = service.store(AccountGames)
    while game_ids := games.some(account_id):
        for game_id in game_ids:
            erase_account_from_game(service, game_id, person)
            games.remove(account_id, game_id)
            yield
    place_moved(service, account_id)


def _erase_guest(service: Service, person: Person, app_id: str) -> Iterator[None]:
    games, name = service.store(AccountGames), guest_list(person.name, person.ref)
    place_moved(service, app_id)
    while listed := games.read(app_id, name, AWAITED, None, NEVER, AT_ONCE):
        for *_, game_id in listed:
            erase_from_game(service, game_id, person)
            # That took the game out of this list, unless it had gone or the list was behind.
            if table := service.store(GameStore).table(game_id):
                put_in_place(service, table)
            else:
                games.remove(app_id, game_id)
            yield
