"""The next game is stored first and then announced, so that it is there when it is heard of."""

from contextlib import suppress

from msgspec.structs import replace

from muggins_engine import IllegalMove, announce_rematch, rematch_dealer

from ..accounts.callers import identify
from ..common.ids import derived_id
from ..common.problems import Problem, StoreUnavailable
from ..common.times import now
from ..games.commit import HEAD_START, Change, change_game
from ..games.limits import admit_new_game
from ..games.reading import GameNotFound, load_game, refusal, repeat_of
from ..games.start import NewGame, start_game
from ..games.store.games import GameStore, Loaded
from ..games.table import Seat, Table, Update
from ..idempotency import Idempotency
from ..jobs.store import Job
from ..service import Service

ANNOUNCE = "rematch"
# Every request for a game's rematch counts as a repeat of the first, as if all had this key.
_SAME_REQUEST = Idempotency("\0rematch", b"")


def rematch(
    service: Service,
    game_id: str,
    credential: str,
    client: str | None,
    idempotency: Idempotency | None,
) -> Update:
    loaded = load_game(service, game_id, idempotency)
    table = loaded.table
    if table.seat_of(identify(service, credential)) != 0:
        raise Problem("host_only", "Only the host can start a rematch; wait for its event")
    repeat_of(service, loaded, idempotency, seat=0)  # Refuses a key that was used for a move.

    if table.rematch_id is None:
        wanted, job = _next_game(table), Job(ANNOUNCE, game_id, noted_at=now())
        admit_new_game(service, client, _next_id(table), bool(table.open_seats))
        service.jobs.add(job, now() + HEAD_START)
        update = start_game(service, _next_id(table), wanted, _SAME_REQUEST)
        with suppress(StoreUnavailable):
            _announce(service, game_id)
            service.jobs.drop(job)
        if update:
            return update
    following = load_game(service, _next_id(table), _SAME_REQUEST)
    return repeat_of(service, following, _SAME_REQUEST) or Update(following.table, 0, [])


def announce_if_started(service: Service, job: Job) -> int | None:
    with suppress(GameNotFound):
        if not service.store(GameStore).table(_next_id(load_game(service, job.subject).table)):
            return job.wait_for_write()
        _announce(service, job.subject)
    return None


def _next_id(table: Table) -> str:
    assert table.seats[0].token_digest is not None
    return derived_id(table.seats[0].token_digest, f"rematch:{table.id}")


def _next_game(table: Table) -> NewGame:
    try:
        dealer = rematch_dealer(table.game)
    except IllegalMove as error:
        raise refusal(table, 0, error) from None
    seats = [Seat(each.name, each.bot, each.token_digest, each.player_id) for each in table.seats]
    seats[0] = replace(seats[0], has_accepted=seats[0].player_id is not None)
    # A chosen start proves nothing, so its win is left behind.
    series = (0,) * len(table.series) if table.practice else table.series
    return NewGame(table.game.rules, tuple(seats), table.game.autos, table.options, dealer, series)


def _announce(service: Service, game_id: str) -> None:
    def decide(loaded: Loaded) -> Change | Update:
        table = loaded.table
        if table.rematch_id:
            return Update(table, None, [])
        next_id = _next_id(table)
        return Change(
            replace(table, rematch_id=next_id), None, *announce_rematch(table.game, next_id)
        )

    change_game(service, game_id, decide)
