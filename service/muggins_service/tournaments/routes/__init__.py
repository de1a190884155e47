"""What the routes of a tournament share."""

from ...common import Json
from ...http.blueprint import PathParameter, service
from ...people.callers import Caller
from ..access import Role, role_of
from ..loading import load
from ..tournament import Tournament
from ..views import tournament_json

ONE = "/v1/tournaments/<tournament_id>"
TOURNAMENT_ID = PathParameter(
    "tournament_id",
    "The tournament's `id`.",
    "tournament_not_found",
    ("create_tournament", "$response.body#/tournament/id"),
)


def role_in(tournament: Tournament, who: Caller | None) -> Role:
    return role_of(service(), tournament, who)


def json_for(tournament: Tournament, role: Role, omit: str | None = None) -> Json:
    return tournament_json(tournament, role, service().settings, omit)


def as_it_stands(tournament_id: str, who: Caller) -> Json:
    tournament = load(service(), tournament_id, with_draw=True)
    return json_for(tournament, role_in(tournament, who))
