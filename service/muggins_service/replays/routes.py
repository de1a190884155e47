from flask import Response

from ..games.reading import check_finished, read_finished_game, read_game
from ..games.routes import GAME_ID, hold_events
from ..games.transcripts import CONTENT_TYPE, transcript_of
from ..games.views import silence_muted, view_json
from ..http.blueprint import Access, Blueprint, caller, service
from ..http.replies import reply
from ..ratelimits.limits import Limit
from .schemas import Replay
from .steps import deals_json, steps_json

routes = Blueprint("replays", tag="games", path=GAME_ID)

REPLAYS = Limit("replays", "120 per minute")
# A step takes about as many bytes as this many events.
_EVENTS_A_STEP = 3


@routes.get(
    "/v1/games/<game_id>/replay",
    answer=Replay,
    access=Access.OPTIONAL,
    problems=("game_not_finished",),
    limit=REPLAYS,
)
def get_replay(game_id: str) -> Response:
    """Replay a finished game

    Every card is face up, and each step has the whole table, so a viewer needs no rules. Anyone
    who has the game's id may ask.
    """
    unsent = hold_events()
    update = read_game(service(), game_id, caller(), 0, lambda n: unsent.take(n * _EVENTS_A_STEP))
    check_finished(update)
    table, viewer, log = update
    steps = steps_json(table, log)
    silence_muted((step["event"] for step in steps), table, viewer)
    return reply({"game": view_json(table, viewer), "deals": deals_json(log), "steps": steps})


@routes.get(
    "/v1/games/<game_id>/transcript.txt",
    answer={"type": "string"},
    content_type="text/plain",
    access=Access.OPTIONAL,
    problems=("game_not_finished",),
    limit=REPLAYS,
)
def get_transcript(game_id: str) -> Response:
    """Get a finished game as text

    The whole game, in a few lines a deal that a person can read. Anyone who has the game's id may
    ask.
    """
    table, _, log = read_finished_game(service(), game_id, caller())
    return Response(transcript_of(table, log), content_type=CONTENT_TYPE)
