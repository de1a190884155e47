"""Taking an open seat with a game's code."""

from muggins_engine import Join, apply

from ..accounts.callers import verified_id
from ..common import Json
from ..common.ids import digest
from ..common.names import fold_name
from ..common.problems import Problem
from ..common.times import now
from ..idempotency import Idempotency, request_digest, secret_behind
from ..idempotency.store import Destination, RequestStore
from ..service import Service
from .commit import Change, change_game
from .limits import count_wrong_code, limited_join
from .reading import repeat_of
from .store.codes import CodeStore
from .store.games import GameStore, Loaded
from .table import Seat, Update, seat_token


def join_game(
    service: Service,
    body: Json,
    player_key: str | None,
    client: str | None,
    idempotency: Idempotency | None,
) -> tuple[Update, str]:
    """The game as the new seat sees it, and its token. Limits count against `client`."""
    code, name = body["code"], body["name"]
    secret, request = secret_behind(idempotency), request_digest(idempotency)
    player_id = verified_id(service, player_key, name, "name")

    def decide(loaded: Loaded) -> Change | Update:
        if repeat := repeat_of(service, loaded, idempotency):
            return repeat
        table = loaded.table
        if table.code != code:
            raise _code_not_found(code)
        if any(seat.name and fold_name(seat.name) == fold_name(name) for seat in table.seats):
            raise Problem("name_taken", "Someone at this table has that name; choose another")
        if request:
            service.store(RequestStore).note(request, Destination(table.id, now()))
        number = table.open_seats[0]
        token = seat_token(secret, table.id, number)
        seat = Seat(name, token_digest=digest(token), player_id=player_id)
        seat = table.taking_part(seat)
        join = Join(table.game.rules.auto._replace(**body.get("auto", {})))
        return Change(table.with_seat(number, seat), number, *apply(table.game, number, join))

    def take_seat() -> Update:
        game_id = service.store(CodeStore).game_id(code)
        table = service.store(GameStore).table(game_id) if game_id else None
        if table and table.code == code:
            with limited_join(service, client, table):
                return change_game(service, table.id, decide, idempotency)
        # A copy of this request, sent at the same time, may just have taken the last seat.
        if repeat := _earlier_join(service, idempotency):
            return repeat
        if table is None:
            count_wrong_code(service, client, code)
        raise _code_not_found(code)

    update = _earlier_join(service, idempotency) or take_seat()
    assert update.viewer is not None
    return update, seat_token(secret, update.table.id, update.viewer)


def _earlier_join(service: Service, idempotency: Idempotency | None) -> Update | None:
    """Found by its `Idempotency-Key`, since the code may have gone to another game by now."""
    request = request_digest(idempotency)
    first = service.store(RequestStore).find(request) if request else None
    loaded = first and service.store(GameStore).load(first.id, request=request)
    return repeat_of(service, loaded, idempotency) if loaded else None


def _code_not_found(code: str) -> Problem:
    detail = f"No game with an open seat has the code {code}; ask the host for it"
    return Problem("code_not_found", detail)
