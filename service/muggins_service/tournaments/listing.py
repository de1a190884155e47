"""The entrants whom an organiser lists: by name, by invitation, or as house bots."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace
from sqlalchemy import Connection

from muggins_strategy.bots import BOT_AUTO

from ..clubs.names import seat_named
from ..common import Json
from ..common.names import fold_name
from ..common.problems import Problem
from ..games import seating
from ..games.create import check_all_differ
from ..games.table import Seat
from ..people.account import Player
from ..people.blocks import Company, check_none_blocked
from ..people.invitations import invitee
from ..people.owners import Requester
from ..people.person import Person
from ..results.leagues import League
from ..service import Service
from .access import token_for
from .tournament import Entrant, Sitter, Terms, Tournament

# By entrant: a token for each of its people who was given by name.
Tokens = list[list[str | None]]


def _people_in(entrant: Json) -> list[Json]:
    return [entrant, entrant["partner"]] if "partner" in entrant else [entrant]


def tokens_for(secret: str, tournament_id: str, asked: Sequence[Json]) -> Tokens:
    return [
        [
            token_for(secret, tournament_id, f"{number}{mark}") if "name" in each else None
            for mark, each in zip(("", " partner"), _people_in(entrant), strict=False)
        ]
        for number, entrant in enumerate(asked)
    ]


def sitter_in(seat: Seat, terms: Terms, asked: Json, field: str) -> Sitter:
    if terms.options.rated and not seat.is_registered:
        detail = "a rated tournament is for registered players and house bots"
        raise Problem.invalid((field, detail))
    return Sitter(seat, seating.switches(terms.rules, terms.options, asked.get("auto", {})))


def check_partner(terms: Terms, asked: Json, field: str) -> None:
    if terms.partners != ("partner" in asked):
        why = "is required, since each entrant is a pair"
        raise Problem.invalid((field, why if terms.partners else "is for a tournament of partners"))


def company_in(service: Service, tournament: Tournament, but: int | None = None) -> Company:
    """Whom a newcomer could be seated with, and the organiser."""
    others = (x for n, x in enumerate(tournament.entrants) if n != but and not x.is_withdrawn)
    people = [x for each in others for x in map(tournament.person_in, each.seats) if x]
    if tournament.organiser_name:
        people.append(Person(tournament.organiser_name, tournament.organiser_id))
    return Company(service, people)


def listed(
    service: Service,
    tournament: Tournament,
    asked: dict[str, Json],
    tokens: Tokens,
    by: Requester,
) -> list[Entrant]:
    """Those that are asked for, each by the path of its fields, to join any that it has."""
    terms, people, held = tournament.terms, dict[str, Json](), dict[str, str | None]()
    for (path, entrant), own_tokens in zip(asked.items(), tokens, strict=True):
        check_partner(terms, entrant, f"{path}partner")
        paths = path, f"{path}partner."
        people |= zip(paths, _people_in(entrant), strict=False)
        held |= zip(paths, own_tokens, strict=False)
    check_all_differ(people, "entrant")
    sitters = {
        path: _named(service, terms, people[path], token, by, path)
        for path, token in held.items()
        if token
    }
    invited = {
        path: invitee(service, each["invite"], f"{path}invite", by)
        for path, each in people.items()
        if "invite" in each
    }
    unwelcome = _unwelcome(service, tournament, sitters.values(), invited, by)
    for path, player in invited.items():
        sitters[path] = Sitter(seating.invited_seat(player), terms.rules.auto)
    # Last, so that they take names which nobody else has.
    for path, each in people.items():
        if "bot" in each:
            if terms.is_on_boards:
                raise Problem.invalid((f"{path}bot", "can't play on a real board"))
            others = [x for entrant in tournament.entrants for x in entrant.seats]
            others += [sitter.seat for sitter in sitters.values()]
            sitters[path] = Sitter(seating.house_bots_seat(each["bot"], others), BOT_AUTO)
    return [
        Entrant(tuple(sitters[x] for x in paths), is_withdrawn=not unwelcome.isdisjoint(paths))
        for path in asked
        for paths in [(path, f"{path}partner.")[: 2 if terms.partners else 1]]
    ]


def _named(
    service: Service, terms: Terms, asked: Json, token: str, by: Requester, path: str
) -> Sitter:
    creator = by.player
    if creator and not by.app_id and fold_name(creator.name) == fold_name(asked["name"]):
        seating.check_no_ref(asked, f"{path}ref")
        own = seating.players_seat(creator, asked["name"], token)
        return sitter_in(own, terms, asked, f"{path}name")
    seat = seating.guests_seat(service, asked, token, by, in_club=bool(terms.options.club))
    # It is handed on and can't be issued again, so it outlasts the organiser's key.
    seat = seat if by.app_id else replace(seat, named_by=None, token_epoch=0)
    return replace(sitter_in(seat, terms, asked, f"{path}name"), is_held=terms.is_on_boards)


def as_members(
    service: Service, tournament: Tournament, entrants: Sequence[Entrant]
) -> tuple[Entrant, ...]:
    """On a club's boards, a name means the member who has it, as it does in a single result."""
    league = League(tournament.app_id, tournament.terms.options.club_key)

    def member(db: Connection, sitter: Sitter) -> Sitter:
        if not sitter.is_held or (seat := sitter.seat).ref:
            return sitter
        found = seat_named(db, league, seat.name or "")
        found = replace(found, token_digest=seat.token_digest, token_epoch=seat.token_epoch)
        return replace(sitter, seat=found)

    def read(db: Connection) -> tuple[Entrant, ...]:
        return tuple(replace(x, sitters=tuple(member(db, y) for y in x.sitters)) for x in entrants)

    if not (league.club_key and tournament.terms.is_on_boards):
        return tuple(entrants)
    found = service.database.read(read)
    people = [tournament.person_in(seat) for each in found for seat in each.seats]
    if len({person and person.id for person in people}) < len(people):
        raise Problem.invalid(("entrants", "two of these names are the same member"))
    return found


def _unwelcome(
    service: Service,
    tournament: Tournament,
    named: Iterable[Sitter],
    invited: dict[str, Player],
    by: Requester,
) -> set[str]:
    """Whose invitations a block declines unseen."""
    names = [sitter.seat.name or "" for sitter in named]
    check_none_blocked(by.player, names)
    company, declined = company_in(service, tournament), set()
    for name in names:
        if tournament.entrants:
            company.check_admits(name, None)
        company.add(name, None)
    for path, player in invited.items():
        if company.admits(player.name, player):
            company.add(player.name, player)
        else:
            declined.add(path)
    return declined
