"""Following one tournament, and finding an account's or a club's."""

from collections.abc import Iterator
from contextlib import suppress

from sqlalchemy import Connection, select, tuple_

from ..clubs.finding import READER, Club
from ..common import Json
from ..common.paging import LAST_PART, Cursor, Page
from ..common.problems import StoreUnavailable
from ..common.times import MINUTE, NEVER, now
from ..database import AnyRow, AnySelect
from ..database.tables import entrant_seats, entrants, tournaments
from ..listening.store import Listener
from ..listening.waiting import RETRY_SECONDS, Audience, listening, permit_to_read
from ..people.account import Player
from ..people.callers import Caller, check_still_valid
from ..people.rows import person_id
from ..service import Service
from .access import Role, role_of
from .loading import TournamentNotFound, load, load_together
from .store import TournamentChannels, channel_of
from .tournament import ENTERING, Tournament

_INVITATIONS_READ_EVERY, _MOST_INVITATIONS = 5 * MINUTE, 200


def follow(
    service: Service,
    tournament_id: str,
    caller: Caller | None,
    client: str | None,
    listener: Listener,
    with_draw: bool,
) -> Iterator[tuple[Tournament, Role] | None]:
    """The tournament as it changes, until its end, and None for a heartbeat."""
    player = caller.player if caller else None
    audience = Audience(channel_of(tournament_id), player, client)
    with listening(service, audience, listener):
        while not listener.stopped:
            listener.clear()
            try:
                with permit_to_read(service, audience):
                    tournament = load_together(service, tournament_id, with_draw=with_draw)
                    role = role_of(service, tournament, caller)
                    if player:
                        check_still_valid(service, player)
            except StoreUnavailable:
                yield None
                listener.wait(RETRY_SECONDS)
                continue
            yield tournament, role
            if tournament.finished_at:
                return
            del tournament
            while not listener.wait(service.settings.heartbeat_seconds):
                with suppress(StoreUnavailable):
                    if player:
                        check_still_valid(service, player)
                yield None


class Invitations:
    """For one stream: the tournaments that invite an account, each given once."""

    def __init__(self, service: Service, player: Player) -> None:
        self._service, self._player = service, player
        self._given, self._mark, self._read_at = set[Cursor](), b"", 0

    @property
    def is_due(self) -> bool:
        """Even with no wake-up, which a worker that dies doesn't send."""
        return now() - self._read_at > _INVITATIONS_READ_EVERY

    def new(self) -> list[Tournament]:
        service, player = self._service, self._player
        mark = service.store(TournamentChannels).latest_invitation(player.id) or self._mark
        if mark == self._mark and not self.is_due:
            return []
        listed = service.database.read(_listed, player, True, None, None, _MOST_INVITATIONS)
        new = [each for each in reversed(listed) if each not in self._given]
        found = _page(service, new, len(new)).items
        self._given, self._mark, self._read_at = set(listed), mark, now()
        return found


def tournaments_of(
    service: Service, player: Player, query: Json, after: Cursor | None
) -> Page[Tournament]:
    wanted = query["invited"], query.get("tag")
    listed = service.database.read(_listed, player, *wanted, after, query["limit"] + 1)
    return _page(service, listed, query["limit"])


def tournaments_in(
    service: Service, club: Club, limit: int, after: Cursor | None
) -> Page[Tournament]:
    """A link only reads, so it is not shown one that it could enter."""
    tournament = tournaments.c
    query = select(tournament.created_at, tournament.id)
    query = query.where(tournament.club == club.league.handle)
    if club.role == READER:
        query = query.where(tournament.status != ENTERING, ~tournament.is_open)
    return _page(service, service.database.read(_latest, [query], after, limit + 1), limit)


def _page(service: Service, listed: list[Cursor], limit: int) -> Page[Tournament]:
    items = []
    for each in listed[:limit]:
        with suppress(TournamentNotFound):
            items.append(load(service, each.id))
    return Page(items, listed[limit - 1] if len(listed) > limit else None)


def _listed(
    db: Connection, player: Player, invited: bool, tag: str | None, after: Cursor | None, most: int
) -> list[Cursor]:
    """The latest first, by when the account created or entered it."""
    own, tournament, seat = person_id(db, player.id), tournaments.c, entrant_seats.c
    has_left = entrants.c.is_withdrawn
    entered = (
        select(seat.entered_at, seat.tournament_id)
        .join_from(entrant_seats, entrants)
        .where(seat.person_id == own)
    )
    run = select(tournament.created_at, tournament.id).where(tournament.organiser_id == own)
    if invited or tag:
        awaiting = entered.where(seat.is_invited, ~has_left)
        return _latest(db, [run.where(tournament.tag == tag) if tag else awaiting], after, most)
    is_anothers = tournament.organiser_id.is_distinct_from(own)
    entered = entered.join_from(entrants, tournaments)
    return _latest(
        db, [entered.where(~(seat.is_invited & has_left), is_anothers), run], after, most
    )


def _latest(
    db: Connection, queries: list[AnySelect], after: Cursor | None, most: int
) -> list[Cursor]:
    """Each query gives a time and an id."""
    found: list[AnyRow] = []
    for query in queries:
        order = query.selected_columns
        query = query.where(tuple_(*order) < (after[1:] if after else (NEVER, "")))
        found += db.execute(query.order_by(*(each.desc() for each in order)).limit(most)).all()
    return sorted((Cursor(LAST_PART, *row) for row in found), reverse=True)[:most]
