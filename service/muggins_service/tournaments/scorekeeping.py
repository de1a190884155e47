"""The results that people give for a pairing: entered, reported, corrected or voided.

Each function is a transaction, so one that is refused halfway changes nothing.
"""

from typing import NamedTuple

from sqlalchemy import Connection, select

from ..common.problems import Problem
from ..database.tables import pairings, results
from ..results.corrections import Corrector, take_back
from ..results.outcomes import Outcome
from . import advancing, rows
from .advancing import Place
from .loading import TournamentNotFound
from .rules.dependence import has_begun, unsettled_by, without_forfeits
from .rules.pairings import Pairing, Score
from .rules.progress import Draw
from .tournament import FINISHED, PLAYING, Tournament


class Entry(NamedTuple):
    """What someone says of one game of a pairing."""

    place: Place
    # None to void it.
    outcome: Outcome | None
    by: Corrector
    # When a tournament on boards would end for want of another result.
    lapses_at: int
    # The digest of its `Idempotency-Key`, if it has one.
    request: bytes
    # Its index in the pairing, if they gave one.
    game: int | None = None
    finished_at: int | None = None
    # Whom they take the pairing to be between.
    entrants: list[int] | None = None


def report(db: Connection, entry: Entry, entrant: int) -> None:
    """An entrant's own. It stands once the other side has reported the same."""
    tournament, draw, pairing = _found(db, entry)
    if _is_repeat(db, entry):
        return
    assert entry.outcome is not None
    if entrant not in pairing.entrants:
        raise Problem("forbidden", "You can report only your own games")
    game, scores = entry.game, entry.outcome.scores
    if pairing.is_over or game not in (None, len(pairing.scores)):
        said = pairing.scores[-1:] if game is None else pairing.scores[game : game + 1]
        if [score.points for score in said] == [scores]:
            return
        raise Problem("result_fixed", "That game awaits no result; ask the organiser to correct it")
    if tournament.status == FINISHED:
        raise Problem("wrong_phase", "The tournament is over")
    reports = list(pairing.reports)
    reports[pairing.entrants.index(entrant)] = scores
    if reports[0] == reports[1]:
        _record(db, tournament, draw, entry)
    else:
        rows.touch(db, tournament.id)
        rows.set_pairing(db, *entry.place, reports=reports)


def record(db: Connection, entry: Entry) -> None:
    """The organiser's."""
    tournament, draw, pairing = _found(db, entry)
    if _is_repeat(db, entry):
        return
    if tournament.terms.options.rated:
        raise Problem("result_fixed", "A rated tournament has only the games that it deals")
    if pairing.has_game:
        detail = "That pairing has a game in play here; let it finish, or withdraw an entrant"
        raise Problem("wrong_phase", detail)
    seats = (
        seat for n in pairing.entrants if n is not None for seat in tournament.entrants[n].seats
    )
    is_public = not tournament.terms.options.club and any(seat.is_registered for seat in seats)
    if is_public and not tournament.terms.is_on_boards:
        detail = "Outside a club, a registered player's results online are public, and stand"
        raise Problem("result_fixed", detail)
    _record(db, tournament, draw, entry)


def _is_repeat(db: Connection, entry: Entry) -> bool:
    """Notes the request, if it is not."""
    whose = {"tournament_id": entry.place.tournament_id, "number": entry.place.pairing}
    last = db.scalar(select(pairings.c.request).filter_by(**whose))
    rows.set_pairing(db, *entry.place, request=entry.request)
    return bool(entry.request) and last == entry.request


def _found(db: Connection, entry: Entry) -> tuple[Tournament, Draw, Pairing]:
    if (head := rows.head_of(db, entry.place.tournament_id)) is None:
        raise TournamentNotFound
    draw = rows.draw_of(db, head.id)
    if entry.place.pairing >= len(draw.pairings):
        raise Problem("pairing_not_found", "Give an index into the tournament's pairings")
    pairing = draw.pairings[entry.place.pairing]
    if None in pairing.entrants:
        raise Problem("wrong_phase", "That pairing is still waiting for an earlier one's winner")
    if entry.entrants not in (None, list(pairing.entrants)):
        raise Problem("wrong_phase", "That pairing is between other entrants; look at it again")
    return rows.with_entrants(db, head), draw, pairing


def _record(db: Connection, tournament: Tournament, draw: Draw, entry: Entry) -> None:
    place, moment = entry.place, entry.by.moment
    before, gone = draw.pairings[place.pairing], _gone(db, tournament)
    played = without_forfeits(before, gone)
    if (game := _game_meant(before, played, entry)) is None:
        if any(before.reports):
            rows.touch(db, tournament.id)
            rows.set_pairing(db, *place, reports=None)
        return
    rows.touch(
        db, tournament.id, status=PLAYING, finished_at=None, winner=None, lapses_at=entry.lapses_at
    )
    rows.set_entrants(db, tournament.id, gone, is_withdrawn=True)
    _reopen(db, place, before.scores[len(played) :], entry.by)
    _rewrite(db, tournament, entry, played[game] if game < len(played) else None)
    if game < len(before.scores):
        rows.set_pairing(db, *place, is_corrected=True)
    reopened = rows.pairing_at(db, *place)
    _check_none_too_many(reopened)
    advancing.settle(db, place, reopened, moment)
    after = rows.pairing_at(db, *place)
    unsettled = unsettled_by(draw, place.pairing, after)
    _undo(db, draw, entry, unsettled, gone)
    is_as_it_was = before.is_over and after.is_over and before.feeds and not unsettled
    advancing.advance(db, tournament.id, [] if is_as_it_was else [place.pairing], moment)
    if tournament.finished_at and before.is_over and _is_finished(db, tournament.id):
        rows.touch(db, tournament.id, finished_at=tournament.finished_at)


def _gone(db: Connection, tournament: Tournament) -> set[int]:
    """With a winner who had gone home, and anyone who has been erased since the end."""
    return {
        number
        for number, each in rows.entrants_of(db, tournament).items()
        if each.is_withdrawn or any(seat.is_erased for seat in each.seats)
    }


def _game_meant(pairing: Pairing, played: tuple[Score, ...], entry: Entry) -> int | None:
    """Unless given, the one that awaits a result, or else the last. None if nothing changes."""
    is_decided = pairing.is_over and len(played) == len(pairing.scores)
    if entry.outcome is None:
        if not played and pairing.scores:
            detail = "That forfeit stands, since its entrant has left; if they played, enter it"
            raise Problem("result_fixed", detail)
        game = len(played) - 1 if entry.game is None else entry.game
        return game if 0 <= game < len(played) else None
    last = len(played) - is_decided
    if (game := last if entry.game is None else entry.game) > last:
        raise Problem.invalid(("game", f"must be at most {last}, since there is no later one"))
    known = [(score.winner, score.points) for score in pairing.scores[game : game + 1]]
    return None if known == [entry.outcome] and not entry.finished_at else game


def _reopen(db: Connection, place: Place, forfeits: tuple[Score, ...], by: Corrector) -> None:
    """The forfeits are written again, if they still follow."""
    for forfeit in forfeits:
        take_back(db, forfeit.result_id, by, is_void=True)
    rows.set_pairing(db, *place, is_over=False, winner=None, reports=None)


def _rewrite(db: Connection, tournament: Tournament, entry: Entry, old: Score | None) -> None:
    """An amended result keeps its id, and so its place among the pairing's games, and its time."""
    when, kept = entry.by.moment, {}
    if old:
        when = db.execute(select(results.c.finished_at).filter_by(id=old.result_id)).scalar_one()
        take_back(db, old.result_id, entry.by, is_void=entry.outcome is None)
        kept = {"id": old.result_id}
    if entry.outcome:
        when = entry.finished_at or when
        advancing.write_outcome(db, tournament, entry.place, entry.outcome, when, **kept)


def _check_none_too_many(pairing: Pairing) -> None:
    earlier = pairing._replace(scores=pairing.scores[:-1])
    if max(earlier.wins) > pairing.best_of // 2 or None in (x.winner for x in earlier.scores):
        detail = "The match would have ended before its last game; void that one first"
        raise Problem("result_fixed", detail)


def _undo(db: Connection, draw: Draw, entry: Entry, unsettled: list[int], gone: set[int]) -> None:
    """Take back what had followed from the result, unless any of that has been played."""
    tournament_id, source = entry.place.tournament_id, draw.pairings[entry.place.pairing]
    if begun := [each for each in unsettled if has_begun(draw.pairings[each], gone)]:
        later = f"one in round {draw.pairings[begun[0]].round} has been dealt or has a result"
        raise Problem("result_fixed", f"A later game depends on that result: {later}")
    for number in unsettled:
        _reopen(db, Place(tournament_id, number), draw.pairings[number].scores, entry.by)
    if not source.is_knockout:
        rows.drop_pairings(db, tournament_id, unsettled)
        return
    for feeder in (source, *(draw.pairings[each] for each in unsettled))[: len(unsettled)]:
        assert feeder.feeds is not None
        number, side = feeder.feeds
        rows.set_pairing(db, tournament_id, number, **{("first", "second")[side]: None})


def _is_finished(db: Connection, tournament_id: str) -> bool:
    head = rows.head_of(db, tournament_id)
    return head is not None and head.status == FINISHED
