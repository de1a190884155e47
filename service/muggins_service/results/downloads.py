"""A history's games as transcripts, a few at a time, so that any number takes little memory."""

from collections.abc import Iterator

from sqlalchemy import Connection, select

from ..common.cpu import CpuPermit, TimeSlice
from ..common.paging import Cursor
from ..database.tables import results
from ..games.archive import WholeGame
from ..games.store.event_log import unpack_events
from ..games.transcripts import transcript_of
from ..service import Service
from . import stored_games
from .history import Wanted, history_page

_AT_A_TIME = 25


def transcripts_in(
    service: Service, wanted: Wanted, asker_id: str | None, client: str | None, *, sees_all: bool
) -> Iterator[bytes]:
    """Unless it `sees_all`, only the games whose ids the history shows."""

    def read(
        db: Connection, after: Cursor | None
    ) -> tuple[list[tuple[WholeGame, bool]], Cursor | None]:
        rows, cursor = history_page(db, wanted, asker_id, _AT_A_TIME, after)
        shown = {int(row["id"]): bool(row["game_id"]) for row in rows if sees_all or row["game_id"]}
        query = select(results.c.id, results.c.game_id).where(results.c.id.in_(shown))
        ids = {row.id: row.game_id for row in db.execute(query) if row.game_id}
        games = {each.table.id: each for each in stored_games.load(db, list(ids.values()))}
        return [(games[ids[x]], shown[x]) for x in shown if ids.get(x) in games], cursor

    after = None
    while True:
        with CpuPermit(client):
            games, after = service.database.read(read, after)
            texts, time_slice = [], TimeSlice()
            for (table, log, _), shows_id in games:
                texts.append(transcript_of(table, unpack_events(log, 0), shows_id=shows_id) + "\n")
                time_slice.yield_if_due()
        yield "".join(texts).encode()
        if after is None:
            return
