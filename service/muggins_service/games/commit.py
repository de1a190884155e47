"""The one path by which a game changes: load it, decide, let the bots reply, and commit."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from prometheus_client import Counter

from muggins_engine import Event, Game, Phase

from ..common.problems import Problem, StoreUnavailable
from ..common.times import SECOND, now
from ..idempotency import Idempotency, request_digest
from ..jobs.store import HEAD_START, Job
from ..listening.store import Subscriptions
from ..service import Service
from .archive import FINISH, archive_of, is_for_archive
from .attendance import count_absences, with_unseen
from .lifetime import expires_at, redis_lifetime, stay_in_redis, upkeep_due, upkeep_job
from .observers import NOTIFY, GameObserver, after_commit, is_new_decision
from .outcome import should_count
from .reading import load_game
from .replies import with_replies
from .series import is_in_series, with_carried_series
from .store import Escort
from .store.codes import EXPIRED, FINISHED, FULL, CodeStore
from .store.games import GameStore, Loaded, game_keys
from .table import Deadline, Logged, Receipt, Table, Update

# Each lost race means that another request got through, so this is only reached under a flood.
MAX_RACES = 50

_STARTED = Counter("muggins_games_started", "Games created, rematches included.")
_FINISHED = Counter("muggins_games_finished", "Games ended.", ["reason"])


class Change(NamedTuple):
    """What a request does to a table, before any bot has replied."""

    # Its `game` is still the position before the change.
    table: Table
    # Or APP. None for what the service does by itself.
    seat: int | None
    game: Game
    events: tuple[Event, ...]

    @classmethod
    def of(cls, table: Table, seat: int | None = None) -> "Change":
        """One that has made no event yet."""
        return cls(table, seat, table.game, ())


def change_game(
    service: Service,
    game_id: str,
    decide: Callable[[Loaded], Change | Update | None],
    idempotency: Idempotency | None = None,
) -> Update:
    """Commit what `decide` makes of the game, asking it again if another commit comes first.

    `decide` returns an Update instead when there is nothing to write, or None to be asked again.
    """
    for _ in range(MAX_RACES):
        loaded = load_game(service, game_id, idempotency)
        decided = decide(loaded)
        if isinstance(decided, Update):
            return decided
        if decided and (update := commit(service, decided, idempotency, loaded)):
            return update
    raise Problem.unavailable("Too many requests are changing this game at once")


def commit(
    service: Service,
    change: Change,
    idempotency: Idempotency | None,
    loaded: Loaded | None = None,
) -> Update | None:
    """Let the bots reply, note the jobs, write, and notify. None if another commit came first.

    `loaded` is what the change was decided from, unless the game is new.
    """
    receipts = loaded.receipts if loaded else ()
    game, events = with_replies(service, change.table, change.game, change.events)
    before, moment = loaded.table if loaded else change.table, now()
    table = with_unseen(before, _next_revision(service, change.table, game, moment), change.seat)
    if before.revision == 0 or before.is_joining:
        for observer in service.parts(GameObserver):
            table = observer.seated(service, table)
    logged = [Logged(moment, event) for event in events]
    if idempotency:
        assert change.seat is not None
        seqs = game.seq - len(events), game.seq
        receipts += (Receipt(change.seat, idempotency.fingerprint, *seqs),)

    messages, affected, escorting, escort = [], [], [], Escort([], [], [])
    for observer in service.parts(GameObserver) if _may_be_observed(before, table) else ():
        table, news_for_others = observer.messages(service, before, table, moment)
        for kind, message in news_for_others:
            service.jobs.add(Job(kind, table.id, message.id, table.revision, moment), moment)
            messages.append(message)
        if not observer.watches(table):
            continue
        lacks_its_escort = observer.needs_escort and not service.takes_escorts
        if lacks_its_escort or observer.is_affected(before, table):
            affected.append(observer)
        elif observer.needs_escort:
            observer.escort(table, escort)
            escorting.append(observer)
    has_ended = table.finished_at and not before.finished_at
    if notice := affected and Job(NOTIFY, table.id, "", table.revision, moment):
        service.jobs.add(notice, moment + HEAD_START)
    if ending := is_for_archive(service, table) and Job(
        FINISH, table.id, "", table.revision, moment
    ):
        service.jobs.add(ending, moment + HEAD_START)
    if has_ended or before.revision == 0 or before.is_joining:
        service.jobs.add(upkeep_job(table.id), upkeep_due(service, table))
    if loaded and loaded.archived:
        _bring_back(service, loaded)

    request, listeners, news = request_digest(idempotency), service.store(Subscriptions), None
    try:
        written = table, loaded, logged, request, receipts, messages, listeners.own_mark
        if not service.store(GameStore).commit(*written, redis_lifetime(service, table), escort):
            return None
        news = Update(table, None, logged)
    finally:
        # With no news if the reply was lost, since the write may have happened all the same.
        if logged:
            listeners.tell(game_keys(table.id).game, news)
    if before.revision == 0:
        _STARTED.inc()
    if game.result and has_ended:
        _FINISHED.labels(game.result.reason).inc()

    # The change is stored, so the request succeeds even if a store now fails. A job is then left
    # for a worker, and a code that isn't released opens nothing, and expires.
    with suppress(StoreUnavailable):
        for observer in escorting:
            observer.escorted(service, table, escort)
        if notice:
            for observer in affected:
                observer.sync(service, table)
            service.jobs.drop(notice)
        if before.code and not table.code:
            service.store(CodeStore).close(before.code, table.id, closed_status(table))
        if has_ended:
            count_absences(service, before, table)
    if ending:
        with suppress(StoreUnavailable):
            finish(service, table)
            service.jobs.drop(ending)
    # Whoever has just given up a seat must not see the cards of its next holder.
    viewer = table.still_seated(change.seat, before.game.seq) if table.former else change.seat
    return Update(table, viewer, logged)


def finish(service: Service, table: Table) -> None:
    """Have the archive keep a game that has ended, with its result. It is safe to repeat."""
    if is_for_archive(service, table) and (whole := service.store(GameStore).whole(table.id)):
        archive_of(service).keep(service, whole)


def finish_if_committed(service: Service, job: Job) -> int | None:
    return after_commit(service, job, partial(finish, service))


def _bring_back(service: Service, loaded: Loaded) -> None:
    """A game is changed only in Redis, so one from the archive is put there first."""
    # With a detail of its own, so that the job which has just removed the game can't drop it.
    job = upkeep_job(loaded.table.id)._replace(detail=str(loaded.table.revision))
    service.jobs.add(job, now() + stay_in_redis(service.settings))
    service.store(GameStore).restore(loaded, redis_lifetime(service, loaded.table))


def _may_be_observed(before: Table, after: Table) -> bool:
    """A move in mid-game between guests, with no clock or webhook, concerns no feature.

    That is most commits, and asking every observer would add to the cost of each.
    """
    is_milestone = before.revision == 0 or before.is_joining or after.finished_at
    options = after.options
    return bool(is_milestone or options.clock or options.webhook or after.account_ids)


def closed_status(table: Table) -> str:
    """What is said of the game's code once it opens no seat."""
    if (result := table.game.result) is None:
        return FULL
    return EXPIRED if result.winner is None else FINISHED


def _next_revision(service: Service, before: Table, game: Game, moment: int) -> Table:
    deadline, clock = before.deadline, before.options.clock
    if clock and is_new_decision(before, game):
        deadline = Deadline(moment + clock.seconds * SECOND, moment) if game.waiting_on else None

    finished_at = (before.finished_at or moment) if game.result else None
    table = replace(
        before,
        game=game,
        revision=before.revision + 1,
        code=before.code if game.phase is Phase.JOINING else None,
        deadline=deadline,
        finished_at=finished_at,
    )
    if before.options.away_seconds and is_new_decision(before, game):
        table = replace(table, waiting_since=moment)
    table = with_carried_series(table)
    if finished_at and not before.finished_at:
        is_outside = not is_in_series(table)
        is_counted = service.has_database and should_count(table)
        table = replace(table, is_counted=is_counted, is_outside_series=is_outside)
    return replace(table, expires_at=expires_at(service, table, moment))
