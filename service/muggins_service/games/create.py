"""A request for a new game: checking it, and settling who sits where."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct, convert
from msgspec.structs import replace

from muggins_engine import InvalidSetup, Rules, Setup, new_game
from muggins_strategy.bots import BOT_AUTO

from ..accounts.callers import verified_id
from ..common import Json
from ..common.ids import digest, new_id
from ..common.names import fold_name
from ..common.problems import Problem
from ..common.times import SECOND, now
from ..idempotency import Idempotency, key_reused, request_digest, secret_behind
from ..idempotency.store import Destination, RequestStore
from ..service import Service
from .limits import admit_new_game
from .options import Options
from .reading import GameNotFound, load_game, repeat_of
from .start import NewGame, start_game
from .store.games import GameStore
from .table import Seat, Update, seat_token


class SeatRequest(Struct):
    name: str | None = None
    bot: str | None = None
    auto: dict[str, bool] = {}


def create_game(
    service: Service,
    rules: Rules,
    body: Json,
    player_key: str | None,
    client: str | None,
    idempotency: Idempotency | None,
) -> tuple[Update, list[str | None]]:
    """The new game as its host sees it, and a token for each named seat.

    With a `player_key`, seat 0 is that registered player's. Limits count against `client`.
    """
    asked, options = convert(body["seats"], list[SeatRequest]), convert(body, Options)
    for observer in service.observers:
        observer.check_options(service, options)
    game_id, secret, seats = new_id(), secret_behind(idempotency), _name_seats(asked)
    setup = _checked_setup(body["setup"], rules, len(seats)) if "setup" in body else None
    host_id = verified_id(service, player_key, seats[0].name or "", "seats.0.name")
    seats[0] = replace(seats[0], player_id=host_id)
    request = request_digest(idempotency)
    if client and not (request and service.store(RequestStore).find(request)):
        admit_new_game(service, client, game_id, any(seat.name is None for seat in seats))
    if idempotency:
        game_id = _remembered_id(service, game_id, idempotency)
    tokens = [seat_token(secret, game_id, n) if each.name else None for n, each in enumerate(asked)]
    for number, token in enumerate(tokens):
        seats[number] = replace(seats[number], token_digest=digest(token) if token else None)
    autos = [BOT_AUTO if seat.bot else rules.auto._replace(**seat.auto) for seat in asked]
    seed = body.get("setup", {}).get("seed")
    wanted = NewGame(rules, tuple(seats), autos, options, setup=setup, seed=seed)
    update = start_game(service, game_id, wanted, idempotency)
    update = update or repeat_of(service, load_game(service, game_id, idempotency), idempotency)
    if update is None:
        raise key_reused()
    return update, tokens


def _checked_setup(asked: Json, rules: Rules, players: int) -> Setup:
    """It is checked by trying it, before anything is written."""
    setup = convert(asked, Setup)
    try:
        new_game(rules, seed="", players=players, setup=setup)
    except InvalidSetup as error:
        raise Problem.invalid((f"setup.{error.field}", error.message)) from None
    return setup


def _name_seats(requests: Sequence[SeatRequest]) -> list[Seat]:
    if requests[0].name is None:
        raise Problem.invalid(("seats.0", "seat 0 is the host, and needs a name"))
    taken = set()
    for number, request in enumerate(requests):
        if request.name is not None:
            if fold_name(request.name) in taken:
                raise Problem.invalid((f"seats.{number}.name", "another seat has this name"))
            taken.add(fold_name(request.name))

    def name_for(bot: str) -> str:
        names = (bot.title() + (f" {number}" if number > 1 else "") for number in count(1))
        name = next(name for name in names if fold_name(name) not in taken)
        taken.add(fold_name(name))
        return name

    return [Seat(name_for(each.bot) if each.bot else each.name, each.bot) for each in requests]


def _remembered_id(service: Service, fresh_id: str, idempotency: Idempotency) -> str:
    """The id that this request's first try chose, whether or not it lived to create the game."""
    requests, settings = service.store(RequestStore), service.settings
    first = requests.note_first(request_digest(idempotency), Destination(fresh_id, now()))
    shortest_life = SECOND * min(
        settings.keep_unfilled_seconds,
        settings.keep_idle_seconds,
        settings.keep_finished_seconds,
        settings.keep_unrecorded_seconds,
    )
    # By that age the game may have been created and have expired. It must not be created again.
    if now() - first.noted_at >= shortest_life and not service.store(GameStore).table(first.id):
        raise GameNotFound
    return first.id
