"""A request for a new tournament."""

from msgspec.structs import replace

from muggins_engine import Rules

from ..common import Json
from ..common.ids import digest, new_id
from ..common.times import SECOND, now
from ..games.clubs import with_club
from ..games.observers import GameObserver
from ..games.options import options_in
from ..games.start import take_code
from ..games.store.codes import EXPIRED, TOURNAMENT, CodeStore
from ..games.table import App
from ..idempotency import Idempotency, key_reused, request_digest, secret_behind
from ..idempotency.once import is_repeat
from ..idempotency.store import Destination, RequestStore
from ..people.owners import Requester
from ..ratelimits.limits import Limit
from ..service import Service
from . import rows
from .access import token_for
from .listing import Tokens, as_members, listed, tokens_for
from .loading import load, wake_invited
from .rules.progress import Playoff
from .starting import games_each, schedule
from .tournament import CODE_LENGTH, KNOCKOUT, ONLINE, Terms, Tournament

NEW_TOURNAMENTS = Limit("new tournaments", "60 per hour")


def create(
    service: Service,
    rules: Rules,
    body: Json,
    by: Requester,
    idempotency: Idempotency | None,
) -> tuple[Tournament, str, Tokens]:
    """The tournament, its organiser's token, and those of the entrants."""
    secret, request = secret_behind(idempotency), request_digest(idempotency)
    first = Destination(new_id(), now())
    if request:
        first = service.store(RequestStore).note_first(request, first)
    token = token_for(secret, first.id, "organiser")
    tokens = tokens_for(secret, first.id, body["entrants"])
    fingerprint = idempotency.fingerprint if idempotency else b""
    if not (is_repeat(service, deletion_of(first.id)) or _exists(service, first.id)):
        empty = _new(service, first.id, _terms(service, rules, body), body, by)
        empty = replace(empty, token_digest=digest(token), fingerprint=fingerprint)
        tournament = _with_entrants(service, empty, body["entrants"], tokens, by)
        NEW_TOURNAMENTS.spend(service, by.client)
        schedule(service, None, tournament, by.client)
        _store(service, tournament)
        wake_invited(service, tournament.entrants)
    stored = load(service, first.id, with_draw=True)
    if stored.fingerprint != fingerprint:
        raise key_reused()
    return stored, token, tokens


def deletion_of(tournament_id: str) -> Idempotency:
    """Noted for a day, so that a repeat of the request that created it can't bring it back."""
    return Idempotency(f"\0deleted tournament {tournament_id}", b"")


def _exists(service: Service, tournament_id: str) -> bool:
    return service.database.read(rows.version_of, tournament_id) is not None


def _terms(service: Service, rules: Rules, body: Json) -> Terms:
    options = options_in(body)
    for observer in service.parts(GameObserver):
        observer.check_options(service, options)
    playoff = Playoff(**body["playoff"]) if "playoff" in body else None
    play, partners = body.get("play", ONLINE), body.get("partners", False)
    return Terms(body["format"], rules, options, body.get("best_of", 1), playoff, play, partners)


def _new(
    service: Service, tournament_id: str, terms: Terms, body: Json, by: Requester
) -> Tournament:
    creator, starts_at = by.player, body.get("starts_at")
    return Tournament(
        tournament_id,
        body["name"],
        terms,
        token_digest=b"",
        created_at=now(),
        lapses_at=(starts_at or now()) + service.settings.keep_idle_seconds * SECOND,
        fingerprint=b"",
        organiser_id=creator.id if creator else None,
        organiser_name=creator.name if creator else None,
        token_epoch=creator.key.token_epoch if creator else 0,
        app=App(creator.id, creator.name) if creator and creator.is_app else None,
        games=body.get("games"),
        is_open=bool(body.get("open", body.get("approval"))),
        needs_approval=body.get("approval", False),
        starts_at=starts_at,
    )


def _with_entrants(
    service: Service, empty: Tournament, asked: list[Json], tokens: Tokens, by: Requester
) -> Tournament:
    """And with its club, which is made only once all else is known to be right."""
    paths = {f"entrants.{number}.": each for number, each in enumerate(asked)}
    entrants = listed(service, empty, paths, tokens, by)
    if len(entrants) > 1 and not (empty.is_open or empty.terms.format == KNOCKOUT):
        games_each(len(entrants), empty.games)
    options = with_club(service, empty.terms.options, by, runs=True)
    tournament = replace(empty, terms=replace(empty.terms, options=options))
    return replace(tournament, entrants=as_members(service, tournament, entrants))


def _store(service: Service, tournament: Tournament) -> None:
    lifetime = tournament.lapses_at - tournament.created_at
    code = take_code(service, tournament.id, CODE_LENGTH, lifetime, TOURNAMENT)
    if not service.database.write(rows.add, replace(tournament, code=code)):
        service.store(CodeStore).close(code, tournament.id, EXPIRED, TOURNAMENT)
