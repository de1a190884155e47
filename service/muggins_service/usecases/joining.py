"""Taking an open seat with a game's code."""

from typing import NamedTuple

from muggins_engine import Join, apply

from ..model.credentials import Attempt, digest, seat_token, secret_behind
from ..model.names import name_key
from ..model.problems import Problem
from ..model.table import Seat, Update
from ..model.times import now
from ..store.games import Loaded
from ..store.requests import Destination
from . import throttles
from .changes import Change, change_game
from .players import verified_id
from .repeats import key_digest, repeat_of
from .service import Service


class JoinRequest(NamedTuple):
    code: str
    name: str
    switches: dict[str, bool]
    # A registered player's key, and the address that wrong codes are counted against.
    key: str | None
    client: str | None


def join_game(
    service: Service, request: JoinRequest, attempt: Attempt | None
) -> tuple[Update, str]:
    """The game as the new seat sees it, and that seat's token."""
    secret = secret_behind(attempt)
    player_id = verified_id(service, request.key, request.name, "name")
    update = _earlier_join(service, attempt) or _take_seat(
        service, request, player_id, secret, attempt
    )
    assert update.viewer is not None
    return update, seat_token(secret, update.table.id, update.viewer)


def _earlier_join(service: Service, attempt: Attempt | None) -> Update | None:
    """Found by the request's key, since its code may have gone to another game by now."""
    first = service.store.requests.find(key_digest(attempt)) if attempt else None
    loaded = first and service.store.games.load(first.id, key_digest=key_digest(attempt))
    return repeat_of(service, loaded, attempt) if loaded else None


def _take_seat(
    service: Service,
    request: JoinRequest,
    player_id: str | None,
    secret: str,
    attempt: Attempt | None,
) -> Update:
    def decide(loaded: Loaded) -> Change | Update:
        if repeat := repeat_of(service, loaded, attempt):
            return repeat
        table = loaded.table
        if table.code != request.code:
            raise _code_not_found(request.code)
        if any(seat.name and name_key(seat.name) == name_key(request.name) for seat in table.seats):
            raise Problem("name_taken", "Someone at this table has that name; choose another")
        if attempt:
            service.store.requests.note(key_digest(attempt), Destination(table.id, now()))
        number = table.open_seats[0]
        token = seat_token(secret, table.id, number)
        seat = Seat(request.name, token_digest=digest(token), player_id=player_id)
        join = Join(table.game.rules.auto._replace(**request.switches))
        return Change(table.with_seat(number, seat), number, *apply(table.game, number, join))

    game_id = service.store.codes.game_id(request.code)
    if game_id is None or service.store.games.load(game_id) is None:
        # A twin of this request may have taken the last seat, and freed the code, just now.
        if repeat := _earlier_join(service, attempt):
            return repeat
        throttles.spend(service, throttles.WRONG_CODES, request.client)
        raise _code_not_found(request.code)
    # A right code is refused too, or the refusals would tell a guesser which is right.
    throttles.check(service, throttles.WRONG_CODES, request.client)
    return change_game(service, game_id, decide, attempt)


def _code_not_found(code: str) -> Problem:
    return Problem(
        "code_not_found", f"No game with an open seat has the code {code}; ask the host for it"
    )
