"""What clients get back from the routes that need no game."""

from .described import Answer, flag, many, number, one, text, whole
from .game import Auto, Combination, Rules


class HandScore(Answer):
    points = whole()
    combinations = many(Combination)
    say = text("The traditional count.")


class PlayScore(HandScore):
    count = whole("The running count after the last card.")


class Preset(Rules):
    auto = one(Auto, "A seat's switches unless it says otherwise.")


class Presets(Answer):
    class Meta(Answer.Meta):
        # A generated Python class that is named after one of its fields fails its type check.
        title = "PresetList"

    default = text("The preset of a game that names none.")
    presets = many(Preset)


class Strength(Answer):
    """A measured result of two-player games, each deal played from both seats."""

    against = text("The bot one step down the ladder.")
    preset = text()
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


class Health(Answer):
    status = text("`ok`.")


class FieldError(Answer):
    field = text("A dotted path, such as `seats.1.name`.")
    message = text()


class Problem(Answer):
    """An error, in the form of RFC 9457."""

    type = text("`about:blank`: tell problems apart by `code`.")
    title = text("The status, in words.")
    status = whole()
    code = text("Stable, for programs.")
    detail = text("What went wrong and what to do instead, for people.")
    errors = many(FieldError, "With `invalid_request`.", optional=True)
    actions = many(text(), "With status 409: what the game awaits from the seat.", optional=True)
    request_id = text("With `internal_error`: finds the fault in the service's log.", optional=True)
