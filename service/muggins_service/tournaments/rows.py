"""Reading and writing a tournament's rows. Its scores are results, and are only read here."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from sqlalchemy import ColumnElement, Connection, Update, and_, bindparam, false, select, true

from muggins_engine import Auto

from ..common.codec import Codec, UnknownFormat, encode
from ..common.names import ERASED_NAME
from ..database.tables import (
    ERASED,
    entrant_seats,
    entrants,
    leagues,
    members,
    pairings,
    people,
    results,
    tournaments,
)
from ..games.table import App, Seat
from ..people.account import VISITOR
from ..people.account_rows import WEBHOOK
from ..people.person import league_handle
from ..people.rows import drop_unused_guests, person_id
from ..results.leagues import HELPER, OWNER
from ..results.ledger import sitter_id
from ..results.scoring import FORFEIT, FORFEIT_MARGIN, WITHDRAWN
from .rules.pairings import Pairing, Score
from .rules.progress import Draw
from .tournament import FORMATS, Entrant, Sitter, Terms, Tournament

_TERMS: Codec[Terms] = Codec(Terms)
_SITTER: Codec[Sitter] = Codec(Sitter)
_NOBODY = Sitter(Seat(ERASED_NAME, is_erased=True), Auto(False, False, False))
# An entrant's fields that are columns too.
_STANDING = ("is_withdrawn", "plays_out", "is_pending", "is_removed", "address_mark", "is_in_draw")
_IS_THIS = tournaments.c.id == bindparam("tournament")
_TOUCH, _VERSION = (
    tournaments.update().where(_IS_THIS),
    select(tournaments.c.version).where(_IS_THIS),
)
_SET_PAIRING: Update = pairings.update().where(
    pairings.c.tournament_id == bindparam("tournament"), pairings.c.number == bindparam("pairing")
)
_SET_ENTRANTS: Update = entrants.update().where(
    entrants.c.tournament_id == bindparam("tournament"),
    entrants.c.number.in_(bindparam("entrants", expanding=True)),
)
_HEAD = (
    select(tournaments, people.c.handle, people.c.name.label("organiser_name"))
    .outerjoin(people, people.c.id == tournaments.c.organiser_id)
    .where(_IS_THIS)
)


def new_version() -> int:
    return secrets.randbits(31)


def touch(db: Connection, tournament_id: str, **columns: object) -> bool:
    """Every change begins with this, so that two can't overlap. False if it isn't there."""
    row = {"tournament": tournament_id, "version": new_version(), **columns}
    return bool(db.execute(_TOUCH, row).rowcount)


def version_of(db: Connection, tournament_id: str) -> int | None:
    found: int | None = db.scalar(_VERSION, {"tournament": tournament_id})
    return found


def head_of(db: Connection, tournament_id: str) -> Tournament | None:
    """Without its entrants or its draw."""
    if (row := db.execute(_HEAD, {"tournament": tournament_id}).first()) is None:
        return None
    terms = _TERMS.decode(row.packed)
    if terms.format not in FORMATS:
        raise UnknownFormat("an unknown format of tournament")
    webhook = WEBHOOK.decode(row.packed_webhook) if row.packed_webhook else None
    terms = replace(terms, options=replace(terms.options, webhook=webhook, tag=row.tag))
    return Tournament(
        row.id,
        row.name,
        terms,
        row.token_digest,
        row.created_at,
        row.lapses_at,
        row.fingerprint,
        row.handle,
        row.organiser_name,
        row.token_epoch,
        App(row.handle, row.organiser_name) if row.app_id else None,
        row.games_each,
        code=row.code,
        is_open=row.is_open,
        needs_approval=row.needs_approval,
        starts_at=row.starts_at,
        status=row.status,
        winner=row.winner,
        finished_at=row.finished_at,
        version=row.version,
    )


def with_entrants(db: Connection, head: Tournament) -> Tournament:
    playing = db.execute(select(pairings).where(*is_in_play(head.id)))
    games = {entrant: row.game_id for row in playing for entrant in (row.first, row.second)}
    found = entrants_of(db, head)
    if head.winner is not None:
        # They had done enough before they went, so they are not shown as having left.
        found[head.winner] = replace(found[head.winner], is_withdrawn=False, is_pending=False)
    return replace(head, entrants=tuple(found.values()), games_in_play=games)


def with_runners(db: Connection, tournament: Tournament) -> Tournament:
    """These change without the tournament's version."""
    if tournament.app or not (club := tournament.terms.options.club_key):
        return tournament
    is_runner = members.c.league_id == leagues.c.id, members.c.role.in_((OWNER, HELPER))
    query = select(leagues.c.is_homes, people.c.handle).outerjoin_from(
        leagues, members, and_(*is_runner)
    )
    query = query.outerjoin(people, people.c.id == members.c.person_id)
    found = db.execute(query.where(leagues.c.handle == league_handle(None, club))).all()
    runners, creator = frozenset(row.handle for row in found if row.handle), tournament.organiser_id
    is_homes = any(row.is_homes for row in found)
    has_lost = bool(found and creator and not is_homes and creator not in runners)
    return replace(tournament, runners=runners, is_homes=is_homes, has_lost_club=has_lost)


def is_in_play(tournament_id: str) -> list[ColumnElement[bool]]:
    pairing = pairings.c
    return [
        pairing.tournament_id == tournament_id,
        pairing.is_over == false(),
        pairing.is_dealt == true(),
    ]


def games_in_play(db: Connection, tournament_id: str) -> Sequence[str]:
    return db.scalars(select(pairings.c.game_id).where(*is_in_play(tournament_id))).all()


def entrants_of(
    db: Connection, head: Tournament, numbers: Collection[int | None] | None = None
) -> dict[int, Entrant]:
    query = (
        select(entrants, *entrant_seats.c["position", "packed"], *people.c["name", "kind"])
        .select_from(entrants.outerjoin(entrant_seats).outerjoin(people))
        .where(entrants.c.tournament_id == head.id)
        .where(true() if numbers is None else entrants.c.number.in_(numbers))
    )
    found: dict[int, Entrant] = {}
    nobody = (_NOBODY,) * (2 if head.terms.partners else 1)
    for row in db.execute(query.order_by(entrants.c.number)):
        if row.number not in found:
            found[row.number] = Entrant(nobody, *(getattr(row, name) for name in _STANDING))
        if row.packed:
            sitter = _SITTER.decode(row.packed)
            seat = replace(sitter.seat, name=row.name, is_visitor=row.kind == VISITOR)
            sitter = replace(sitter, seat=seat)
            found[row.number] = found[row.number].with_sitter(row.position, sitter)
    return found


def pairings_of(
    db: Connection, tournament_id: str, numbers: Collection[int] | None = None
) -> dict[int, Pairing]:
    """A game that is due, and may not be in Redis yet, is left out."""
    scores = defaultdict(list)
    played = select(
        *results.c["id", "pairing", "winner", "spread", "game_points"],
        *results.c["scores", "reason", "game_id"],
    )
    played = played.where(results.c.tournament_id == tournament_id)
    query = select(pairings).where(pairings.c.tournament_id == tournament_id)
    if numbers is not None:
        played = played.where(results.c.pairing.in_(numbers))
        query = query.where(pairings.c.number.in_(numbers))
    for x in db.execute(played.order_by(results.c.pairing, results.c.id)):
        # A release's no-shows keep the reason and winner that its histories gave them, so they are
        # known by their worth: nothing if both were late, or a margin that the scores don't give.
        winner = x.winner if x.game_points else None
        is_no_show = winner is None or max(x.scores) < x.spread == FORFEIT_MARGIN
        reason = FORFEIT if is_no_show and x.reason != WITHDRAWN else x.reason
        points = () if reason == FORFEIT else tuple(x.scores)
        score = Score(winner, x.spread, x.game_points, points, x.game_id, reason, x.id)
        scores[x.pairing].append(score)
    return {
        row.number: Pairing(
            row.round,
            (row.first, row.second),
            row.dealer,
            row.best_of,
            None if row.feeds is None else (row.feeds, row.feeds_place),
            row.game_id if row.is_dealt else None,
            tuple(scores[row.number]),
            row.is_over,
            row.winner,
            row.is_tiebreak,
            row.game_id is not None,
            row.table_number,
            tuple(each and tuple(each) for each in row.reports or (None, None)),
            row.is_corrected,
        )
        for row in db.execute(query.order_by(pairings.c.number))
    }


def pairing_at(db: Connection, tournament_id: str, number: int) -> Pairing:
    return pairings_of(db, tournament_id, [number])[number]


def draw_of(db: Connection, tournament_id: str) -> Draw:
    is_drawn = entrants.c.tournament_id == tournament_id, entrants.c.is_in_draw
    field = db.scalars(select(entrants.c.number).where(*is_drawn).order_by(entrants.c.number))
    return Draw(tuple(field), tuple(pairings_of(db, tournament_id).values()))


def add(db: Connection, tournament: Tournament) -> bool:
    """False if it is there already, or its organiser's account has just been erased."""
    organiser, terms = person_id(db, tournament.organiser_id), tournament.terms
    if version_of(db, tournament.id) is not None or (tournament.organiser_id and not organiser):
        return False
    same = (
        *("id", "name", "status", "token_digest", "token_epoch", "fingerprint", "code", "winner"),
        *("is_open", "needs_approval", "created_at", "starts_at", "finished_at", "lapses_at"),
    )
    options, app_id = terms.options, tournament.app_id
    row: dict[str, Any] = {
        **{name: getattr(tournament, name) for name in same},
        "version": new_version(),
        "packed": encode(replace(terms, options=replace(options, webhook=None, tag=None))),
        "packed_webhook": options.webhook and encode(options.webhook),
        "tag": options.tag,
        "club": options.club_key and league_handle(app_id, options.club_key),
        "organiser_id": organiser,
        "app_id": organiser if tournament.app else None,
        "games_each": tournament.games,
    }
    db.execute(tournaments.insert(), row)
    for number in range(len(tournament.entrants)):
        put_entrant(db, tournament, number, tournament.created_at)
    return True


def put_entrant(db: Connection, tournament: Tournament, number: int, moment: int) -> None:
    """One of whom someone has just been erased is withdrawn."""
    entrant, whose = tournament.entrants[number], {"tournament_id": tournament.id, "number": number}
    club = tournament.terms.options.club_key
    ids = [sitter_id(db, seat, tournament.app, club, may_add=True) for seat in entrant.seats]
    standing = {name: getattr(entrant, name) for name in _STANDING}
    standing["is_withdrawn"] |= ERASED in ids
    if not db.execute(entrants.update().filter_by(**whose), standing).rowcount:
        db.execute(entrants.insert(), {**whose, **standing, "is_playing": False})
    former = entrant_seats.delete().filter_by(**whose).returning(entrant_seats.c.person_id)
    former_ids = db.scalars(former).all()
    for position, (sitter, own_id) in enumerate(zip(entrant.sitters, ids, strict=True)):
        if own_id != ERASED:
            row = {"position": position, "person_id": own_id, "entered_at": moment}
            packed = encode(replace(sitter, seat=replace(sitter.seat, name=None)))
            seat = {"is_invited": sitter.seat.is_invited, "packed": packed}
            db.execute(entrant_seats.insert(), {**whose, **row, **seat})
    if former_ids:
        drop_unused_guests(db, former_ids)


def add_pairings(db: Connection, tournament_id: str, drawn: Mapping[int, Pairing]) -> None:
    rows = [
        {
            "tournament_id": tournament_id,
            "number": number,
            "round": each.round,
            "first": each.entrants[0],
            "second": each.entrants[1],
            "winner": each.winner,
            "dealer": each.dealer,
            "best_of": each.best_of,
            "is_tiebreak": each.is_tiebreak,
            "feeds": each.feeds and each.feeds[0],
            "feeds_place": each.feeds and each.feeds[1],
            "is_over": each.is_over,
            "game_id": each.game_id,
            "is_dealt": each.game_id is not None,
            "table_number": each.table,
        }
        for number, each in drawn.items()
    ]
    db.execute(pairings.insert(), rows)


def drop_pairings(db: Connection, tournament_id: str, numbers: Collection[int]) -> None:
    is_among = pairings.c.tournament_id == tournament_id, pairings.c.number.in_(numbers)
    db.execute(pairings.delete().where(*is_among))


def set_pairing(db: Connection, tournament_id: str, number: int, **columns: object) -> None:
    db.execute(_SET_PAIRING, {"tournament": tournament_id, "pairing": number, **columns})


def set_entrants(
    db: Connection, tournament_id: str, which: Iterable[int], **columns: object
) -> None:
    db.execute(_SET_ENTRANTS, {"tournament": tournament_id, "entrants": list(which), **columns})


def delete(db: Connection, tournament_id: str) -> None:
    """Its results stay."""
    sitting = select(entrant_seats.c.person_id).where(
        entrant_seats.c.tournament_id == tournament_id
    )
    sitters = db.scalars(sitting).all()
    db.execute(tournaments.delete().where(tournaments.c.id == tournament_id))
    drop_unused_guests(db, sitters)
