"""A tournament as the API shows it."""

from cachetools import LRUCache, cached
from msgspec import Raw, json

from ..common import Json
from ..common.cpu import paced
from ..common.times import rfc3339
from ..games.options import Allow
from ..people.person import club_id
from ..settings import Settings
from .access import Role
from .rules.pairings import Pairing
from .rules.scorecards import standings
from .rules.tables import in_play
from .tournament import KNOCKOUT, PLAYING, ROUND_ROBIN, TIEBREAK, Entrant, Tournament

_NO_LISTS = dict.fromkeys(("entrants", "pairings", "standings"), ())
_MAX_CACHED = 20


def tournament_json(
    tournament: Tournament, role: Role, settings: Settings, omit: str | None = None
) -> Json:
    """Unless the lists are omitted, it must have been loaded with its draw."""
    terms, expires_at = tournament.terms, tournament.expires_at(settings)
    entrant = None if role.entrant is None else tournament.entrants[role.entrant]
    club, app_id = terms.options.club_key, tournament.app_id
    you = {
        "organiser": role.is_organiser,
        "entrant": role.entrant,
        "status": entrant and entrant.status,
        "game_id": None if role.entrant is None else tournament.games_in_play.get(role.entrant),
    }
    takes_part, starts_at = role != Role(), tournament.starts_at
    winner = None if tournament.winner is None else tournament.entrants[tournament.winner]
    return {
        "id": tournament.id,
        "name": tournament.name,
        "format": terms.format,
        "status": tournament.status,
        "play": terms.play,
        "partners": terms.partners,
        "code": tournament.code if tournament.is_open else None,
        "room_code": tournament.code if takes_part and not tournament.finished_at else None,
        "approval": tournament.needs_approval,
        "starts_at": starts_at and rfc3339(starts_at),
        "tag": terms.options.tag if takes_part else None,
        "games": tournament.games_each,
        "best_of": terms.best_of if terms.format == KNOCKOUT else None,
        "playoff": terms.playoff and terms.playoff._asdict(),
        "rules": terms.rules,
        "clock": terms.options.clock,
        "allow": terms.options.allow or Allow(),
        "rated": terms.options.rated,
        "organiser": tournament.organiser_name,
        "app": tournament.app and tournament.app.name,
        "winner": tournament.winner,
        "winner_name": winner and winner.name,
        "created_at": rfc3339(tournament.created_at),
        "finished_at": tournament.finished_at and rfc3339(tournament.finished_at),
        "expires_at": expires_at and rfc3339(expires_at),
        "club": terms.options.club if takes_part else None,
        "club_id": club_id(app_id, club) if takes_part and club else None,
        "you": None if role == Role() else you,
        **(_NO_LISTS if omit else _lists(tournament)),
    }


def standings_json(tournament: Tournament) -> list[Json]:
    assert tournament.draw is not None
    return [
        {
            "place": place,
            "entrant": scorecard.entrant,
            "name": tournament.entrants[scorecard.entrant].name,
            "games": scorecard.games,
            "wins": scorecard.wins,
            "game_points": scorecard.game_points,
            "spread": scorecard.spread,
            "plus_points": scorecard.plus_points,
        }
        for place, scorecard in standings(*tournament.draw)
    ]


# Each change is shown to every listener.
@cached(LRUCache(_MAX_CACHED), key=lambda tournament: (tournament.id, tournament.version))
def _lists(tournament: Tournament) -> dict[str, Raw]:
    assert tournament.draw is not None
    pairings, playing = tournament.draw.pairings, in_play(tournament.draw.pairings)
    lists = {
        "entrants": [_entrant_json(each, tournament.takes_entries) for each in tournament.entrants],
        "pairings": [
            _pairing_json(each, number in playing and not tournament.finished_at)
            for number, each in enumerate(paced(pairings))
        ],
        "standings": standings_json(tournament),
    }
    return {name: Raw(json.encode(each)) for name, each in lists.items()}


def _entrant_json(entrant: Entrant, has_room: bool) -> Json:
    seats = entrant.seats
    return {
        "name": entrant.name,
        "names": [seat.name for seat in seats],
        "kind": "bot" if all(seat.bot or seat.is_bot_account for seat in seats) else "person",
        "bot": seats[0].bot if all(seat.bot for seat in seats) else None,
        "verified": all(seat.is_registered for seat in seats),
        "status": entrant.status,
        "approvable": has_room and entrant.is_pending and not entrant.is_in_draw,
    }


def _pairing_json(pairing: Pairing, is_in_play: bool) -> Json:
    has_begun = pairing.game_ids or (pairing.table and is_in_play)
    return {
        "round": pairing.round,
        "stage": TIEBREAK if pairing.is_tiebreak else KNOCKOUT if pairing.best_of else ROUND_ROBIN,
        "entrants": pairing.entrants,
        "status": "finished" if pairing.is_over else PLAYING if has_begun else "waiting",
        "table": pairing.table,
        "dealer": pairing.dealer,
        "game_ids": pairing.game_ids,
        "scores": [score.points or None for score in pairing.scores],
        "winners": [score.winner for score in pairing.scores],
        "margins": [score.spread for score in pairing.scores],
        "reasons": [score.reason for score in pairing.scores],
        "reports": pairing.reports,
        "corrected": pairing.is_corrected,
        "wins": pairing.wins,
        "winner": pairing.winner,
        "feeds": pairing.feeds and pairing.feeds[0],
    }
