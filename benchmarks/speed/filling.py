"""Filling a database with a year of results: a few are played, and the rest are copies of them.

Half are in an app's club, whose 200 guests stay the same. Ann plays half of those, and a quarter of
hers are against Bob. The other half are between registered players, of whom there is one for every
20 results. Pat plays a quarter of those. Ann and Pat are the hosts of their games.
"""

import random
import zlib
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sql
from sqlalchemy import BigInteger, Column, Connection, LargeBinary, Table, Text, case, select

from muggins_service.common.times import DAY
from muggins_service.database import tables as t
from muggins_service.database.engines import connect, read_url
from muggins_service.results.ratings import MILLIONTHS
from muggins_service.transfer.rows import go_on_from_highest_ids

from .seats import Seat
from .servers import Storage, service
from .wire import Call, Client

YEAR = 365 * DAY
CLUB = "Regulars"
_REGULARS, _RESULTS_A_PLAYER, _RESULTS_A_TOURNAMENT, _TAGS = 200, 20, 500, 10
# Copies are numbered from here, above all that was played.
_FIRST_ID = 1000

# What sets each copy apart from its original.
_plan = Table(
    "plan",
    sql.MetaData(),
    *(
        Column(name, BigInteger)
        for name in ("id", "finished_at", "host", "other", "winner", "lead")
    ),
    *(Column(name, Text) for name in ("original", "game_id", "tag")),
    Column("packed", LargeBinary),
    prefixes=["TEMPORARY"],
)


class Originals(NamedTuple):
    app_key: str
    pats_key: str
    apps_game: str
    pats_game: str
    apps_tournament: str
    pats_tournament: str


async def play_originals(database: Storage) -> Originals:
    with service(database=database) as server:
        async with server.client(1) as client:
            bodies = {"name": "League", "kind": "app"}, {"name": "Pat"}
            added = await client.call_all(Call("/v1/players", body) for body in bodies)
            app, pat = (each["key"] for each in added)
            return Originals(
                app,
                pat,
                await _game(client, app, "Ann", club=CLUB),
                await _game(client, pat, "Pat"),
                await _tournament(client, app, "Ann", club=CLUB),
                await _tournament(client, pat, "Pat"),
            )


async def _game(client: Client, key: str, host: str, **options: str) -> str:
    """The shortest that counts: both discard, and one resigns."""
    call = client.connections[0].call
    body = {"seats": [{"name": host}, {"name": "Bob"}], "first_dealer": 0, **options}
    created = await call(Call("/v1/games", body, key))
    path = f"/v1/games/{created['game']['id']}"
    for token in created["tokens"]:
        await call(Seat(token, await call(Call(path, token=token))).move())
    await call(Call(f"{path}/resign", {}, token))
    return str(created["game"]["id"])


async def _tournament(client: Client, key: str, host: str, **options: str) -> str:
    call = client.connections[0].call
    body = {"name": "Evening", "entrants": [{"name": host}, {"name": "Cy"}], **options}
    created = await call(Call("/v1/tournaments", body, key))
    path = f"/v1/tournaments/{created['tournament']['id']}"
    await call(Call(f"{path}/start", {}, created["token"]))
    await call(Call(f"{path}/withdraw", {"entrant": 1}, created["token"]))
    while (await call(Call(path)))["status"] != "finished":
        pass
    return str(created["tournament"]["id"])


def fill(url: str, originals: Originals, results: int, today: int) -> None:
    """All but the totals, which `muggins rebuild` then works out."""
    with closing(connect(read_url(url), writes=True)) as db, db.begin():
        _speed_up(db)
        guests, players = _add_people(db, originals, results // _RESULTS_A_PLAYER)
        planned = _planned(db, originals, guests, players, results, today)
        _plan.create(db)
        while rows := list(islice(planned, 10_000)):
            db.execute(_plan.insert(), rows)
        # PostgreSQL builds an index far faster than it adds to one. SQLite's must keep their order,
        # by which it chooses between two that seem alike.
        indexes = [x for table in t.metadata.sorted_tables for x in table.indexes]
        indexes = [] if db.dialect.name == "sqlite" else indexes
        for index in indexes:
            index.drop(db)
        for original in originals.apps_game, originals.pats_game:
            _copy_games(db, original)
        for index in indexes:
            index.create(db)
        for original in originals.apps_tournament, originals.pats_tournament:
            _copy_tournament(db, original, results // _RESULTS_A_TOURNAMENT, today)
        go_on_from_highest_ids(db)


def _speed_up(db: Connection) -> None:
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("PRAGMA cache_size = -2000000")
        return
    db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
    db.exec_driver_sql("SET idle_in_transaction_session_timeout = 0")
    db.exec_driver_sql("SET temp_buffers = '2GB'")
    # The copies' foreign keys are sound, and checking them would take most of the time.
    db.exec_driver_sql("SET session_replication_role = replica")


def _rows(db: Connection, table: Table, **key: object) -> list[dict[str, Any]]:
    return list(map(dict, db.execute(select(table).filter_by(**key)).mappings()))


def _row(db: Connection, table: Table, **key: object) -> dict[str, Any]:
    (row,) = _rows(db, table, **key)
    return row


def _add_people(db: Connection, originals: Originals, count: int) -> tuple[list[int], list[int]]:
    """Gives the guests, from Ann and Bob; and the registered players, from Pat."""

    def sitter(game_id: str, position: int) -> dict[str, Any]:
        seat = _row(db, t.game_seats, game_id=game_id, position=position)
        return _row(db, t.people, id=seat["person_id"])

    def named(number: int, name: str) -> dict[str, Any]:
        return {"id": number, "handle": name, "name": name, "folded_name": name.lower()}

    ann, bob = (sitter(originals.apps_game, position) for position in (0, 1))
    pat, luck = sitter(originals.pats_game, 0), random.Random(0)
    guests = range(_FIRST_ID, _FIRST_ID + _REGULARS - 2)
    players = range(guests.stop, guests.stop + count)
    db.execute(t.people.insert(), [ann | named(n, f"Guest {n - guests.start}") for n in guests])
    rows = [pat | named(n, f"Player {n - players.start}") for n in players]
    db.execute(t.people.insert(), [x | {"reserved_name": x["folded_name"]} for x in rows])
    account = _row(db, t.accounts, person_id=pat["id"]) | {"recovery_digest": None}
    db.execute(
        t.accounts.insert(), [account | {"person_id": n, "key_prefix": str(n)} for n in players]
    )
    rating = {"pool": "six_card", "kind": "person", "is_established": True, "opening_games": 20}
    rating |= {"value": 0, "deviation": 0, "games": 0, "opening_deviation": 60 * MILLIONTHS}
    values = {n: round(luck.gauss(1500, 100) * MILLIONTHS) for n in players}
    db.execute(
        t.ratings.insert(),
        [rating | {"person_id": n, "opening_value": x} for n, x in values.items()],
    )
    return [ann["id"], bob["id"], *guests], [pat["id"], *players]


def _planned(
    db: Connection,
    originals: Originals,
    guests: list[int],
    players: list[int],
    count: int,
    today: int,
) -> Iterator[dict[str, Any]]:
    luck, ids = random.Random(0), (originals.apps_game, originals.pats_game)
    stored = {each: zlib.decompress(_row(db, t.games, id=each)["packed"]) for each in ids}
    for number in range(count):
        original, turn, game_id = ids[number % 2], number // 2, luck.randbytes(8).hex()
        if original == originals.apps_game:
            host, other = (guests[n] for n in luck.sample(range(2, len(guests)), 2))
            host, other = host if turn % 2 else guests[0], other if turn % 8 else guests[1]
        else:
            host, other = (players[n] for n in luck.sample(range(1, len(players)), 2))
            host = host if turn % 4 else players[0]
        yield {
            "id": _FIRST_ID + number,
            "finished_at": today - YEAR + number * YEAR // count,
            "host": host,
            "other": other,
            "winner": luck.randrange(2),
            "lead": luck.randint(1, 30),
            "original": original,
            "game_id": game_id,
            "tag": f"table-{luck.randrange(_TAGS)}",
            "packed": zlib.compress(
                stored[original].replace(original.encode(), game_id.encode()), 1
            ),
        }


def _copy_games(db: Connection, original: str) -> None:
    plan = _plan.c

    def copy(table: Table, row: dict[str, Any], **changes: Any) -> None:
        kept = {x: sql.literal(value, table.c[x].type) for x, value in row.items() if x != "id"}
        columns = kept | changes
        copies = select(*(x.label(name) for name, x in columns.items()))
        db.execute(
            table.insert().from_select(list(columns), copies.where(plan.original == original))
        )

    copy(
        t.games,
        _row(db, t.games, id=original),
        id=plan.game_id,
        packed=plan.packed,
        finished_at=plan.finished_at,
    )
    ended = {"game_id": plan.game_id, "finished_at": plan.finished_at}
    sitters = plan.host, plan.other
    for row in _rows(db, t.game_seats, game_id=original):
        whose = {"person_id": sitters[row["position"]]} if row["position"] >= 0 else {}
        is_host = row["position"] < 0 or (row["position"] == 0 and row["app_id"] is None)
        copy(t.game_seats, row, **ended, **whose, **{"tag": plan.tag} if is_host else {})
    result = _row(db, t.results, game_id=original)
    copy(t.results, result, **ended, id=plan.id, winner=plan.winner, spread=plan.lead)
    for seat, sitter in enumerate(sitters):
        own, key = (
            {"result_id": plan.id, "person_id": sitter},
            {"result_id": result["id"], "seat": seat},
        )
        copy(t.result_seats, _row(db, t.result_seats, **key), **own)
        won = case((plan.winner == seat, 1), else_=0)
        copy(
            t.credits,
            _row(db, t.credits, **key),
            **own,
            finished_at=plan.finished_at,
            opponent_id=sitters[1 - seat],
            game_points=2 * won,
            spread=(2 * won - 1) * plan.lead,
            plus_points=won * plan.lead,
            **dict.fromkeys(("wins", "record_wins", "games_won"), won),
            **dict.fromkeys(("record_losses", "games_lost"), 1 - won),
        )


def _copy_tournament(db: Connection, original: str, count: int, today: int) -> None:
    luck = random.Random(original)
    times = {luck.randbytes(8).hex(): today - YEAR + n * YEAR // count for n in range(count)}
    head = _row(db, t.tournaments, id=original)
    db.execute(
        t.tournaments.insert(), [head | {"id": x, "created_at": at} for x, at in times.items()]
    )
    for table in t.entrants, t.entrant_seats, t.pairings:
        for row in _rows(db, table, tournament_id=original):
            copies = [row | {"tournament_id": x, "entered_at": at} for x, at in times.items()]
            db.execute(table.insert(), copies)
