"""What follows from a start, a game's end or a withdrawal, within that same transaction.

It reads only the pairings concerned, so its cost doesn't grow with the field. A game that is now
due is given an id here, and `dealing.py` then starts it in Redis.
"""

from collections.abc import Collection, Iterable, Sequence
from heapq import heappop, heappush
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Connection, bindparam, false, select, union

from ..common.codec import encode
from ..common.ids import new_id
from ..database.tables import entrants, pairings
from ..results.ledger import sitter_id, write_result
from ..results.outcomes import Outcome, entered_result
from ..results.scoring import ENTERED, PLAYED
from . import rows
from .rules.knockout import with_bracket
from .rules.pairings import Pairing
from .rules.progress import Draw, decided
from .rules.tables import with_tables
from .tournament import FINISHED, KNOCKOUT, PLAYING, Tournament, at_one_table

_pairing, _entrant = pairings.c, entrants.c
_IS_OPEN = _pairing.tournament_id == bindparam("tournament"), _pairing.is_over == false()
_OF_GAME = select(_pairing.number, _pairing.first, _pairing.second).where(
    *_IS_OPEN, _pairing.is_dealt.in_([False, True]), _pairing.game_id == bindparam("game")
)
_ANY_OPEN = select(_pairing.number).where(*_IS_OPEN).limit(1)
_SOME: BindParameter[Any] = bindparam("entrants", expanding=True)
_THESE_ENTRANTS = _entrant.tournament_id == bindparam("tournament"), _entrant.number.in_(_SOME)
_STANDING = select(_entrant.number, _entrant.is_withdrawn, _entrant.seed).where(*_THESE_ENTRANTS)
_WAITING = select(_pairing.number).where(*_IS_OPEN, _pairing.game_id.is_(None))
_UNDEALT = select(_pairing.round, _pairing.number, _pairing.first, _pairing.second).where(
    *_IS_OPEN, _pairing.game_id.is_(None), _pairing.table_number.is_(None)
)
_WAITING_FOR = union(*(_UNDEALT.where(side.in_(_SOME)) for side in _pairing["first", "second"]))
_FREE = select(_entrant.number).where(
    *_THESE_ENTRANTS, ~_entrant.is_playing, ~_entrant.is_withdrawn
)
# In one transaction, so that games which end meanwhile don't wait long.
_FORFEITS_AT_ONCE = 20


class Place(NamedTuple):
    """Where a result stands in its tournament."""

    tournament_id: str
    pairing: int


def start(db: Connection, tournament: Tournament, draw: Draw) -> None:
    """An invitation that is still unanswered lapses, and so does an entry that is not approved."""
    times = {"starts_at": None, "lapses_at": tournament.lapses_at}
    rows.touch(
        db, tournament.id, status=PLAYING, is_open=False, games_each=tournament.games, **times
    )
    rows.set_entrants(db, tournament.id, range(len(tournament.entrants)), is_withdrawn=True)
    rows.set_entrants(db, tournament.id, draw.field, is_withdrawn=False, is_in_draw=True)
    if tournament.terms.format == KNOCKOUT:
        _seed(db, tournament.id, draw.field)
    _add_stage(db, tournament, draw, 0)


def _add_stage(db: Connection, head: Tournament, draw: Draw, first: int) -> None:
    """The draw's pairings from the index `first` on are new."""
    drawn = with_tables(draw.pairings, first) if head.terms.is_on_boards else draw.pairings
    rows.add_pairings(db, head.id, dict(enumerate(drawn[first:], first)))
    begin_games(db, head.id, draw.field)


def end_game(db: Connection, tournament_id: str | None, game_id: str) -> Place | None:
    """Free the game's pairing and its entrants. None if no tournament is waiting for the game."""
    if not (tournament_id and rows.touch(db, tournament_id)):
        return None
    if not (row := db.execute(_OF_GAME, {"tournament": tournament_id, "game": game_id}).first()):
        return None
    rows.set_pairing(db, tournament_id, row.number, game_id=None, is_dealt=False)
    rows.set_entrants(db, tournament_id, [row.first, row.second], is_playing=False)
    return Place(tournament_id, row.number)


def withdraw(db: Connection, /, tournament_id: str, number: int, **columns: bool) -> bool:
    """False if the tournament is over. `dealing.py` then sees to their games."""
    head = rows.head_of(db, tournament_id)
    if head is None or head.status == FINISHED:
        return False
    rows.touch(db, tournament_id)
    gone = {"is_withdrawn": True, "plays_out": False, "is_pending": False}
    rows.set_entrants(db, tournament_id, [number], **gone | columns)
    return True


def forfeit_some(db: Connection, tournament_id: str, moment: int) -> bool:
    """Of the games that leavers will not play. Says whether there may be more."""
    left = select(_entrant.number).where(_THESE_ENTRANTS[0], _entrant.is_withdrawn)
    first, second = _pairing.first, _pairing.second
    query = _WAITING.where(
        first.in_(left) | second.in_(left), first.is_not(None), second.is_not(None)
    )
    query = query.order_by(_pairing.number).limit(_FORFEITS_AT_ONCE)
    if numbers := db.scalars(query, {"tournament": tournament_id}).all():
        rows.touch(db, tournament_id)
        advance(db, tournament_id, numbers, moment)
    return len(numbers) == _FORFEITS_AT_ONCE


def advance(db: Connection, tournament_id: str, numbers: Iterable[int], moment: int) -> None:
    """Settle these pairings, which have no game in play, and any that they feed."""
    to_settle, concerned = sorted(numbers), set[int]()
    # In order, so that both winners are in a pairing before it is looked at.
    while to_settle:
        number = heappop(to_settle)
        pairing = rows.pairing_at(db, tournament_id, number)
        pair = [entrant for entrant in pairing.entrants if entrant is not None]
        if len(pair) < 2:
            continue
        concerned.update(pair)
        pairing = settle(db, Place(tournament_id, number), pairing, moment)
        if pairing.is_over and pairing.feeds:
            following, side = pairing.feeds
            rows.set_pairing(
                db, tournament_id, following, **{("first", "second")[side]: pairing.winner}
            )
            if following not in to_settle:
                heappush(to_settle, following)
    if db.scalar(_ANY_OPEN, {"tournament": tournament_id}) is None:
        _end_stage(db, tournament_id, moment)
    else:
        begin_games(db, tournament_id, concerned)


def settle(db: Connection, place: Place, before: Pairing, moment: int) -> Pairing:
    """Write the forfeits of whoever has left it, and close it if it is decided."""
    pair = [entrant for entrant in before.entrants if entrant is not None]
    found = db.execute(_STANDING, {"tournament": place.tournament_id, "entrants": pair}).all()
    withdrawn = {each.number for each in found if each.is_withdrawn}
    after = decided(before, withdrawn, {each.number: each.seed for each in found})
    for forfeit in after.scores[len(before.scores) :]:
        head = _head(db, place.tournament_id)
        source = ENTERED if head.terms.is_on_boards else PLAYED
        write_outcome(db, head, place, Outcome(forfeit.winner), moment, source=source)
    if after.is_over:
        rows.set_pairing(db, *place, is_over=True, winner=after.winner, reports=None)
    return after


def write_outcome(
    db: Connection, head: Tournament, place: Place, outcome: Outcome, when: int, **columns: object
) -> None:
    """For a game that was not played here. `columns` may give the result's `id` or `source`."""
    pair = rows.pairing_at(db, *place).entrants
    found, terms = rows.entrants_of(db, head, pair), head.terms
    seats = tuple(x.seat for x in at_one_table(found[n] for n in pair if n is not None))
    result = entered_result(outcome, terms.rules, seats, head.app, terms.options, when)
    result = result._replace(source=str(columns.pop("source", ENTERED)))
    sitters = [sitter_id(db, x, head.app, terms.options.club_key, may_add=False) for x in seats]
    write_result(
        db, result, sitters, packed_rules=encode(terms.rules), **place._asdict(), **columns
    )


def _end_stage(db: Connection, tournament_id: str, moment: int) -> None:
    """Every pairing is over, so a tiebreak or the playoff is drawn, or else the tournament ends."""
    tournament = rows.with_entrants(db, _head(db, tournament_id))
    draw = rows.draw_of(db, tournament_id)
    playoff, withdrawn = tournament.terms.playoff, tournament.withdrawn
    if not draw.pairings[-1].is_knockout:
        drawn = [*draw.pairings, *(tiebreaks := draw.tiebreaks(playoff, withdrawn))]
        if playoff and not tiebreaks and len(seeds := draw.qualifiers(playoff, withdrawn)) > 1:
            _seed(db, tournament_id, seeds)
            drawn = with_bracket(drawn, seeds, playoff.best_of)
        if len(drawn) > len(draw.pairings):
            _add_stage(db, tournament, Draw(draw.field, tuple(drawn)), len(draw.pairings))
            return
    end(db, tournament_id, draw.winner(withdrawn), moment)


def end(db: Connection, tournament_id: str, winner: int | None, moment: int) -> None:
    rows.touch(db, tournament_id, status=FINISHED, finished_at=moment, winner=winner, is_open=False)
    has_no_games = ~_entrant.is_in_draw | _entrant.is_withdrawn
    everyone = entrants.update().filter_by(tournament_id=tournament_id)
    db.execute(everyone.values(address_mark=None, is_withdrawn=has_no_games))


def begin_games(db: Connection, tournament_id: str, of_entrants: Collection[int]) -> None:
    """Each of these entrants' first pairing in which both are free, unless it is on a board."""
    waiting = db.execute(
        _WAITING_FOR, {"tournament": tournament_id, "entrants": list(of_entrants)}
    ).all()
    involved = list({x for _, _, *pair in waiting for x in pair if x is not None})
    free = set(db.scalars(_FREE, {"tournament": tournament_id, "entrants": involved}))
    for _, number, *pair in sorted(waiting):
        if free.issuperset(pair):
            free.difference_update(pair)
            rows.set_pairing(db, tournament_id, number, game_id=new_id())
            rows.set_entrants(db, tournament_id, pair, is_playing=True)


def _head(db: Connection, tournament_id: str) -> Tournament:
    head = rows.head_of(db, tournament_id)
    assert head is not None
    return head


def _seed(db: Connection, tournament_id: str, best_first: Sequence[int]) -> None:
    for seed, entrant in enumerate(best_first):
        rows.set_entrants(db, tournament_id, [entrant], seed=seed)
