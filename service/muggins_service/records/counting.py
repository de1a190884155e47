"""Which games count, and in whose record."""

from muggins_engine import view

from ..common.ids import digest
from ..common.names import fold_name
from ..common.paging import LAST_PART, Cursor, Page
from ..games.observers import GameObserver
from ..games.table import Seat, Table
from ..service import Service
from .store import Opponent, RecordStore, Standing


class RecordObserver(GameObserver):
    def watches(self, table: Table) -> bool:
        result = table.game.result
        return (
            result is not None
            and result.winner is not None
            and table.recorded
            and len(table.seats) == 2
            and _was_played(table)
        )

    def sync(self, service: Service, table: Table) -> None:
        assert table.game.result is not None
        for number, (seat, other) in enumerate((table.seats, table.seats[::-1])):
            if seat.name and (seat.player_id or seat.has_discarded):
                owner = record_owner(seat.name, table.options.club, seat.player_id is not None)
                won = table.game.result.winner == number
                service.store(RecordStore).count(owner, table, _opponent_in(other), won)


def _was_played(table: Table) -> bool:
    """Whether the game was really played. Even then, a guest who never discarded is left out.

    A registered player who chose to sit down answers for whatever the clock then did for them.
    """
    registered = [seat for seat in table.seats if seat.player_id]
    willing = [seat for seat in registered if seat.has_accepted or not table.is_rematch]
    seen = view(table.game, None)
    if seen.result and seen.result.reason == "target" and registered and willing == registered:
        return True
    is_past_discards = seen.deal_number > 1 or seen.starter is not None
    return all(
        seat.bot or seat.has_discarded or (is_past_discards and seat in willing)
        for seat in table.seats
    )


def _opponent_in(seat: Seat) -> Opponent:
    assert seat.name is not None
    name = seat.bot.title() if seat.bot else seat.name
    return Opponent(name, seat.bot, seat.player_id is not None)


def record_owner(name: str, club: str | None, verified: bool) -> str:
    return digest(f"{fold_name(name)}\n{fold_name(club or '')}\n{verified}").hex()


def record_of(
    service: Service, name: str, club: str | None, verified: bool, limit: int, after: Cursor | None
) -> tuple[Standing, Page[tuple[Opponent, Standing]]]:
    """The totals, and the opponents by name."""
    owner = record_owner(name, club, verified)
    totals, rows = service.store(RecordStore).read(owner, limit + 1, after.id if after else None)
    cursor = Cursor(LAST_PART, 0, rows[limit - 1][0].sort_name) if len(rows) > limit else None
    return totals, Page(rows[:limit], cursor)
