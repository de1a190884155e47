"""Copying a release's tournaments. Each score becomes a result, which a history may then add to."""

from collections.abc import Container, Iterator
from typing import Any

import msgspec
from sqlalchemy import Connection

from ..database.tables import ERASED, entrants, pairings, result_seats, results
from ..people.rows import person_id
from ..results.ledger import sitter_id
from ..results.scoring import FORFEIT, PLAYED
from ..tournaments import rows
from ..tournaments.rules.pairings import Pairing
from ..tournaments.rules.progress import Draw, Playoff
from ..tournaments.tournament import ENTERING, FINISHED, PLAYING, Entrant, Sitter, Terms, Tournament
from . import released
from .released import Release, Score


def tournaments_with_draws(release: Release) -> Iterator[tuple[released.Tournament, released.Draw]]:
    """A score that was still in a job is entered, if its game is no longer there to give it."""
    scores: dict[str | None, Score] = {}
    for job in release.jobs("advance_tournament"):
        if not job.noted_at:
            scores.update(msgspec.json.decode(job.detail, type=dict[str, Score]).items())

    def entered(pairing: released.Pairing) -> released.Pairing:
        if pairing.game_in_play in release.found["game"] or pairing.game_in_play not in scores:
            return pairing
        return pairing._replace(scores=(*pairing.scores, scores[pairing.game_in_play]))

    for old in release.tournaments():
        draw = old.draw or released.Draw((), ())
        yield old, draw._replace(pairings=tuple(map(entered, draw.pairings)))


def copy_tournament(
    db: Connection, old: released.Tournament, draw: released.Draw, unfinished: Container[str]
) -> dict[str, dict[str, Any]]:
    """The `unfinished` games get their results later. Gives the columns that they will need."""
    organiser = old.organiser_id if person_id(db, old.organiser_id) else None
    playoff = Playoff(*old.playoff) if old.playoff else None
    tournament = Tournament(
        old.id,
        old.name,
        Terms(old.format, old.rules, old.options, old.best_of, playoff),
        old.token_digest,
        old.created_at,
        old.expires_at,
        old.fingerprint,
        organiser,
        None,
        old.token_epoch,
        old.app,
        old.games,
        entrants=tuple(
            Entrant((Sitter(x.seat, x.auto),), x.is_withdrawn, x.plays_out) for x in old.entrants
        ),
        code=old.code,
        is_open=old.code is not None,
        status=FINISHED if old.finished_at else PLAYING if old.draw else ENTERING,
        finished_at=old.finished_at,
    )
    rows.add(db, tournament)
    if old.draw is None:
        return {}
    _add_draw(db, old, draw)
    sitters = [
        sitter_id(db, x.seat, old.app, old.options.club, may_add=False) for x in old.entrants
    ]
    later = {}
    for number, pairing in enumerate(draw.pairings):
        for game_id, score in pairing.scored_games:
            place = {"tournament_id": old.id, "pairing": number}
            place |= {"game_points": score.game_points, "spread": score.spread}
            if game_id and game_id in unfinished:
                later[game_id] = place
            else:
                pair = [ERASED if each is None else sitters[each] for each in pairing.entrants]
                _add_result(db, old, score, pair, {"game_id": game_id, **place})
    if old.finished_at:
        rows.touch(db, old.id, winner=_winner(rows.draw_of(db, old.id), tournament.withdrawn))
    return later


def _winner(draw: Draw, withdrawn: set[int]) -> int | None:
    """As the release named them: of a round robin, the first in the table who had not left."""
    if (final := draw.pairings[-1]).is_knockout:
        return final.winner
    return next(iter(draw.qualifiers(Playoff(1), withdrawn)), None)


def _add_draw(db: Connection, old: released.Tournament, draw: released.Draw) -> None:
    drawn = [
        Pairing(*x[:5], game_id=x.game_in_play, is_over=x.is_over, winner=x.winner)
        for x in draw.pairings
    ]
    rows.add_pairings(db, old.id, dict(enumerate(drawn)))
    for number, pairing in enumerate(draw.pairings):
        if pairing.game_in_play and pairing.opened < len(pairing.game_ids):
            due = pairings.update().filter_by(tournament_id=old.id, number=number)
            db.execute(due, {"is_dealt": False})
    playing = {entrant for each in drawn if each.game_id for entrant in each.entrants}
    for number, entrant in enumerate(old.entrants):
        standing = {
            "is_withdrawn": entrant.is_withdrawn,
            "is_in_draw": number in draw.field,
            "seed": draw.seeds.index(number) if number in draw.seeds else None,
            "is_playing": number in playing,
        }
        db.execute(entrants.update().filter_by(tournament_id=old.id, number=number), standing)


def _add_result(
    db: Connection, old: released.Tournament, score: Score, pair: list[int], row: dict[str, Any]
) -> None:
    """It is in no league, so only the tournament shows it, and only the tournament's columns."""
    row |= {
        "source": PLAYED,
        "finished_at": old.finished_at or old.created_at,
        "preset": old.rules.preset,
        "reason": "target" if score.points else FORFEIT,
        "scores": score.points or (0, 0),
        "winner": score.winner,
        "kind": None if score.winner is None else "win",
        "is_public": False,
    }
    result_id = db.scalar(results.insert().returning(results.c.id), row)
    seats = [{"result_id": result_id, "seat": n, "person_id": x} for n, x in enumerate(pair)]
    db.execute(result_seats.insert(), seats)
