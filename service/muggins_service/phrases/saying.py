from msgspec.structs import replace

from muggins_engine import announce_phrase

from ..common.problems import Problem
from ..games.access import acting_seat, viewer_of
from ..games.commit import Change, change_game
from ..games.reading import repeat_of
from ..games.store.games import Loaded
from ..games.table import Table, Update
from ..idempotency import Idempotency
from ..people import accounts
from ..people.blocks import blocked_among
from ..people.callers import Caller
from ..ratelimits.limits import Limit
from ..service import Service

MAX_PHRASES = 30
PHRASES_SAID = Limit("phrases", "5 per minute", "from this seat")


def say(
    service: Service,
    game_id: str,
    caller: Caller,
    phrase: str,
    client: str | None,
    idempotency: Idempotency | None,
) -> Update:
    is_counted = False

    def decide(loaded: Loaded) -> Change | Update:
        nonlocal is_counted
        table = loaded.table
        number = acting_seat(table, viewer_of(service, table, caller))
        if repeat := repeat_of(service, loaded, idempotency, number):
            return repeat
        if (seat := table.seats[number]).has_left:
            raise Problem("forbidden", "You have left this game; return to it first")
        if seat.phrases >= MAX_PHRASES:
            raise Problem("limit_reached", f"A seat can say at most {MAX_PHRASES} things in a game")
        if client and not is_counted:
            PHRASES_SAID.spend(service, f"{game_id} {number}")
            is_counted = True
        table = table.with_seat(number, replace(seat, phrases=seat.phrases + 1))
        table = _muted_by_blockers(service, table, number)
        return Change(table, number, *announce_phrase(table.game, number, phrase))

    return change_game(service, game_id, decide, idempotency)


def _muted_by_blockers(service: Service, table: Table, speaker: int) -> Table:
    """A block can be made once both have their seats."""
    for number, seat in enumerate(table.seats):
        if seat.player_id and number != speaker and speaker not in seat.mutes:
            account = accounts.with_id(service, seat.player_id)
            if blocked_among(account, [table.seats[speaker].name or ""]):
                table = table.with_seat(number, replace(seat, mutes=(*seat.mutes, speaker)))
    return table


def mute(service: Service, game_id: str, caller: Caller, *, is_muted: bool) -> Update:
    def decide(loaded: Loaded) -> Change | Update:
        table = loaded.table
        number = acting_seat(table, viewer_of(service, table, caller))
        others = tuple(each for each in range(len(table.seats)) if each != number and is_muted)
        if (seat := table.seats[number]).mutes == others:
            return Update(table, number, [])
        return Change.of(table.with_seat(number, replace(seat, mutes=others)), number)

    return change_game(service, game_id, decide)
