from dataclasses import asdict

from flask import Response

import muggins_engine as engine
from muggins_engine._notation import is_whole
from muggins_engine._written_scores import score_written_hand, score_written_pile, with_starter
from muggins_strategy.bots import BOTS, measured_strength

from ..common import Json
from ..common.problems import Problem
from ..games.schemas.requests import rules_from
from ..http.blueprint import Blueprint
from ..http.replies import reply
from . import schemas

routes = Blueprint("reference", "Score any cards, and list the rule books and the bots.")


@routes.post("/v1/score/hand", body=schemas.ScoreHandRequest, answer=schemas.HandScore)
def score_hand(body: Json) -> Response:
    """Score a hand or a crib

    Where suits are left out, a flush or nobs counts only if those given prove it. An `x` is a
    ten-card that is in no pair or run. Five of a rank is refused.
    """
    try:
        cards, among_cards = with_starter(body["cards"])
    except ValueError as error:
        raise Problem.invalid(("cards", str(error))) from None
    starter, rules = body.get("starter", among_cards), rules_from(body)
    if among_cards not in (None, starter):
        raise Problem.invalid(("starter", f"is not the {among_cards} that cards has as starter"))
    if starter in cards and is_whole(starter):
        raise Problem.invalid(("starter", f"{starter} is also in cards"))
    try:
        scored = score_written_hand(cards, starter, crib=body["crib"], rules=rules)
    except ValueError as error:
        raise Problem.invalid(("starter", str(error))) from None
    return reply(scored.as_json())


@routes.post("/v1/score/play", body=schemas.ScorePlayRequest, answer=schemas.PlayScore)
def score_play(body: Json) -> Response:
    """Score the last card of a pile

    Go and last card depend on what the seats still hold, so they are not included.
    """
    try:
        scored = score_written_pile(body["cards"])
    except ValueError as error:
        raise Problem.invalid(("cards", str(error))) from None
    return reply(scored.as_json())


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
