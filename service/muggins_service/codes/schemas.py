from ..games.schemas.answers import Rules, Seat
from ..games.store.codes import EXPIRED, FINISHED, FULL, GAME, TOURNAMENT
from ..http.answer_fields import Answer, flag, many, one, text, word

# These are copied from the spectator's view.
SHOWN_WHILE_OPEN = ("id", "rated", "practice", "app", "rules", "seats")


class Code(Answer):
    """All but `status` and `kind` are null unless it is open, but a tournament's id and name."""

    status = word(
        ("open", FULL, FINISHED, EXPIRED), "`expired` is also for a game that was called off."
    )
    kind = word((GAME, TOURNAMENT), "What the code is for.")
    id = text("The game's, or the tournament's.", null=True)
    name = text("A tournament's.", null=True)
    rated = flag("Whether it is only for registered players.", null=True)
    practice = flag(
        "Whether the host chose the deck or the scores with a `setup`, and so may know every card. "
        "Tell the joiner before they sit.",
        null=True,
    )
    app = text("The name of the app that hosts the game, if one does.", null=True)
    club = text("The club that you become a member of by sitting down, if any.", null=True)
    rules = one(Rules, null=True)
    names = many(
        text(null=True), "By seat, null for an open one; or those who have entered.", null=True
    )
    seats = many(Seat, "A game's.", null=True)
