"""A request for a new game: checking it, and settling who sits where."""

from collections.abc import Mapping, Sequence

from msgspec import convert
from msgspec.structs import replace

from muggins_engine import Rules, Setup
from muggins_strategy.bots import BOT_AUTO

from ..common import Json
from ..common.ids import new_id
from ..common.names import fold_name
from ..common.problems import NoDatabase, Problem
from ..common.times import SECOND, now
from ..idempotency import Idempotency, key_reused, request_digest, secret_behind
from ..idempotency.store import Destination, RequestStore
from ..people.account import Player
from ..people.blocks import check_none_blocked
from ..people.callers import check_own_name
from ..people.invitations import invitee
from ..people.owners import Requester
from ..service import Service
from . import seating
from .access import seat_token
from .clubs import with_club
from .limits import admit_new_game
from .observers import GameObserver
from .options import options_in
from .reading import GameNotFound, find_game, find_tables, load_game, repeat_of
from .series import series_from
from .start import NewGame, set_table, start_game
from .store.games import GameStore, Loaded
from .table import App, Seat, Update


def create_game(
    service: Service, rules: Rules, body: Json, by: Requester, idempotency: Idempotency | None
) -> tuple[Update, list[str | None]]:
    """The new game as its host sees it, and a token for each named seat.

    The requester's account takes seat 0, or owns the game if it is an app's.
    """
    asked = body["seats"]
    secret, request = secret_behind(idempotency), request_digest(idempotency)

    def tokens(game_id: str) -> list[str | None]:
        return [
            seat_token(secret, game_id, n) if "name" in each else None
            for n, each in enumerate(asked)
        ]

    def answer_repeat(loaded: Loaded) -> tuple[Update, list[str | None]]:
        if update := repeat_of(service, loaded, idempotency):
            return update, tokens(loaded.table.id)
        raise key_reused()

    _check_names(asked, by.player)
    first_try = service.store(RequestStore).find(request) if request else None
    if first_try and (loaded := _created_by(service, first_try, request)):
        return answer_repeat(loaded)
    game_id = first_try.id if first_try else new_id()
    seats = _seats(service, body, tokens(game_id), by)
    opening = set_table(game_id, _new_game(service, rules, body, by, seats))
    if not first_try:
        admit_new_game(service, by.client, opening.table)
        noted = Destination(game_id, now())
        if request and service.store(RequestStore).note_first(request, noted) != noted:
            # A copy of this request has just chosen another id, so this one is now a repeat.
            return create_game(service, rules, body, by, idempotency)
    if update := start_game(service, opening, idempotency):
        return update, tokens(game_id)
    return answer_repeat(load_game(service, game_id, idempotency))


def _created_by(service: Service, first_try: Destination, request: bytes) -> Loaded | None:
    """None if the request's first try didn't live to create its game."""
    loaded, settings = (
        find_game(service, first_try.id, request=request),
        service.settings,
    )
    shortest_life = SECOND * min(
        settings.keep_unfilled_seconds,
        settings.keep_idle_seconds,
        settings.keep_finished_seconds,
        settings.keep_unrecorded_seconds,
    )
    # A game that has been deleted, or by that age may have expired, must not be created again.
    is_old = now() - first_try.noted_at >= shortest_life
    if loaded is None and (is_old or service.store(GameStore).deleted_by(first_try.id) is not None):
        raise GameNotFound
    return loaded


def _new_game(
    service: Service, rules: Rules, body: Json, by: Requester, seats: tuple[Seat, ...]
) -> NewGame:
    options, creator = options_in(body), by.player
    if options.rated:
        if not service.has_database:
            raise NoDatabase
        _check_rated(seats)
    for observer in service.parts(GameObserver):
        observer.check_options(service, options)
    autos = [
        BOT_AUTO if "bot" in each else seating.switches(rules, options, each.get("auto", {}))
        for each in body["seats"]
    ]
    earlier = find_tables(service, body.get("series_from", ()))
    if series := series_from(earlier, recorded=options.recorded):
        seats = tuple(replace(seat, has_accepted=seat.token_digest is not None) for seat in seats)
    return NewGame(
        rules,
        seats,
        autos,
        with_club(service, options, by, runs=any(seat.ref for seat in seats)),
        App(creator.id, creator.name) if creator and creator.is_app else None,
        body.get("first_dealer"),
        series=series or None,
        setup=convert(body["setup"], Setup) if "setup" in body else None,
        seed=body.get("setup", {}).get("seed"),
    )


def _check_rated(seats: Sequence[Seat]) -> None:
    if len(seats) != 2:
        raise Problem.invalid(("seats", "must be two in a rated game"))
    for number, seat in enumerate(seats):
        if seat.name and not (seat.is_registered or seat.bot):
            advice = "use `invite`" if number or seat.is_apps_guest else "send a player's key"
            detail = f"a rated game is for registered players and house bots; {advice}"
            raise Problem.invalid((f"seats.{number}.name", detail))


def _check_names(asked: Sequence[Json], creator: Player | None) -> None:
    host, is_apps = asked[0].get("name"), creator is not None and creator.is_app
    if host is None and not is_apps:
        raise Problem.invalid(("seats.0", "seat 0 is the host, and needs a name"))
    check_all_differ({f"seats.{number}.": each for number, each in enumerate(asked)}, "seat")
    check_none_blocked(creator, [seat["name"] for seat in asked if "name" in seat])
    if creator and host and not is_apps:
        check_own_name(creator, host, "seats.0.name")
        seating.check_no_ref(asked[0], "seats.0.ref")


def check_all_differ(asked: Mapping[str, Json], noun: str) -> None:
    """Each is given by the path that its fields have, such as "seats.0."."""
    taken = set()
    for path, each in asked.items():
        for part in sorted(each.keys() & {"name", "invite", "ref"}):
            known_by = ("ref", each[part]) if part == "ref" else ("name", fold_name(each[part]))
            if known_by in taken:
                raise Problem.invalid((path + part, f"another {noun} has this {known_by[0]}"))
            taken.add(known_by)


def _seats(
    service: Service, body: Json, tokens: Sequence[str | None], by: Requester
) -> tuple[Seat, ...]:
    seats = [Seat()] * len(tokens)
    for number, (each, token) in enumerate(zip(body["seats"], tokens, strict=True)):
        if "invite" in each:
            player = invitee(service, each["invite"], f"seats.{number}.invite", by)
            seats[number] = seating.invited_seat(player)
        elif token and number == 0 and by.player and not by.app_id:
            seats[number] = seating.players_seat(by.player, each["name"], token)
        elif token:
            seats[number] = seating.guests_seat(service, each, token, by, in_club="club" in body)
    # Last, so that they take names which nobody else has.
    for number, each in enumerate(body["seats"]):
        if "bot" in each:
            seats[number] = seating.house_bots_seat(each["bot"], seats)
    return tuple(seats)
