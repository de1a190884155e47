"""Who is in, and when it starts, as the organiser decides. Anyone can take themselves out."""

from functools import partial

from msgspec.structs import replace

from ..common import Json
from ..common.ids import digest
from ..common.problems import Problem
from ..common.times import SECOND
from ..idempotency import Idempotency, secret_behind
from ..people import accounts
from ..people.callers import Caller
from ..people.owners import Requester
from ..service import Service
from . import advancing, rows
from .access import check_organiser, role_of
from .admitting import Entry, admit, check_takes_entries, number_for, too_late
from .dealing import change_and_deal
from .listing import as_members, listed, tokens_for
from .loading import Write, change, load, wake_invited, wake_listeners
from .starting import schedule
from .tournament import ENTERING, Entrant, Tournament


def add(
    service: Service,
    tournament_id: str,
    asked: Json,
    caller: Caller,
    by: Requester,
    idempotency: Idempotency | None,
    is_repeat: bool,
) -> list[str | None]:
    """Gives a token for each of the entrant's people who was given by name."""
    before = load(service, tournament_id)
    check_organiser(service, before, caller, "add entrants")
    tokens = tokens_for(secret_behind(idempotency), tournament_id, [asked])
    if is_repeat:
        return tokens[0]
    digests = {digest(token) for token in tokens[0] if token}
    by = by if by.player else _as_its_creator(service, before, by)
    (entrant,) = as_members(service, before, listed(service, before, {"": asked}, tokens, by))

    def decide(tournament: Tournament) -> Entry | None:
        if any(x.token_digest in digests for each in tournament.entrants for x in each.seats):
            return None  # A repeat of a request whose worker died.
        check_takes_entries(tournament)
        number = number_for(tournament, entrant, by_organiser=True)
        return _let_in(service, tournament, number, entrant, by.client)

    admit(service, tournament_id, decide, by.client)
    wake_invited(service, [entrant])
    return tokens[0]


def _let_in(
    service: Service, tournament: Tournament, number: int, entrant: Entrant, client: str | None
) -> Entry:
    if tournament.status != ENTERING and any(seat.bot for seat in entrant.seats):
        raise too_late("a house bot can be added only until the start")
    schedule(service, tournament, tournament.with_entrant(number, entrant), client)
    return number, entrant


def _as_its_creator(service: Service, tournament: Tournament, by: Requester) -> Requester:
    """The organiser's token names guests as the key that obtained it would."""
    account = tournament.organiser_id and accounts.with_id(service, tournament.organiser_id)
    for key in account.keys if account else ():
        if account and key.token_epoch == tournament.token_epoch:
            return by._replace(player=replace(account, key_in_use=key))
    return by


def approve(
    service: Service, tournament_id: str, number: int, caller: Caller, client: str | None
) -> None:
    """It also undoes the removal of someone who has no games."""

    def decide(tournament: Tournament) -> Entry | None:
        check_organiser(service, tournament, caller, "approve an entry")
        entrant = _entrant(tournament, number)
        if not (entrant.is_pending or entrant.is_withdrawn):
            return None
        if not entrant.is_pending or entrant.is_in_draw or any(x.is_erased for x in entrant.seats):
            raise Problem("wrong_phase", "That entrant has left, so there is nothing to approve")
        check_takes_entries(tournament)
        approved = replace(entrant, is_withdrawn=False, is_pending=False, is_removed=False)
        # Someone else may have the name by now.
        others = tournament.with_entrant(number, replace(entrant, is_withdrawn=True))
        number_for(others, approved, by_organiser=True)
        return _let_in(service, tournament, number, approved, client)

    admit(service, tournament_id, decide, client)


def withdraw(service: Service, tournament_id: str, caller: Caller, asked: int | None) -> None:
    tournament = load(service, tournament_id)
    role = role_of(service, tournament, caller)
    number = role.entrant if asked is None else asked
    if not role.is_organiser and (number is None or number != role.entrant):
        raise Problem("forbidden", "Only the organiser can withdraw someone else")
    if role.only_reports:
        raise Problem("forbidden", "The organiser entered you, so ask them to take you out")
    entrant, columns = _entrant(tournament, number), {}
    assert number is not None
    if number != role.entrant:
        if entrant.is_withdrawn and not entrant.is_pending:
            return
        # An organiser who could resign others' rated games could take their points at will.
        plays_out = tournament.terms.options.rated
        columns = {"plays_out": plays_out, "is_removed": True, "is_pending": True}
    write = partial(service.database.write, advancing.withdraw, tournament_id, number, **columns)
    has_left = change_and_deal(service, tournament_id, write)
    if not (has_left or load(service, tournament_id).entrants[number].is_withdrawn):
        raise Problem("wrong_phase", "The tournament is over")


def _entrant(tournament: Tournament, number: int | None) -> Entrant:
    if number is None or number >= len(tournament.entrants):
        raise Problem.invalid(("entrant", "must be an index into the tournament's entrants"))
    return tournament.entrants[number]


def set_options(
    service: Service, tournament_id: str, asked: Json, caller: Caller, client: str | None
) -> None:
    def decide(before: Tournament) -> Write:
        check_organiser(service, before, caller, "change the tournament")
        if asked.get("open"):
            check_takes_entries(before)
        columns = {
            "is_open": asked.get("open", before.is_open),
            "needs_approval": asked.get("approval", before.needs_approval),
        }
        if "starts_at" in asked:
            if before.status != ENTERING:
                raise Problem("wrong_phase", "The tournament has started already")
            starts_at, idle = asked["starts_at"], service.settings.keep_idle_seconds * SECOND
            lapses_at = max(before.lapses_at, (starts_at or 0) + idle)
            columns |= {"starts_at": starts_at, "lapses_at": lapses_at}
            schedule(service, before, replace(before, starts_at=starts_at), client)
        return lambda db: rows.touch(db, tournament_id, **columns)

    change(service, tournament_id, decide)
    wake_listeners(service, tournament_id)
