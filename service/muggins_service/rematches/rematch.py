"""A rematch takes three commits, and a job finishes them if the worker dies on the way.

The first closes the old game to leavers, so that it says for good who plays. The second stores the
next game. The third announces it, so that it is there when it is heard of.
"""

from contextlib import suppress

from msgspec.structs import replace

from muggins_engine import IllegalMove, announce_rematch, rematch_dealer

from ..common.ids import derived_id
from ..common.problems import Problem, StoreUnavailable
from ..common.times import now
from ..games.access import host_of
from ..games.clubs import check_club_takes_rematch
from ..games.commit import Change, change_game
from ..games.limits import admit_new_game
from ..games.reading import GameNotFound, load_game, refusal, repeat_of
from ..games.seating import company_of, is_welcome
from ..games.series import series_after
from ..games.start import NewGame, set_table, start_game
from ..games.store.games import Loaded
from ..games.table import Seat, Table, Update
from ..idempotency import Idempotency
from ..jobs.store import HEAD_START, Job
from ..people.callers import Caller
from ..service import Service

FINISH = "rematch"
# Every request for a game's rematch counts as a repeat of the first, as if all had this key.
_SAME_REQUEST = Idempotency("\0rematch", b"")


def rematch(
    service: Service,
    game_id: str,
    caller: Caller,
    client: str | None,
    idempotency: Idempotency | None,
) -> Update:
    loaded = load_game(service, game_id, idempotency)
    table = loaded.table
    check_has_rematch(table)
    host = host_of(service, table, caller, "start a rematch; wait for its event")
    repeat_of(service, loaded, idempotency, host)  # Refuses a key that was used for a move.
    if table.rematch_id is None:
        check_club_takes_rematch(service, table)
        admit_new_game(service, client, _next_game(service, table).table)
        job = Job(FINISH, game_id, noted_at=now())
        service.jobs.add(job, now() + HEAD_START)
        table = change_game(service, game_id, _close_to_leavers).table
        update = _start(service, table)
        with suppress(StoreUnavailable):
            _announce(service, game_id, _next_id(table))
            service.jobs.drop(job)
        if update:
            return update
    try:
        following = load_game(service, _next_id(table), _SAME_REQUEST)
    except GameNotFound:
        detail = "This game's rematch has been deleted or has expired; start a new game"
        raise Problem("game_not_found", detail) from None
    viewer = following.table.still_seated(host, since=0)
    return repeat_of(service, following, _SAME_REQUEST) or Update(following.table, viewer, [])


def check_has_rematch(table: Table) -> None:
    if table.tournament_id:
        detail = "A tournament's game has no rematch; ask the tournament what is next"
        raise Problem("forbidden", detail)


def finish_rematch(service: Service, job: Job) -> int | None:
    with suppress(GameNotFound):
        table = load_game(service, job.subject).table
        if not table.is_rematching:
            return job.wait_for_write()
        if table.rematch_id is None:
            _start(service, table)
            _announce(service, table.id, _next_id(table))
    return None


def _close_to_leavers(loaded: Loaded) -> Change | Update:
    table = loaded.table
    if table.is_rematching or table.rematch_id:
        return Update(table, None, [])
    if table.app is None and table.seats[0].has_left:
        raise Problem("forbidden", "You have left this game; start a new one")
    return Change.of(replace(table, is_rematching=True))


def _start(service: Service, table: Table) -> Update | None:
    return start_game(service, _next_game(service, table), _SAME_REQUEST)


def _next_id(table: Table) -> str:
    # It needs no secret: whoever knows this game's id will be told the next.
    return table.rematch_id or derived_id(table.seed.encode(), f"rematch:{table.id}")


def _next_game(service: Service, table: Table) -> Change:
    try:
        dealer = rematch_dealer(table.game)
    except IllegalMove as error:
        raise refusal(table, 0, error) from None
    wanted = NewGame(
        table.game.rules,
        tuple(_next_seat(service, table, number) for number in range(len(table.seats))),
        table.game.autos,
        table.options,
        table.app,
        # Or a host would ask for one only when it was their deal.
        None if table.options.rated else dealer,
        table.id,
        series_after(table),
    )
    return set_table(_next_id(table), wanted)


def _next_seat(service: Service, table: Table, number: int) -> Seat:
    last = table.seats[number]
    replaced = table.replaced_in(number)
    # A house bot that the game's app put there stays.
    if last.has_left or (replaced and replaced.in_play != "removed"):
        return Seat()
    is_host = number == 0 and table.app is None
    seat = replace(
        last,
        has_discarded=False,
        changes=0,
        phrases=0,
        has_accepted=is_host or last.offers_rematch,
        offers_rematch=False,
        # An app speaks for its own guests.
        is_unasked=not (last.bot or last.is_registered or last.is_apps_guest),
    )
    if is_host or last.bot:
        return seat
    if last.is_visitor:
        return seat if is_welcome(service, table, number) else Seat()
    if last.player_id is None:
        is_blocked = not company_of(service, table, number).admits(last.name or "", None)
        return Seat() if is_blocked else seat
    # Nobody is put into game after game that they take no part in.
    took_part = last.has_accepted or last.has_discarded or last.offers_rematch
    was_absent = table.is_rematch and not took_part
    must_ask = table.options.rated or last.is_invited or was_absent
    must_ask = must_ask or not is_welcome(service, table, number)
    # The token is kept, so that a client which has no key can still follow and answer.
    return replace(seat, is_invited=must_ask)


def _announce(service: Service, game_id: str, next_id: str) -> None:
    def decide(loaded: Loaded) -> Change | Update:
        table = loaded.table
        if table.rematch_id:
            return Update(table, None, [])
        return Change(
            replace(table, rematch_id=next_id), None, *announce_rematch(table.game, next_id)
        )

    with suppress(GameNotFound):
        change_game(service, game_id, decide)
