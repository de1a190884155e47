from muggins_engine import PRESETS

from ..games.schemas.answers import Auto, Combination, Rules
from ..games.schemas.requests import RulesRequest
from ..http import request_fields as f
from ..http.answer_fields import Answer, flag, many, number, one, text, whole, word


class ScoreHandRequest(f.Request):
    cards = f.WrittenHand(
        "The hand or the crib. A fifth card, or one in brackets, is the starter.",
        4,
        5,
        required=True,
    )
    starter = f.written_card("Without one, the answer is what the four hold, and their `mean`.")
    crib = f.Flag("Whether the cards are a crib, which matters to a flush.", load_default=False)
    rules = f.nested(RulesRequest)


class ScorePlayRequest(f.Request):
    cards = f.WrittenCards("The pile since the count was reset, in order.", 1, 13, required=True)


class Score(Answer):
    points = whole()
    combinations = many(Combination)
    say = text("The traditional count.")
    note = text("What was left out or assumed, for want of a suit or a rank.", optional=True)


class HandScore(Score):
    mean = number("Without a starter: the mean score over all starters.", optional=True)


class PlayScore(Score):
    count = whole("The running count after the last card.")


class Preset(Rules):
    auto = one(Auto, "A seat's switches unless it says otherwise.")


class Presets(Answer):
    class Meta(Answer.Meta):
        # A generated Python class that is named after one of its fields fails its type check.
        title = "PresetList"

    default = word(PRESETS, "The preset of a game that names none.")
    presets = many(Preset)


class Strength(Answer):
    """A measured result of two-player games, each deal played from both seats."""

    against = text("The bot one step down the ladder.")
    preset = word(PRESETS)
    games = whole()
    win_rate = number("From 0 to 1.")
    win_rate_error = number("Half the width of its 95% interval.")


class Bot(Answer):
    name = text("What to put in a seat's `bot`.")
    version = whole("Goes up whenever the bot's choices change.")
    description = text()
    calls_muggins = flag()
    strength = many(Strength)


class Bots(Answer):
    class Meta(Answer.Meta):
        title = "BotList"  # As for Presets.

    bots = many(Bot, "Weakest first.")
