from marshmallow import ValidationError, validates_schema

from ..common import Json
from ..games.schemas.requests import AutoRequest, ClockRequest, RulesRequest
from ..http import request_fields as f
from .matching import FIRST_REACH

HIGHEST_RATING = 9999


class SeekRequest(f.Request):
    """You are paired with someone who asks for the same `rules`, `rated` and `clock`."""

    rules = f.nested(RulesRequest)
    rated = f.Flag("Whether the game moves your ratings.", load_default=False)
    clock = f.nested(ClockRequest, "Two minutes for each decision, unless given.")
    min_rating = f.Whole(
        "The least that your opponent may have. Within this and `max_rating` it looks "
        f"{FIRST_REACH} points to each side of your rating at first, and 10 more each second.",
        most=HIGHEST_RATING,
    )
    max_rating = f.Whole("The most that your opponent may have.", most=HIGHEST_RATING)
    bots = f.Flag("Whether you will play a bot's account. Unless given, only a bot will.")
    public = f.Flag("False keeps the game out of the list of games in play.", load_default=True)
    auto = f.nested(AutoRequest)
    wait = f.Whole("Seconds to wait for an opponent.", most=60, load_default=25)

    @validates_schema
    def _check_together(self, asked: Json, **_: object) -> None:
        if asked.get("min_rating", 0) > asked.get("max_rating", HIGHEST_RATING):
            raise ValidationError("must not be below min_rating", "max_rating")
        if asked.get("clock", {}).keys() & {"join_seconds", "remind_before"}:
            raise ValidationError("has only seconds and on_timeout here", "clock")
