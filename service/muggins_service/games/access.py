"""Which seat a credential opens, and what it may do there. Every route of a game asks here."""

import hmac

from ..common.ids import derived_secret, digest
from ..common.problems import Problem
from ..people import accounts
from ..people.callers import Caller
from ..service import Service
from .attendance import note_shown
from .table import APP, Seat, Table


def seat_token(secret: str, game_id: str, seat: int) -> str:
    return "mgt_" + derived_secret(secret.encode(), f"token:{game_id}:{seat}")


def seat_ticket(table: Table, number: int, holder: Caller) -> str:
    """It ends with the key that asks for it, or that obtained the token which does."""
    seat = table.seats[number]
    epoch = holder.player.key.token_epoch if holder.player else seat.token_epoch
    return _ticket(table.id, seat, epoch)


def _ticket(game_id: str, seat: Seat, epoch: int) -> str:
    purpose = f"ticket:{game_id}" + (f":{epoch}" if epoch != 0 else "")
    return "mgr_" + derived_secret(seat.token_digest or b"", purpose)


def live_epochs(service: Service, seat: Seat, app_id: str | None) -> list[int]:
    """Those under which the seat's token or a ticket is still good."""
    account_id = seat.player_id or seat.named_by or (app_id if seat.is_apps_guest else None)
    if account := account_id and accounts.with_id(service, account_id):
        return [key.token_epoch for key in account.keys]
    # A guest's token outlasts the erasure of whoever named them.
    return [] if account_id and not seat.named_by else [seat.token_epoch]


def opens(service: Service, game_id: str, seat: Seat, app_id: str | None, holder: Caller) -> bool:
    """Whether the seat's token, or this ticket, is still good."""
    epochs = live_epochs(service, seat, app_id)
    if holder.ticket is None:
        return seat.token_epoch in epochs
    return digest(holder.ticket) in (digest(_ticket(game_id, seat, each)) for each in epochs)


def is_held_by(seat: Seat, caller: Caller) -> bool:
    """Whether the token or key is this seat's. The token may have been revoked."""
    if caller.token is not None:
        return hmac.compare_digest(seat.token_digest or b"", digest(caller.token))
    return caller.player is not None and seat.player_id == caller.player.id


def check_not_revoked(service: Service, table: Table, seat: Seat, holder: Caller) -> None:
    if holder.token is not None and not opens(service, table.id, seat, table.app_id, holder):
        raise ended_token()


def ended_token() -> Problem:
    return Problem("unauthorized", "That token has ended with the key that obtained it; use a key")


def is_its_app(table: Table, caller: Caller) -> bool:
    return caller.player is not None and table.app_id == caller.player.id


def viewer_of(service: Service, table: Table, caller: Caller | None) -> int | None:
    """The caller's seat, or APP. None for a spectator, as an account with no part in it is."""
    viewer = None if caller is None else _viewer_of(service, table, caller)
    note_shown(service, table, viewer)
    return viewer


def _viewer_of(service: Service, table: Table, caller: Caller) -> int | None:
    if caller.seat is not None:
        return _guest_seat(table, caller, caller.seat)
    if is_its_app(table, caller):
        return APP
    for number, seat in enumerate(table.seats):
        if caller.ticket is not None and seat.token_digest:
            if opens(service, table.id, seat, table.app_id, caller):
                return number
        elif is_held_by(seat, caller):
            check_not_revoked(service, table, seat, caller)
            return number
    if caller.player is not None:
        return None
    if any(is_held_by(each.seat, caller) for each in table.former):
        detail = "You no longer have a seat in this game; watch it with no credential"
    else:
        detail = "That credential opens no seat here; send the token that you got on taking yours"
    raise Problem("unauthorized", detail)


def participant_of(service: Service, table: Table, caller: Caller) -> int:
    """The caller's seat, or APP. A spectator is refused."""
    viewer = viewer_of(service, table, caller)
    if viewer is None:
        raise _no_seat()
    return viewer


def _no_seat() -> Problem:
    return Problem("forbidden", "You have no seat in this game, so you can only watch it")


def _guest_seat(table: Table, app: Caller, number: int) -> int:
    is_guest = number < len(table.seats) and table.seats[number].is_apps_guest
    if not (is_guest and is_its_app(table, app)):
        detail = f"An app can act only for the names that it seated, and seat {number} has none"
        raise Problem("forbidden", detail)
    return number


def acting_seat(table: Table, viewer: int | None) -> int:
    """The seat for which the viewer may move, or see a hint."""
    if viewer is None:
        raise _no_seat()
    if viewer == APP:
        raise Problem(
            "forbidden", "An app has no seat; name a guest's in X-Seat, or a batch item's seat"
        )
    if table.seats[viewer].is_invited:
        raise Problem("forbidden", "You are only invited to this game; accept or decline first")
    return viewer


def host_of(service: Service, table: Table, caller: Caller, doing: str) -> int:
    """APP or seat 0, if the caller is the host. `doing` ends "Only the host can …"."""
    if is_its_app(table, caller):
        return APP
    if participant_of(service, table, caller) != 0 or table.app or table.tournament_id:
        raise Problem("host_only", f"Only the host can {doing}")
    return 0
