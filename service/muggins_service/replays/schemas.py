from ..games.schemas.answers import Event, View
from ..http.answer_fields import Answer, card, cards, many, one, whole


class ReplayDeal(Answer):
    """One deal's cards, as far as it got."""

    dealer = whole()
    hands = many(cards(), "By seat, as they were dealt.")
    discards = many(cards(), "By seat.")
    crib = cards("Any from the deck, and then the discards in the order in which they were made.")
    starter = card(null=True)


class ReplayEvent(Event):
    """An event with all its cards. `discarded` always has `cards`."""

    hands = many(cards(), "In `dealt`: by seat.", optional=True)
    crib = cards("In `dealt`: what the deck gave to the crib.", optional=True)


class ReplayStep(Answer):
    """An event, and the table after it."""

    event = one(ReplayEvent)
    hands = many(cards(), "By seat: not yet discarded or played.")
    played = many(cards(), "By seat, for the whole deal. In the show these are the hands.")
    crib = cards()
    starter = card(null=True)
    pile = cards("Played since the count was last reset.")
    count = whole("The running count of the play.")
    deal_number = whole("0 before the first deal.")
    dealer = whole(null=True)
    scores = many(whole(), "By side: the front pegs.")
    back_pegs = many(whole(), "By side.")


class Replay(Answer):
    game = one(View)
    deals = many(ReplayDeal)
    steps = many(ReplayStep)
