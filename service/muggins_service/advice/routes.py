from collections.abc import Callable, Iterable

from flask import Response

from muggins_engine import IllegalMove, Rules, TranscriptError, read_transcript, view
from muggins_strategy import advice, described, written_advice
from muggins_strategy.analysis import analyse
from muggins_strategy.written_analysis import analyse_transcript

from ..common import Json
from ..common.cpu import TimeSlice
from ..common.problems import Problem
from ..games.access import acting_seat
from ..games.reading import read_finished_game, read_game, refusal
from ..games.routes import GAME_ID
from ..games.schemas.requests import rules_from
from ..http.blueprint import Access, Blueprint, caller, client, required_caller, service
from ..http.replies import reply
from ..ratelimits.limits import Limit
from . import schemas

ADVICE = Limit("hints and pieces of advice", "600 per minute")
ANALYSES = Limit("analyses", "60 per minute")
routes = Blueprint(
    "advice", "What the expert would do, and how a finished game was played.", path=GAME_ID
)


@routes.get(
    "/v1/games/<game_id>/hint",
    answer=schemas.Advice,
    access=Access.REQUIRED,
    problems=("game_finished", "not_your_turn", "not_allowed"),
    limit=ADVICE,
)
def get_hint(game_id: str) -> Response:
    """Rank the choices of your present decision

    It uses only what your seat can see. In a count, the choices are the groups still unclaimed.
    """
    table, viewer, _ = read_game(service(), game_id, required_caller())
    seat = acting_seat(table, viewer)
    if not table.options.allows_hints:
        raise Problem("not_allowed", "Hints are off in this game; see its analysis when it is over")
    if table.game.result:
        error = IllegalMove("game_finished", "The game is over; see its analysis")
    elif seat not in table.game.waiting_on:
        error = IllegalMove("not_your_turn", "You have no decision to make; ask when you do")
    else:
        return _reply_choices(advice.hint(view(table.game, seat)))
    raise refusal(table, seat, error)


@routes.get(
    "/v1/games/<game_id>/analysis",
    answer=schemas.Analysis,
    access=Access.OPTIONAL,
    problems=("game_not_finished",),
    limit=ANALYSES,
)
def get_analysis(game_id: str) -> Response:
    """Rate each seat's luck and skill in a finished game"""
    table, _, log = read_finished_game(service(), game_id, caller())
    game, events = table.game, (event for _, event in log)
    scores = table.starting_scores or (0,) * len(game.scores)
    pause = TimeSlice().yield_if_due
    seats = analyse(game.rules, game.players, scores, events, pause)
    return reply({"seats": [seat.as_json() for seat in seats]})


@routes.post(
    "/v1/analysis", body=schemas.AnalysisRequest, answer=schemas.TranscriptAnalysis, limit=ANALYSES
)
def analyse_text(body: Json) -> Response:
    """Rate luck and skill in a transcript

    It may be a whole game, or as little as one hand. The seats whose cards it has are rated, and
    `notes` says what was miscounted and what could not be judged. A line that can't have happened
    is refused, with its number. Each 20 deals count as one more analysis.
    """
    pause = TimeSlice().yield_if_due
    try:
        transcript = read_transcript(body["transcript"], pause)
    except TranscriptError as error:
        raise Problem.invalid(("transcript", str(error))) from None
    ANALYSES.spend(service(), client(), len(transcript.deals) // 20)
    return reply(analyse_transcript(transcript, pause).as_json())


@routes.post(
    "/v1/advice/discard", body=schemas.DiscardAdviceRequest, answer=schemas.Advice, limit=ADVICE
)
def advise_discard(body: Json) -> Response:
    """Rank every discard from a hand

    Where suits are left out, so are flushes and nobs, and choices that read the same are listed
    once. An `x` is given a rank that avoids pairs and runs where it can.
    """
    usual = written_advice.rules_for(body["hand"], body["players"])
    return _advise(written_advice.for_discard, rules_from(body) if "rules" in body else usual, body)


@routes.post("/v1/advice/play", body=schemas.PlayAdviceRequest, answer=schemas.Advice, limit=ADVICE)
def advise_play(body: Json) -> Response:
    """Rank every card that can be played"""
    return _advise(written_advice.for_play, rules_from(body), body)


def _advise(advise: Callable[..., written_advice.Advice], rules: Rules, body: Json) -> Response:
    try:
        return reply(advise(**{**body, "rules": rules}).as_json())
    except described.Impossible as error:
        raise Problem.invalid(error.args) from None


def _reply_choices(choices: Iterable[advice.Choice]) -> Response:
    return reply({"choices": [advice.rounded(choice._asdict()) for choice in choices]})
