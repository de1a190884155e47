"""Entering a tournament, by its code or by invitation."""

from msgspec.structs import replace

from ..common import Json
from ..common.ids import digest
from ..common.names import fold_name
from ..common.problems import Problem
from ..games import seating
from ..games.store.codes import FINISHED, FULL, TOURNAMENT, CodeStore
from ..idempotency import Idempotency, key_reused, secret_behind
from ..people.account import Player
from ..people.callers import Caller, check_own_name
from ..people.owners import Requester
from ..ratelimits.limits import Limit
from ..service import Service
from .access import role_of, token_for
from .admitting import Entry, admit, check_takes_entries, number_for, too_late
from .listing import check_partner, company_in, sitter_in
from .loading import TournamentNotFound, load
from .tournament import ENTERED, ENTERING, INVITED, Entrant, Sitter, Tournament

# Enough for a whole field on one network.
ENTRIES = Limit("entries to tournaments", "600 per 10 minutes")
# A large club's room, on one network.
MOST_FROM_ONE_ADDRESS = 64


def join(
    service: Service,
    tournament_id: str,
    body: Json,
    by: Requester,
    idempotency: Idempotency | None,
) -> str:
    """Gives the new entrant's token."""
    secret, name = secret_behind(idempotency), body["name"]
    token = token_for(secret, tournament_id, "entry")
    if account := None if by.app_id else by.player:
        check_own_name(account, name, "name")
        seating.check_no_ref(body, "ref")
    ENTRIES.spend(service, by.client)

    def sitter(tournament: Tournament, asked: Json, token: str, own: Player | None) -> Sitter:
        terms = tournament.terms
        if own:
            seat = seating.players_seat(own, name, token)
        else:
            seat = seating.joining_guests_seat(
                service, asked, token, by, terms.options, tournament.app
            )
        return sitter_in(seat, terms, asked, "name")

    def decide(tournament: Tournament) -> Entry | None:
        if _is_repeat(tournament, token, name):
            return None
        is_its_code = body.get("code", tournament.code) == tournament.code
        held = (
            _held_for(tournament, body, account)
            if is_its_code and not tournament.finished_at
            else None
        )
        if held is None:
            _check_open(tournament)
        if not is_its_code:
            raise Problem("code_not_found", "That is not this tournament's code; ask the organiser")
        if by.app_id not in (None, tournament.organiser_id):
            raise Problem("forbidden", "An app enters guests only in its own tournaments")
        sitters = [sitter(tournament, body, token, account)]
        if held:
            return _taken(service, tournament, held, sitters[0], by)
        check_partner(tournament.terms, body, "partner")
        if partner := body.get("partner"):
            if fold_name(partner) == fold_name(name):
                raise Problem.invalid(("partner", "must be someone else"))
            # Nobody is given this token: the partner gets their own by joining.
            unused = token_for(secret, tournament_id, "partner")
            sitters.append(
                _awaited(tournament, sitter(tournament, {"name": partner}, unused, None))
            )
        return _new_entry(service, tournament, Entrant(tuple(sitters)), by, account)

    admit(service, tournament_id, decide, by.client)
    return token


def _check_open(tournament: Tournament) -> None:
    if tournament.status != ENTERING and not tournament.is_open:
        raise too_late("the tournament has started")
    if not tournament.is_open:
        detail = "This tournament's entries are closed; if you have an invitation, accept it"
        raise Problem("forbidden", detail)
    check_takes_entries(tournament)


def _awaited(tournament: Tournament, partner: Sitter) -> Sitter:
    """On boards a name is enough. Online, the pair is not in until the partner has joined."""
    seat = replace(partner.seat, is_invited=not tournament.terms.is_on_boards)
    return replace(partner, seat=seat, is_held=True)


def _new_entry(
    service: Service, tournament: Tournament, entrant: Entrant, by: Requester, own: Player | None
) -> Entry:
    is_organiser = bool(
        by.player and role_of(service, tournament, Caller(player=by.player)).is_organiser
    )
    number = number_for(tournament, entrant, by_organiser=is_organiser)
    company = company_in(service, tournament, number)
    for seat in entrant.seats:
        company.check_admits(seat.name or "", own)
    was_invited = [x.status for x in tournament.entrants[number : number + 1]] == [INVITED]
    if is_organiser or was_invited:
        return number, entrant
    mark = _address_mark(tournament, by.client)
    neighbours = [
        each
        for n, each in enumerate(tournament.entrants)
        if mark is not None and each.address_mark == mark and n != number
    ]
    if len(neighbours) >= MOST_FROM_ONE_ADDRESS:
        detail = (
            f"{MOST_FROM_ONE_ADDRESS} have entered from your address; ask the organiser to add you"
        )
        raise Problem("limit_reached", detail)
    # Or whoever was removed could come back under another name.
    is_pending = tournament.needs_approval or any(each.is_removed for each in neighbours)
    return number, replace(entrant, is_pending=is_pending, address_mark=mark)


def _address_mark(tournament: Tournament, client: str | None) -> int | None:
    return int.from_bytes(digest(f"{tournament.id} {client}")[:3]) if client else None


def _held_for(tournament: Tournament, body: Json, account: Player | None) -> tuple[int, int] | None:
    """The entrant and position that someone else has entered this person in, if any."""
    name, partner = fold_name(body["name"]), fold_name(body.get("partner", ""))
    has_code = tournament.is_open or "code" in body
    for number, entrant in enumerate(tournament.entrants):
        names = [fold_name(seat.name or "") for seat in entrant.seats]
        if entrant.is_withdrawn or name not in names or (partner and partner not in names):
            continue
        sitter = entrant.sitters[position := names.index(name)]
        owner = sitter.seat.player_id
        may_take = account is not None and owner == account.id if owner else has_code
        if sitter.is_held and may_take:
            return number, position
    return None


def _taken(
    service: Service, tournament: Tournament, held: tuple[int, int], own: Sitter, by: Requester
) -> Entry:
    """On boards a guest's place stays that guest's, with its line, and goes to the latest phone."""
    (number, position), entrant = held, tournament.entrants[held[0]]
    sitter, mark = entrant.sitters[position], _address_mark(tournament, by.client)
    is_unwanted = any(x.is_removed and mark and x.address_mark == mark for x in tournament.entrants)
    was_named_by_partner = not (entrant.sitters[0].is_held or entrant.is_in_draw)
    if sitter.seat.is_invited or (was_named_by_partner and own.seat.is_registered):
        others = (x for each in tournament.entrants if not each.is_withdrawn for x in each.seats)
        if own.seat.player_id and own.seat.player_id in (seat.player_id for seat in others):
            raise Problem("name_taken", "You have a place in this tournament already")
        account = by.player if own.seat.player_id else None
        company_in(service, tournament).check_admits(own.seat.name or "", account)
        entrant = replace(entrant, is_pending=entrant.is_pending or is_unwanted)
    elif not sitter.seat.player_id:
        # While entries are open, the code is no secret.
        if is_unwanted or (tournament.needs_approval and tournament.is_open):
            detail = "That name has a place already; if it is yours, give the organiser your scores"
            raise Problem("name_taken", detail)
        own = replace(sitter, claim_digest=own.seat.token_digest)
    return number, entrant.with_sitter(position, own)


def accept(
    service: Service,
    tournament_id: str,
    body: Json,
    by: Requester,
    idempotency: Idempotency | None,
) -> str:
    token, player = token_for(secret_behind(idempotency), tournament_id, "entry"), by.player
    assert player is not None

    def decide(tournament: Tournament) -> Entry | None:
        if _is_repeat(tournament, token, player.name):
            return None
        if (number := role_of(service, tournament, Caller(player=player)).entrant) is None:
            raise Problem("forbidden", "You are not invited to this tournament")
        entrant = tournament.entrants[number]
        position = [seat.player_id for seat in entrant.seats].index(player.id)
        if entrant.is_withdrawn and tournament.status != ENTERING:
            raise too_late("the tournament has started")
        if entrant.is_withdrawn or not entrant.seats[position].is_invited:
            status = entrant.status if entrant.is_withdrawn else ENTERED
            raise Problem("wrong_phase", f"You have {status} already")
        company_in(service, tournament).check_admits(player.name, player)
        seat = seating.players_seat(player, player.name, token)
        return number, entrant.with_sitter(
            position, sitter_in(seat, tournament.terms, body, "name")
        )

    admit(service, tournament_id, decide, by.client)
    return token


def _is_repeat(tournament: Tournament, token: str, name: str) -> bool:
    given, sitters = digest(token), (x for each in tournament.entrants for x in each.sitters)
    first = next((x.seat for x in sitters if given in (x.seat.token_digest, x.claim_digest)), None)
    if first and fold_name(first.name or "") != fold_name(name):
        raise key_reused()
    return first is not None


def open_with_code(service: Service, code: str) -> Json | None:
    owner = service.store(CodeStore).owner(code)
    try:
        found = load(service, owner) if owner and service.has_database else None
    except TournamentNotFound:
        found = None
    if found is None or found.code != code:
        return None
    shown = {"kind": TOURNAMENT, "id": found.id, "name": found.name}
    if not found.is_open:
        return shown | {"status": FINISHED if found.finished_at else FULL}
    return shown | {
        "status": "open",
        "rated": found.terms.options.rated,
        "practice": False,
        "club": None if found.app else found.terms.options.club,
        "app": found.app and found.app.name,
        "rules": found.terms.rules,
        "names": [each.name for each in found.entrants if each.status == ENTERED],
    }
