"""Taking an open seat with a game's code."""

from typing import NamedTuple

from muggins_engine import Join, apply

from ..accounts.callers import verified_id
from ..common.ids import digest
from ..common.names import fold_name
from ..common.problems import Problem
from ..common.times import now
from ..idempotency import Idempotency, request_digest, secret_behind
from ..idempotency.store import Destination, RequestStore
from ..ratelimits.limits import Limit
from ..service import Service
from .commit import Change, change_game
from .reading import repeat_of
from .store.codes import CodeStore
from .store.games import GameStore, Loaded
from .table import Seat, Update, seat_token

WRONG_CODES = Limit("wrong codes", "20 per 10 minutes")


class JoinRequest(NamedTuple):
    code: str
    name: str
    switches: dict[str, bool]
    player_key: str | None
    # The address that wrong codes are counted against.
    client: str | None


def join_game(
    service: Service, request: JoinRequest, idempotency: Idempotency | None
) -> tuple[Update, str]:
    """The game as the new seat sees it, and that seat's token."""
    secret = secret_behind(idempotency)
    player_id = verified_id(service, request.player_key, request.name, "name")
    update = _earlier_join(service, idempotency) or _take_seat(
        service, request, player_id, secret, idempotency
    )
    assert update.viewer is not None
    return update, seat_token(secret, update.table.id, update.viewer)


def _earlier_join(service: Service, idempotency: Idempotency | None) -> Update | None:
    """Found by its `Idempotency-Key`, since the code may have gone to another game by now."""
    request = request_digest(idempotency)
    first = service.store(RequestStore).find(request) if request else None
    loaded = first and service.store(GameStore).load(first.id, request=request)
    return repeat_of(service, loaded, idempotency) if loaded else None


def _take_seat(
    service: Service,
    request: JoinRequest,
    player_id: str | None,
    secret: str,
    idempotency: Idempotency | None,
) -> Update:
    def decide(loaded: Loaded) -> Change | Update:
        if repeat := repeat_of(service, loaded, idempotency):
            return repeat
        table = loaded.table
        if table.code != request.code:
            raise _code_not_found(request.code)
        if any(
            seat.name and fold_name(seat.name) == fold_name(request.name) for seat in table.seats
        ):
            raise Problem("name_taken", "Someone at this table has that name; choose another")
        if idempotency:
            destination = Destination(table.id, now())
            service.store(RequestStore).note(request_digest(idempotency), destination)
        number = table.open_seats[0]
        token = seat_token(secret, table.id, number)
        seat = Seat(request.name, token_digest=digest(token), player_id=player_id)
        join = Join(table.game.rules.auto._replace(**request.switches))
        return Change(table.with_seat(number, seat), number, *apply(table.game, number, join))

    game_id = service.store(CodeStore).game_id(request.code)
    if game_id is None or service.store(GameStore).load(game_id) is None:
        # A copy of this request, sent at the same time, may just have taken the last seat.
        if repeat := _earlier_join(service, idempotency):
            return repeat
        WRONG_CODES.spend(service, request.client)
        raise _code_not_found(request.code)
    # A right code is refused too, or the refusals would tell a guesser which is right.
    WRONG_CODES.check(service, request.client)
    return change_game(service, game_id, decide, idempotency)


def _code_not_found(code: str) -> Problem:
    return Problem(
        "code_not_found", f"No game with an open seat has the code {code}; ask the host for it"
    )
