"""An account's stream. It keeps its place in the feed, so a lost wake-up loses nothing."""

from collections.abc import Iterator
from typing import NamedTuple

from ..common.cpu import paced
from ..common.paging import Cursor
from ..common.problems import StoreUnavailable
from ..common.times import MINUTE, now
from ..games.reading import find_tables
from ..games.store.games import GameStore
from ..games.table import Table
from ..listening.store import Listener, Subscriptions
from ..listening.waiting import RETRY_SECONDS, Audience, listening, permit_to_read
from ..people.account import Player
from ..people.callers import check_still_valid
from ..people.store.copies import account_channel
from ..service import Service
from ..tournaments.following import Invitations
from ..tournaments.tournament import Tournament
from .finished import finished_after
from .indexing import place_moved
from .listing import Filters, games_of
from .places import FINISHED
from .store import AT_ONCE, AccountGames

_PAGE = 50
# How much later than a game's end its news may have been counted, as when a worker dies.
_SKEW = MINUTE


def audience_of(player: Player, client: str | None) -> Audience:
    return Audience(account_channel(player.id), player, client)


class News(NamedTuple):
    # By which a stream that has sent all this, and all before it, can be resumed.
    mark: int
    # None for a mark alone.
    about: Table | Tournament | None


class Reader:
    """Gives the games that await the account, any that it has missed, and then those with news.

    A mark is a count of the account's feed, which is also a time in microseconds.
    """

    def __init__(
        self, service: Service, player: Player, resumed: int | None, *, with_invitations: bool
    ) -> None:
        self._service, self._player = service, player
        place_moved(service, player.id)
        # Taken first, so that what happens during the opening is heard of after it.
        latest = service.store(AccountGames).latest_news(player.id) or (now() - _SKEW) * 1000
        self._count = latest if resumed is None else min(resumed, latest)
        # While catching up, it is not safe to resume from any later than this.
        self._resumed = None if resumed is None else self._count
        self._invitations = Invitations(service, player) if with_invitations else None
        self._has_marked = False
        self._archived: Cursor | None = None
        self._open()

    def _open(self) -> None:
        self._is_opening, self._losses = True, self._service.store(Subscriptions).losses
        self._cursor: Cursor | None = None

    @property
    def is_due(self) -> bool:
        """Whether to read even though nothing has woken the stream."""
        return self._invitations is not None and self._invitations.is_due

    def read(self) -> tuple[list[News], bool]:
        """Some news, and whether there may be more at once. If it fails, it can be tried again."""
        service, player = self._service, self._player
        # A failover can undo a move, and leave the account awaited with no new commit.
        if self._losses != service.store(Subscriptions).losses:
            self._open()
        mark = self._count if self._resumed is None else self._resumed
        if self._is_opening:
            page = games_of(service, player, Filters(waiting=True), _PAGE, self._cursor)
            check_still_valid(service, player)
            self._cursor, self._is_opening = page.cursor, page.cursor is not None
            return [News(mark, table) for table in page.items], True
        place_moved(service, player.id)
        counts = service.store(AccountGames).news_after(player.id, self._count)
        # One that has left Redis since its count was read is in the archive.
        tables = find_tables(service, list(counts))
        check_still_valid(service, player)
        if counts:
            self._count, is_live = max(counts.values()), self._resumed is None
            news = [News(counts[table.id] if is_live else mark, table) for table in tables]
            has_more = len(counts) == AT_ONCE or self._invitations is not None
            return news, has_more or not self._has_marked
        if self._resumed is not None:
            return [News(mark, table) for table in self._ended_since(self._resumed)], True
        invitations = self._invitations.new() if self._invitations else []
        news = [News(mark, each) for each in invitations] + [News(mark, None)] * (
            not self._has_marked
        )
        self._has_marked = True
        return news, False

    def _ended_since(self, mark: int) -> list[Table]:
        """A page of the games that left Redis, and so the feed, while the stream was closed."""
        service, since = self._service, mark // 1000 - _SKEW
        wanted = self._player, self._archived or Cursor(FINISHED, since, ""), _PAGE
        listed = service.database.read(finished_after, *wanted)
        in_redis = {table.id for table in service.store(GameStore).tables([x.id for x in listed])}
        tables = find_tables(service, [each.id for each in listed if each.id not in in_redis])
        if len(listed) < _PAGE:
            self._resumed = None
        self._archived = listed[-1] if listed else None
        return tables


def follow_account(
    service: Service, reader: Reader, audience: Audience, listener: Listener
) -> Iterator[News | None]:
    """News as it comes, and None for a heartbeat. Raises a Problem if it must end."""
    with listening(service, audience, listener):
        while True:
            listener.clear()
            try:
                with permit_to_read(service, audience):
                    news, has_more = reader.read()
            except StoreUnavailable:
                yield None
                listener.wait(RETRY_SECONDS)
                news, has_more = [], True
            yield from paced(news)
            del news  # Thousands of streams wait at once, and need not each hold a game.
            if listener.stopped:
                return
            while not (has_more or listener.wait(service.settings.heartbeat_seconds)):
                yield None
                has_more = reader.is_due
