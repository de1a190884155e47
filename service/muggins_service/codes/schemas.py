from ..games.schemas.answers import Rules, Seat
from ..games.store.codes import EXPIRED, FULL
from ..http.answer_fields import Answer, many, one, text, word

# These are copied from the spectator's view.
SHOWN_WHILE_OPEN = ("id", "app", "rules", "seats")


class Code(Answer):
    """All but `status` and `kind` are null unless the code is open."""

    status = word(("open", FULL, EXPIRED), "`expired` is also for a game that was called off.")
    kind = word(("game",), "What the code is for.")
    id = text("The game's.", null=True)
    app = text("The name of the app that hosts the game, if one does.", null=True)
    rules = one(Rules, null=True)
    names = many(text(null=True), "By seat; null for one that is open.", null=True)
    seats = many(Seat, null=True)
