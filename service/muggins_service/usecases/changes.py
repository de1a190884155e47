"""The one path by which a game changes: load, apply, let the bots move, commit."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from muggins_engine import Event, Game, Phase, apply, view
from muggins_strategy.bots import BOTS

from .. import metrics
from ..model.credentials import Attempt
from ..model.problems import Problem
from ..model.table import Deadline, Logged, Receipt, Table, Update
from ..model.times import SECOND, now
from ..model.webhooks import message_about
from ..settings import Settings
from ..store.agenda import Chore, Task
from ..store.connection import StoreUnavailable
from ..store.games import Loaded
from .follow_ups import follow_up, needs_follow_up
from .repeats import key_digest
from .service import Service

# Each lost race means that another request got through, so this is only reached under a flood.
_MAX_RACES = 50
# How long a request has to follow up its own commit before any worker may.
FOLLOW_UP_DELAY = 2 * SECOND


class Change(NamedTuple):
    """What a request does to a table, before any bot has replied."""

    # Its `game` is still the position before the change.
    table: Table
    # None for what the service does by itself.
    seat: int | None
    game: Game
    events: tuple[Event, ...]


Decide = Callable[[Loaded], Change | Update]


def change_game(
    service: Service,
    game_id: str,
    decide: Decide,
    attempt: Attempt | None = None,
    *,
    try_recalled: bool = False,
) -> Update:
    """Commit what `decide` makes of the game, asking it again if another commit comes first.

    `decide` returns an Update instead when there is nothing to write. With `try_recalled` it is
    first asked about the game as this worker last left it, which saves a round trip. That may be
    out of date, so `decide` must do nothing but answer, and only a commit is believed.
    """
    if try_recalled and (recalled := service.store.games.recall(game_id)):
        decided = _unless_refused(decide, recalled)
        if isinstance(decided, Change) and (update := commit(service, decided, attempt, recalled)):
            return update
    for _ in range(_MAX_RACES):
        loaded = service.load(game_id, key_digest=key_digest(attempt))
        decided = decide(loaded)
        if isinstance(decided, Update):
            return decided
        if update := commit(service, decided, attempt, loaded):
            return update
    raise Problem.unavailable("Too many requests are changing this game at once")


def _unless_refused(decide: Decide, loaded: Loaded) -> Change | Update | None:
    try:
        return decide(loaded)
    except Problem:
        return None


def commit(
    service: Service, change: Change, attempt: Attempt | None, basis: Loaded | None = None
) -> Update | None:
    """Let the bots reply and store it all at once. None if another commit came first.

    `basis` is what the change was decided from. A new game has none.
    """
    receipts, assumed = (basis.receipts, basis.assumed) if basis else ((), b"")
    store, before = service.store, change.table
    game, events = _let_bots_move(change)
    moment = now()
    is_news = before.revision == 0 or game.decision_seq != before.game.decision_seq
    table = _next_revision(before, game, moment, is_news, service.settings)
    logged = [Logged(moment, event) for event in events]
    if attempt:
        assert change.seat is not None
        receipts += (Receipt(change.seat, attempt.fingerprint, game.seq - len(events), game.seq),)

    message = chore = None
    if is_news and table.options.webhook and game.phase is not Phase.JOINING:
        message = message_about(table, moment)
        store.agenda.add(Chore(Task.WEBHOOK, table.id, message.id, table.revision, moment), moment)
    if needs_follow_up(before, table):
        chore = Chore(Task.FOLLOW_UP, table.id, "", table.revision, moment)
        store.agenda.add(chore, moment + FOLLOW_UP_DELAY)

    if not store.games.commit(table, logged, key_digest(attempt), receipts, message, assumed):
        return None

    if before.revision == 0:
        metrics.GAMES_STARTED.inc()
    if game.result and not before.finished_at:
        metrics.GAMES_FINISHED.labels(game.result.reason).inc()

    # The change is made, so it must be answered. The chore stays if its follow-up fails, and a
    # code left behind opens nothing, and expires.
    with suppress(StoreUnavailable):
        if chore:
            follow_up(service, table)
            store.agenda.drop(chore)
        if before.code and not table.code:
            store.codes.release(before.code, table.id)
    return Update(table, change.seat, logged)


def _let_bots_move(change: Change) -> tuple[Game, list[Event]]:
    table, _, game, events = change
    log = list(events)
    while True:
        for seat in game.waiting_on:
            if bot := table.seats[seat].bot:
                game, events = apply(game, seat, BOTS[bot].choose(view(game, seat), table.seed))
                log += events
                break
        else:
            return game, log


def _next_revision(
    before: Table, game: Game, moment: int, is_news: bool, settings: Settings
) -> Table:
    """`is_news` when a decision has opened or the game has ended."""
    deadline, clock = before.deadline, before.options.clock
    if clock and is_news:
        deadline = Deadline(moment + clock.seconds * SECOND, moment) if game.waiting_on else None

    finished_at = (before.finished_at or moment) if game.result else None
    if game.phase is Phase.JOINING:
        kept_from, seconds = before.created_at, settings.keep_unfilled_seconds
    elif finished_at is None:
        kept_from, seconds = deadline.due if deadline else moment, settings.keep_idle_seconds
    elif before.recorded:
        kept_from, seconds = finished_at, settings.keep_finished_seconds
    else:
        kept_from, seconds = finished_at, settings.keep_unrecorded_seconds

    return replace(
        before,
        game=game,
        revision=before.revision + 1,
        code=before.code if game.phase is Phase.JOINING else None,
        deadline=deadline,
        finished_at=finished_at,
        expires_at=kept_from + seconds * SECOND,
    )
