"""Accounts in the database."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Connection, select, union

from ..common.codec import Codec, encode
from ..common.names import fold_letters, fold_name
from ..common.problems import Problem
from ..common.webhook import Webhook
from ..database.tables import (
    accounts,
    blocks,
    entrant_seats,
    keys,
    likenesses,
    people,
    totals,
    tournaments,
)
from .account import Key, Player, Secrets, key_prefix
from .naming import skeletons
from .person import Person
from .rows import add_person

WEBHOOK: Codec[Webhook] = Codec(Webhook)

_ACCOUNTS = select(*people.c["handle", "name", "kind", "is_banned"], accounts).join(accounts)


def with_prefix(db: Connection, prefix: str) -> Player | None:
    return _find(db, accounts.c.key_prefix == prefix)


def with_name(db: Connection, name: str) -> Player | None:
    """Whoever has the name, even if they are banned or being erased."""
    # A release let two accounts differ only in a quote or a dash. Each is found as it is spelt.
    spellings = dict.fromkeys((fold_letters(name), fold_name(name)))
    found = (_find(db, people.c.reserved_name == each) for each in spellings)
    return next(filter(None, found), None)


def with_recovery_digest(db: Connection, recovery_digest: bytes) -> Player | None:
    return _find(db, accounts.c.recovery_digest == recovery_digest)


def being_erased(db: Connection) -> list[Person]:
    query = select(people.c.name, people.c.handle).join(accounts).where(accounts.c.is_closed)
    return [Person(*row) for row in db.execute(query)]


def blockers_of(db: Connection, name: str, most: int) -> Sequence[str]:
    query = select(people.c.handle).join(blocks).where(blocks.c.folded_name == fold_name(name))
    return db.scalars(query.limit(most)).all()


def check_name_is_free(db: Connection, player: Player) -> None:
    if player.is_visitor:
        return
    others = select(people.c.id).where(people.c.handle != player.id).limit(1)
    if db.scalar(others.where(people.c.reserved_name == fold_name(player.name))):
        raise Problem("name_taken", "That name is registered already; choose another")
    if db.scalar(others.join(likenesses).where(likenesses.c.skeleton.in_(skeletons(player.name)))):
        raise Problem("name_taken", "That looks too like a registered name; choose another")


def add(db: Connection, player: Player) -> None:
    own_id = add_person(db, player.id, player.kind, player.name)
    _reserve_name(db, own_id, player)
    row = {"person_id": own_id, "key_prefix": key_prefix(player.id), **_settings(player)}
    db.execute(accounts.insert(), row)
    _add_parts(db, own_id, player)


def update(db: Connection, player: Player) -> bool:
    """False unless what is stored is the version before this one."""
    is_as_read = people.c.handle == player.id, accounts.c.version == player.version - 1
    if (old := db.execute(_ACCOUNTS.where(*is_as_read)).first()) is None:
        return False
    own_id, changes = old.person_id, dict[str, object](is_banned=player.is_banned)
    if (old.name, old.kind) != (player.name, player.kind):
        check_name_is_free(db, player)
        changes |= {"name": player.name, "folded_name": fold_name(player.name), "kind": player.kind}
        _reserve_name(db, own_id, player)
        _show_anew(db, own_id)
    if old.kind != player.kind:
        db.execute(totals.update().where(totals.c.person_id == own_id), {"is_listed": True})
    db.execute(people.update().where(people.c.id == own_id), changes)
    db.execute(accounts.update().where(accounts.c.person_id == own_id), _settings(player))
    for table in (keys, blocks):
        db.execute(table.delete().where(table.c.person_id == own_id))
    _add_parts(db, own_id, player)
    return True


def _show_anew(db: Connection, own_id: int) -> None:
    """Workers keep what they show of a tournament until its version changes."""
    theirs = union(
        select(entrant_seats.c.tournament_id).where(entrant_seats.c.person_id == own_id),
        select(tournaments.c.id).where(tournaments.c.organiser_id == own_id),
    )
    another = tournaments.c.version % 2**30 + 1
    db.execute(tournaments.update().where(tournaments.c.id.in_(theirs)).values(version=another))


def _reserve_name(db: Connection, own_id: int, player: Player) -> None:
    if not player.is_visitor:
        db.execute(people.update().filter_by(id=own_id), {"reserved_name": fold_name(player.name)})
        note_likeness(db, own_id, player.name)


def note_likeness(db: Connection, own_id: int, name: str) -> None:
    db.execute(likenesses.delete().filter_by(person_id=own_id))
    db.execute(likenesses.insert(), [{"person_id": own_id, "skeleton": x} for x in skeletons(name)])


def _settings(player: Player) -> dict[str, Any]:
    return {
        "version": player.version,
        "created_at": player.created_at,
        "packed_webhook": player.webhook and encode(player.webhook),
        "is_closed": player.is_closed,
        "allowance": player.allowance,
        **asdict(player.secrets),
    }


def _add_parts(db: Connection, own_id: int, player: Player) -> None:
    if player.keys:
        db.execute(keys.insert(), [{"person_id": own_id, **asdict(key)} for key in player.keys])
    if blocked := [
        {"person_id": own_id, "position": position, "name": name, "folded_name": fold_name(name)}
        for position, name in enumerate(player.blocked)
    ]:
        db.execute(blocks.insert(), blocked)


def _find(db: Connection, condition: ColumnElement[bool]) -> Player | None:
    if (row := db.execute(_ACCOUNTS.where(condition)).first()) is None:
        return None
    blocked = select(blocks.c.name).where(blocks.c.person_id == row.person_id)
    own_keys = select(*keys.c[Key.__struct_fields__]).where(keys.c.person_id == row.person_id)
    return Player(
        *(row.handle, row.name, row.kind, row.created_at),
        keys=tuple(Key(*each) for each in db.execute(own_keys.order_by(keys.c.id))),
        version=row.version,
        blocked=tuple(db.scalars(blocked.order_by(blocks.c.position))),
        webhook=row.packed_webhook and WEBHOOK.decode(row.packed_webhook),
        is_closed=row.is_closed,
        is_banned=row.is_banned,
        allowance=row.allowance,
        secrets=Secrets(*(getattr(row, name) for name in Secrets.__struct_fields__)),
    )
