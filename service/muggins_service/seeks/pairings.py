"""The game of two who are paired. Either's request may start it, since an id starts only once."""

import secrets
from contextlib import suppress

from msgspec.structs import replace

from ..common.ids import digest
from ..common.times import now
from ..games import seating
from ..games.access import seat_token
from ..games.attendance import never_came
from ..games.commit import Change, change_game
from ..games.reading import GameNotFound, find_game, read_game
from ..games.start import NewGame, set_table, start_game
from ..games.store.games import GameStore, Loaded
from ..games.table import Seat, Table, Update
from ..idempotency import Idempotency, request_digest, secret_behind
from ..idempotency.store import Destination, RequestStore
from ..people import accounts
from ..people.account import BOT, Player
from ..people.callers import Caller
from ..service import Service
from .matching import Pairing
from .store import SeekStore


def started(service: Service, pairing: Pairing) -> bool:
    """Whether the game is now in play. It is not if it is over, or either has been erased."""
    if loaded := find_game(service, pairing.game_id):
        return not loaded.table.finished_at
    if service.store(GameStore).deleted_by(pairing.game_id) is not None:
        return False
    players = [accounts.with_id(service, each.account_id) for each in pairing.seekers]
    seats = tuple(map(_seat_for, filter(None, players)))
    if len(seats) < len(players):
        return False
    rules, options = pairing.terms
    options = replace(options, public=all(each.is_public for each in pairing.seekers))
    autos = [each.auto for each in pairing.seekers]
    opening = set_table(pairing.game_id, NewGame(rules, seats, autos, options))
    table = replace(opening.table, unseen_by=(0, 1))
    start_game(service, opening._replace(table=table, seat=None), None)
    return True


def _seat_for(player: Player) -> Seat:
    # A seat needs a token before it can have a ticket, so it starts with one that nobody knows.
    seat = Seat(player.name, token_digest=secrets.token_bytes(32), player_id=player.id)
    return replace(seat, is_bot_account=player.kind == BOT, is_visitor=player.is_visitor)


def awaits(service: Service, player: Player, pairing: Pairing) -> bool:
    """False once the player has moved in it, having found it some other way."""
    table = started(service, pairing) and service.store(GameStore).table(pairing.game_id)
    return bool(table and _seat_of(table, player) in table.unseen_by)


def earlier_game(service: Service, sent: Idempotency | None) -> str | None:
    first = sent and service.store(RequestStore).find(request_digest(sent))
    return first.id if first else None


def take(service: Service, player: Player, pairing: Pairing, sent: Idempotency | None) -> bool:
    """End the seek, and note its game for a repeat of the request. False if there is none."""
    if (is_in_play := started(service, pairing)) and sent:
        service.store(RequestStore).note(request_digest(sent), Destination(pairing.game_id, now()))
    service.store(SeekStore).end_pairing(player.id, pairing)
    return is_in_play


def sit_down(
    service: Service, player: Player, game_id: str, sent: Idempotency | None
) -> tuple[Update, str]:
    """The game with all its events, and the seat's token."""
    token = seat_token(secret_behind(sent), game_id, 0)

    def decide(loaded: Loaded) -> Change | Update:
        table, number = loaded.table, _seat_of(loaded.table, player)
        if number is None or table.seats[number].token_digest == digest(token):
            return Update(table, None, [])
        own = {"token_digest": digest(token), "token_epoch": player.key.token_epoch}
        return Change.of(table.with_seat(number, replace(table.seats[number], **own)), number)

    change_game(service, game_id, decide)
    return read_game(service, game_id, Caller(player=player), after=0), token


def call_off(service: Service, player: Player, pairing: Pairing) -> None:
    """For someone who no longer wants it, and hasn't seen it. The other need not wait."""

    def decide(loaded: Loaded) -> Change | Update:
        table, number = loaded.table, _seat_of(loaded.table, player)
        if number is None or table.finished_at or number not in never_came(service, table):
            return Update(table, None, [])
        return seating.call_off(Change.of(table), (number,))

    if started(service, pairing):
        with suppress(GameNotFound):
            change_game(service, pairing.game_id, decide)
    service.store(SeekStore).end_pairing(player.id, pairing)


def _seat_of(table: Table, player: Player) -> int | None:
    return next((n for n, seat in enumerate(table.seats) if seat.player_id == player.id), None)
