"""Keeping apart two people of whom one blocks the other. A block is of a name."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ..common.names import fold_name, name_in_text
from ..common.problems import Problem
from ..service import Service
from . import account_rows
from .account import Player
from .accounts import change, with_id
from .person import Person

_AT_ONCE = 100


class Company:
    """Those who have a place at a table or in a tournament, with whoever runs it."""

    def __init__(self, service: Service, people: Sequence[Person]) -> None:
        self._names: set[str] = set()
        self._blocked: set[str] = set()
        read = partial(with_id, service)
        ids = [each.account_id for each in people if each.account_id]
        accounts = dict(zip(ids, service.together([partial(read, x) for x in ids]), strict=True))
        for person in people:
            self.add(person.name, accounts.get(person.account_id or ""))

    def add(self, name: str, account: Player | None) -> None:
        self._names.add(fold_name(name))
        self._blocked.update(map(fold_name, account.blocked if account else ()))

    def admits(self, name: str, account: Player | None) -> bool:
        """`account` is the newcomer's own, if they have one."""
        return fold_name(name) not in self._blocked and not blocked_among(account, self._names)

    def check_admits(self, name: str, account: Player | None) -> None:
        check_none_blocked(account, self._names)
        if not self.admits(name, account):
            raise Problem("blocked", f"Someone here doesn't play with {name_in_text(name)}")


def check_none_blocked(account: Player | None, names: Iterable[str]) -> None:
    if unwanted := blocked_among(account, names):
        detail = f"You block {name_in_text(unwanted)}; unblock them if you want to play together"
        raise Problem("blocked", detail)


def replace_in_blocks(service: Service, old: str, new: str | None) -> Iterator[None]:
    """In every account that blocks the name, one at each step."""

    def decide(account: Player) -> Player:
        names = (new if fold_name(each) == fold_name(old) else each for each in account.blocked)
        return replace(account, blocked=tuple({fold_name(x): x for x in names if x}.values()))

    while blockers := service.database.read(account_rows.blockers_of, old, _AT_ONCE):
        for account_id in blockers:
            change(service, account_id, decide)
            yield


def blocked_among(account: Player | None, names: Iterable[str]) -> str | None:
    if not (account and account.blocked):
        return None
    others = set(map(fold_name, names)) - {fold_name(account.name)}
    return next((name for name in account.blocked if fold_name(name) in others), None)
