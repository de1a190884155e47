"""Listing, renaming and banning accounts, and giving them recovery codes and clubs."""

import secrets
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, exists, func, select

from ..clubs.members import give
from ..clubs.respelling import name_club
from ..common.names import fold_name
from ..common.problems import Problem
from ..database.tables import accounts as account_table
from ..database.tables import keys, leagues, members, people, ratings
from ..people import account_rows, accounts, recovery
from ..people.account import Player
from ..people.naming import check_not_the_houses
from ..people.store.online import OnlineStore
from ..results.leagues import OWNER
from ..service import Service

_AT_ONCE = 500
# How much of an id is shown: enough to be unique, and short enough to type.
SHORT_ID = 12
# In fewer games, anyone may have made no mistake.
FEWEST_FOR_SKILL = 5


class Listed(NamedTuple):
    # What a visitor is found by, since its name is not its own.
    id: str
    name: str
    kind: str
    created_at: int
    keys: int
    has_password: bool
    is_banned: bool
    allowance: int | None
    # Of the latest rated games, in the pool in which it is highest.
    skill: float | None


def listed(
    service: Service,
    containing: str = "",
    kind: str | None = None,
    *,
    only_banned: bool = False,
    by_skill: bool = False,
) -> Iterator[Listed]:
    """The oldest first; or those who have a Skill, the highest first."""
    account = account_table.c
    has_skill = ratings.c.person_id == people.c.id, ratings.c.skill_games >= FEWEST_FOR_SKILL
    skill = select(func.max(ratings.c.skill)).where(*has_skill).scalar_subquery()
    query = select(
        func.substr(people.c.handle, 1, SHORT_ID),
        *(people.c.name, people.c.kind, account.created_at),
        select(func.count()).where(keys.c.person_id == people.c.id).scalar_subquery(),
        *(account.password_hash.is_not(None), people.c.is_banned, account.allowance, skill),
        people.c.id,
    ).join_from(people, account_table)
    query = query.where(people.c.folded_name.contains(fold_name(containing), autoescape=True))
    query = query.where(*[people.c.kind == kind] * bool(kind), *[people.c.is_banned] * only_banned)

    def page(db: Connection, after: int) -> list[tuple[Listed, int]]:
        rows = db.execute(query.where(people.c.id > after).order_by(people.c.id).limit(_AT_ONCE))
        return [(Listed._make(row[:-1]), row.id) for row in rows]

    def oldest_first() -> Iterator[Listed]:
        last = 0
        while rows := service.database.read(page, last):
            yield from (each for each, _ in rows)
            last = rows[-1][1]

    if not by_skill:
        return oldest_first()
    skilled = (each for each in oldest_first() if each.skill is not None)
    return iter(sorted(skilled, key=lambda each: -(each.skill or 0)))


def find_account(service: Service, name_or_id: str) -> Player:
    def find(db: Connection) -> Player | None:
        query = select(account_table.c.key_prefix)
        is_it = func.substr(account_table.c.key_prefix, 1, SHORT_ID) == fold_name(name_or_id)
        by_id = (account_rows.with_prefix(db, each) for each in db.scalars(query.where(is_it)))
        return next(by_id, None) or account_rows.with_name(db, name_or_id)

    if (player := service.database.read(find)) is None or player.is_closed:
        detail = "No account has that name or id; a visitor is found by its id alone"
        raise Problem("player_not_found", detail)
    return player


def _change(service: Service, player: Player, decide: Callable[[Player], Player]) -> Player:
    if (changed := accounts.change(service, player.id, decide)) is None:
        raise Problem("player_not_found", "That account has just been erased")
    return changed


def rename(service: Service, player: Player, name: str) -> Player:
    if not player.is_visitor:
        check_not_the_houses(name)
    return _change(service, player, lambda latest: replace(latest, name=name))


def ban(service: Service, player: Player) -> Player:
    """Its keys end, its name stays taken, and it is in no public list."""
    banned = _change(service, player, lambda latest: replace(latest.with_keys(()), is_banned=True))
    service.store(OnlineStore).remove(player)
    return banned


def unban(service: Service, player: Player) -> Player:
    return _change(service, player, lambda latest: replace(latest, is_banned=False))


def set_allowance(service: Service, player: Player, allowance: int | None) -> Player:
    if not player.is_app:
        raise Problem("forbidden", "Only an app has limits of its own")
    return _change(service, player, lambda latest: replace(latest, allowance=allowance))


def give_recovery_code(service: Service, player: Player) -> str:
    """Using it also removes the password, which may be a thief's."""
    if player.is_visitor:
        raise Problem("forbidden", "A visitor has no name to sign in by, and so no recovery code")
    code = recovery.derive_code(secrets.token_hex(32), player.id)

    def decide(latest: Player) -> Player:
        latest = replace(latest, secrets=replace(latest.secrets, is_password_proven=False))
        return recovery.with_code(latest, code)

    _change(service, player, decide)
    return code


def give_club(service: Service, name_or_id: str, player: Player) -> str:
    """One of home's, or by its id one whose owner has gone. Gives its name."""
    if player.is_app or player.is_visitor:
        raise Problem("forbidden", "A club is given to a registered person or bot")

    def hand_over(db: Connection) -> str:
        name_club(db, None, name_or_id)
        has_owner = exists().where(members.c.league_id == leagues.c.id, members.c.role == OWNER)
        is_named = leagues.c.is_homes & (leagues.c.folded_name == fold_name(name_or_id))
        is_it = is_named | (leagues.c.handle == name_or_id.removeprefix("club_"))
        is_free = leagues.c.key.is_not(None), leagues.c.owner_id.is_(None), ~has_owner
        if (club := db.execute(select(leagues).where(is_it, *is_free)).first()) is None:
            raise Problem(
                "club_not_found", "No club of home's, or with no owner, has that name or id"
            )
        give(db, club.id, player.id)
        return str(club.name)

    return service.database.write(hand_over)
