"""What a credential is in a tournament."""

import hmac
from typing import NamedTuple

from ..common.ids import derived_secret, digest
from ..common.problems import Problem
from ..games.access import ended_token, live_epochs
from ..games.table import Seat
from ..people.callers import Caller
from ..service import Service
from .tournament import Tournament


class Role(NamedTuple):
    """A key may be both. One that is neither is a spectator."""

    is_organiser: bool = False
    entrant: int | None = None
    # Anyone in the room can claim a place on boards, so that only reports results.
    only_reports: bool = False


def token_for(secret: str, tournament_id: str, whose: object) -> str:
    return "mgt_" + derived_secret(secret.encode(), f"tournament:{tournament_id}:{whose}")


def role_of(service: Service, tournament: Tournament, caller: Caller | None) -> Role:
    if caller is None:
        return Role()
    # Someone who has left a pair may be in another.
    entrants = sorted(enumerate(tournament.entrants), key=lambda each: each[1].is_withdrawn)
    sitters = [(number, sitter) for number, each in entrants for sitter in each.sitters]
    is_creators = not tournament.has_lost_club
    if player := caller.player:
        entrant = next((n for n, sitter in sitters if sitter.seat.player_id == player.id), None)
        is_creator = is_creators and tournament.organiser_id == player.id
        return Role(is_creator or player.id in tournament.runners, entrant)
    given = digest(caller.token or "")
    if hmac.compare_digest(given, tournament.token_digest):
        own = Seat(player_id=tournament.organiser_id, token_epoch=tournament.token_epoch)
        _check_not_ended(service, tournament, own)
        return Role(is_organiser=is_creators)
    for number, sitter in sitters:
        if hmac.compare_digest(given, sitter.claim_digest or b""):
            return Role(entrant=number, only_reports=True)
        if hmac.compare_digest(given, sitter.seat.token_digest or b""):
            # A member's place on boards is handed to them, and none of their keys obtained it.
            if not (sitter.is_held and sitter.seat.player_id):
                _check_not_ended(service, tournament, sitter.seat)
            return Role(entrant=number)
    detail = "That token is not of this tournament; send the one you got on entering, or none"
    raise Problem("unauthorized", detail)


def check_organiser(service: Service, tournament: Tournament, caller: Caller, doing: str) -> None:
    if not role_of(service, tournament, caller).is_organiser:
        raise Problem("forbidden", f"Only the organiser can {doing}")


def _check_not_ended(service: Service, tournament: Tournament, seat: Seat) -> None:
    if seat.token_epoch not in live_epochs(service, seat, tournament.organiser_id):
        raise ended_token()
