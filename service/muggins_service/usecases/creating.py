"""Starting a game."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from muggins_engine import Auto, InvalidSetup, Rules, Setup, commitment, new_game
from muggins_strategy.bots import BOT_AUTO

from ..model.codes import new_code
from ..model.credentials import Attempt, digest, new_game_id, new_seed, seat_token, secret_behind
from ..model.names import name_key
from ..model.problems import Problem
from ..model.table import Options, Seat, Table, Update, Webhook
from ..model.times import SECOND, now
from ..model.webhooks import is_allowed
from ..store.requests import Destination
from .changes import Change, commit
from .players import verified_id
from .repeats import key_digest, key_reused, repeat_of
from .service import GameNotFound, Service

_CODE_TRIES = 40


class SeatRequest(NamedTuple):
    name: str | None
    bot: str | None
    switches: dict[str, bool]


class GameRequest(NamedTuple):
    rules: Rules
    seats: Sequence[SeatRequest]
    options: Options
    setup: Setup | None = None
    seed: str | None = None


def create_game(
    service: Service, request: GameRequest, key: str | None, attempt: Attempt | None
) -> tuple[Update, list[str | None]]:
    """The new game as its host sees it, and a token for each named seat.

    With a registered player's `key`, seat 0 is that player's.
    """
    if request.options.webhook:
        _check_webhook(request.options.webhook, service.settings.webhook_hosts)
    game_id, secret = new_game_id(), secret_behind(attempt)
    change = _first_change(request, game_id)
    host = change.table.seats[0]
    player_id = verified_id(service, key, host.name or "", "seats.0.name")
    table = change.table.with_seat(0, replace(host, player_id=player_id))
    if attempt:
        game_id = _remembered_id(service, game_id, attempt)
    tokens = [
        seat_token(secret, game_id, number) if seat.name else None
        for number, seat in enumerate(request.seats)
    ]
    seats = tuple(
        replace(seat, token_digest=digest(token)) if token else seat
        for seat, token in zip(table.seats, tokens, strict=True)
    )
    change = change._replace(table=replace(table, id=game_id, seats=seats))

    update = open_table(service, change, attempt)
    if update is None:
        loaded = service.load(game_id, key_digest=key_digest(attempt))
        update = repeat_of(service, loaded, attempt)
        if update is None:
            raise key_reused()
    return update, tokens


def open_table(service: Service, change: Change, attempt: Attempt | None) -> Update | None:
    """Store a new game, with a code if it has open seats. None if its id is in use already."""
    if not change.table.open_seats:
        return commit(service, change, attempt)
    code = _take_code(service, change.table.id)
    update = commit(service, change._replace(table=replace(change.table, code=code)), attempt)
    if update is None:
        service.store.codes.release(code, change.table.id)
    return update


def _check_webhook(webhook: Webhook, hosts: tuple[str, ...]) -> None:
    if not is_allowed(webhook.url, hosts):
        fault = "this host is not allowed" if hosts else "webhooks are off on this service"
        advice = "its operator lists hosts in MUGGINS_WEBHOOK_HOSTS"
        raise Problem.invalid(("webhook.url", f"{fault}; {advice}"))


def _first_change(request: GameRequest, game_id: str) -> Change:
    seats = _name_seats(request.seats)
    seed = new_seed() if request.seed is None else request.seed
    try:
        game, events = new_game(
            request.rules,
            seed=seed,
            players=len(seats),
            autos=[_auto(request.rules, seat) for seat in request.seats],
            open_seats=[number for number, seat in enumerate(seats) if seat.name is None],
            setup=request.setup,
        )
    except InvalidSetup as error:
        raise Problem.invalid((f"setup.{error.field}", error.message)) from None
    table = Table(
        game_id,
        game,
        seats,
        request.options,
        seed,
        created_at=now(),
        practice=request.setup is not None,
        starting_scores=(request.setup and request.setup.scores) or (),
        # A seed that someone chose could be guessed from its hash.
        commitment=commitment(seed) if request.seed is None else None,
    )
    return Change(table, 0, game, events)


def _auto(rules: Rules, seat: SeatRequest) -> Auto:
    return BOT_AUTO if seat.bot else rules.auto._replace(**seat.switches)


def _name_seats(requests: Sequence[SeatRequest]) -> tuple[Seat, ...]:
    if requests[0].name is None:
        raise Problem.invalid(("seats.0", "seat 0 is the host, and needs a name"))
    taken = set()
    for number, request in enumerate(requests):
        if request.name is not None:
            if name_key(request.name) in taken:
                raise Problem.invalid((f"seats.{number}.name", "another seat has this name"))
            taken.add(name_key(request.name))

    def name_for(bot: str) -> str:
        names = (bot.title() + (f" {number}" if number > 1 else "") for number in count(1))
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(name_key(name))
        return name

    return tuple(Seat(name_for(bot) if bot else name, bot) for name, bot, _ in requests)


def _remembered_id(service: Service, fresh_id: str, attempt: Attempt) -> str:
    """The id that this request's first try chose, whether or not it lived to create the game."""
    requests, settings = service.store.requests, service.settings
    first = requests.note_first(key_digest(attempt), Destination(fresh_id, now()))
    shortest_life = SECOND * min(
        settings.keep_unfilled_seconds,
        settings.keep_idle_seconds,
        settings.keep_finished_seconds,
        settings.keep_unrecorded_seconds,
    )
    # From that age a missing game may have come and gone, and must not come back.
    if now() - first.noted_at >= shortest_life and not service.store.games.load(first.id):
        raise GameNotFound
    return first.id


def _take_code(service: Service, game_id: str) -> str:
    lifetime = service.settings.keep_unfilled_seconds * SECOND
    for _ in range(_CODE_TRIES):
        code = new_code()
        if service.store.codes.take(code, game_id, lifetime):
            return code
    raise Problem.unavailable("Nearly every join code is in use")
