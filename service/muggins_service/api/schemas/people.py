"""What clients get back about players, and what a webhook is sent."""

from .described import Answer, flag, many, one, text, time, whole


class PlayerKey(Answer):
    name = text()
    key = text("Shown only here, and there is no other way back to the name. Keep it secret.")


class Standing(Answer):
    wins = whole()
    losses = whole()
    games_won = whole("Wins by their worth: a lurch counts as two.")
    games_lost = whole()


class Rivalry(Standing):
    """The record against one opponent."""

    name = text()
    bot = text("Which bot the opponent is, if it is one.", null=True)
    verified = flag("Whether the opponent is a registered player.")


class Record(Standing):
    items = many(Rivalry)
    next_cursor = text("The `cursor` for the next page; null on the last.", null=True)


class WebhookData(Answer):
    game_id = text()
    seq = whole("Messages may come out of order: a lower `seq` is older news.")
    phase = text()
    waiting_on = many(whole())
    scores = many(whole(), "By side.")
    deadline = time(null=True)
    winner = whole("As in the result.", null=True)
    reason = text("As in the result.", null=True)


class WebhookMessage(Answer):
    type = text("`game.decision` or `game.finished`.")
    timestamp = time()
    data = one(WebhookData)
