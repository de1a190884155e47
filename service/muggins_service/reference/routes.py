from collections.abc import Sequence
from dataclasses import asdict

from flask import Response

import muggins_engine as engine
from muggins_strategy.bots import BOTS, measured_strength

from ..common import Json
from ..common.problems import Problem
from ..games.schemas.requests import rules_from
from ..games.views import combinations_json
from ..http.blueprint import Blueprint
from ..http.replies import reply
from . import schemas

routes = Blueprint("reference", "Score any cards, and list the rule books and the bots.")


@routes.post("/v1/score/hand", body=schemas.ScoreHandRequest, answer=schemas.HandScore)
def score_hand(body: Json) -> Response:
    """Score a hand or a crib"""
    found = engine.score_hand(
        body["cards"], body["starter"], crib=body["crib"], rules=rules_from(body)
    )
    return reply(_score_json(found, engine.say_hand(found)))


@routes.post("/v1/score/play", body=schemas.ScorePlayRequest, answer=schemas.PlayScore)
def score_play(body: Json) -> Response:
    """Score the last card of a pile

    Go and last card depend on what the seats still hold, so they are not included.
    """
    try:
        found = engine.score_play(body["cards"])
    except ValueError as error:
        raise Problem.invalid(("cards", str(error))) from None
    count = engine.count_of(body["cards"])
    return reply({**_score_json(found, engine.say_play(found, count)), "count": count})


@routes.get("/v1/rules", answer=schemas.Presets)
def list_rules() -> Response:
    """List the presets"""
    presets = [{**asdict(rules), "auto": rules.auto._asdict()} for rules in engine.PRESETS.values()]
    return reply({"default": engine.preset().preset, "presets": presets})


@routes.get("/v1/bots", answer=schemas.Bots)
def list_bots() -> Response:
    """List the house bots"""
    bots = [
        {
            "name": bot.name,
            "version": bot.version,
            "description": bot.description,
            "calls_muggins": bot.calls_muggins,
            "strength": measured_strength(bot.name),
        }
        for bot in BOTS.values()
    ]
    return reply({"bots": bots})


def _score_json(found: Sequence[engine.Combination], say: str) -> Json:
    return {"points": engine.total(found), "combinations": combinations_json(found), "say": say}
