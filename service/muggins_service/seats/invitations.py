"""An invited player's answer."""

from msgspec.structs import replace

from muggins_engine import IllegalMove

from ..common.problems import Problem
from ..games import seating
from ..games.access import participant_of, seat_token
from ..games.commit import Change, change_game
from ..games.observers import has_caught_up
from ..games.reading import refusal, repeat_of
from ..games.store.games import Loaded
from ..games.table import APP, Table, Update
from ..idempotency import Idempotency, secret_behind
from ..people import accounts
from ..people.callers import Caller
from ..service import Service
from .repeats import repeat_of_departure


def accept(
    service: Service,
    game_id: str,
    caller: Caller,
    switches: dict[str, bool],
    idempotency: Idempotency | None,
) -> tuple[Update, str]:
    """The game as the seat sees it, and its token."""
    secret = secret_behind(idempotency)

    def token(number: int) -> str:
        return caller.token or seat_token(secret, game_id, number)

    def decide(loaded: Loaded) -> Change | Update | None:
        table = loaded.table
        number = _own_seat(service, table, caller)
        if repeat := repeat_of(service, loaded, idempotency, number):
            return repeat
        if has_caught_up(service, loaded):
            return None
        _check_invited(table, number)
        seat = replace(table.seats[number], is_invited=False)
        assert seat.player_id is not None
        player = caller.player or accounts.with_id(service, seat.player_id)
        seating.company_of(service, table, number).check_admits(seat.name or "", player)
        if caller.player:
            fresh = seating.players_seat(caller.player, caller.player.name, token(number))
            seat = replace(fresh, mutes=seat.mutes, phrases=seat.phrases)
        return seating.sit_person(Change.of(table, number), number, seat, switches)

    update = change_game(service, game_id, decide, idempotency)
    assert update.viewer is not None
    return update, token(update.viewer)


def decline(
    service: Service,
    game_id: str,
    caller: Caller,
    reason: str | None,
    idempotency: Idempotency | None,
) -> Update:
    def decide(loaded: Loaded) -> Change | Update | None:
        if repeat := repeat_of_departure(service, loaded, caller, idempotency):
            return repeat
        number = _own_seat(service, loaded.table, caller)
        repeat_of(service, loaded, idempotency, number)  # Refuses a key that was used to accept.
        if has_caught_up(service, loaded):
            return None
        _check_invited(loaded.table, number)
        return seating.decline(Change.of(loaded.table, number), number, reason)

    return change_game(service, game_id, decide, idempotency)


def _own_seat(service: Service, table: Table, caller: Caller) -> int:
    number = participant_of(service, table, caller)
    if number == APP or table.seats[number].player_id is None:
        raise Problem("forbidden", "Only the invited player can answer an invitation")
    return number


def _check_invited(table: Table, number: int) -> None:
    if table.finished_at:
        raise refusal(table, number, IllegalMove("game_finished", "The game is over or called off"))
    if not table.seats[number].is_invited:
        error = IllegalMove("wrong_phase", "You have this seat already; to give it up, leave")
        raise refusal(table, number, error)
