"""The end of a game: one transaction, which happens once for each game's id.

The request that ends the game asks for it at once. The job that it noted before its commit goes on
asking until it has happened, and Redis keeps the game until then.
"""

from collections.abc import Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from ..common.times import now
from ..games.archive import Archive, WholeGame
from ..games.lifetime import expires_at
from ..games.outcome import as_counted
from ..games.store.event_log import unpack_events
from ..jobs.store import Job
from ..service import Service
from ..tournaments import advancing
from ..tournaments.dealing import deal_soon
from . import stored_games
from .ledger import write_result
from .scoring import Result, result_of
from .skill import RATE_SKILL

# How long a move waits for its game's result to be written, before it leaves that to the job.
_PATIENCE_SECONDS = 2


def finish(db: Connection, game: WholeGame, result: Result | None, moment: int) -> None:
    table = game.table
    stored = stored_games.stored_as(db, table.id)
    if stored is None:
        pairing = advancing.end_game(db, table.tournament_id, table.id)
        # An entrant is there already, unless they have been erased since the game was dealt.
        ids = stored_games.add(db, game, may_add=pairing is None)
        if result:
            sitters = [ids[seat] for seat in as_counted(table).seats]
            write_result(db, result, sitters, **pairing._asdict() if pairing else {})
        if pairing:
            advancing.advance(db, pairing.tournament_id, [pairing.pairing], moment)
    # A Redis that has lost writes may end a game a second time. The first ending stands.
    elif stored.is_deleted or stored.finished_at != table.finished_at:
        return
    elif stored.revision < table.revision:
        stored_games.update(db, game)
    if game.receipts:
        stored_games.keep_receipts(db, game, moment)


def _finish_all(endings: Sequence[tuple[Service, WholeGame, Result | None]]) -> list[None]:
    def work(db: Connection) -> list[None]:
        for _, game, result in endings:
            finish(db, game, result, now())
        return [None] * len(endings)

    return endings[0][0].database.write_within(_PATIENCE_SECONDS, work)


class DatabaseArchive(Archive):
    def keep(self, service: Service, game: WholeGame) -> None:
        table, result = game.table, None
        if table.is_counted:
            result = result_of(table, [event for _, event in unpack_events(game.log, 0)])
        # Games that end in one batch share a transaction, and so a wait for the disk.
        service.pooled(_finish_all, service, (service, game, result))
        if result and result.pool and result.reached_show:
            service.jobs.add(Job(RATE_SKILL, table.id), now(), even_when_full=True)
        if table.tournament_id:
            deal_soon(service, table.tournament_id)

    def load(self, service: Service, game_ids: Sequence[str]) -> list[WholeGame]:
        found = service.database.read(stored_games.load, game_ids)
        # By the settings as they are now.
        lasting = [(each, expires_at(service, each.table, now())) for each in found]
        return [
            game._replace(table=replace(game.table, expires_at=until))
            for game, until in lasting
            if until > now()
        ]

    def delete(self, service: Service, game_id: str) -> None:
        service.database.write(stored_games.delete, [game_id], now())
