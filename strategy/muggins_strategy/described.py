"""Positions that someone describes in order to get advice, checked to be ones a game can reach."""

from collections.abc import Sequence

from muggins_engine import Card, Rules, check_cards, count_of, value_of

from .pegging import retrace
from .positions import Cards, DiscardPosition, Needs, PlayPosition, Seating
from .ranks import MAX_COUNT


class Impossible(ValueError):
    """Its arguments are a field and what is wrong with it."""


def discarding(
    rules: Rules, hand: Sequence[Card], dealer: bool, players: int, scores: Sequence[int] = ()
) -> DiscardPosition:
    dealt = rules.deal_shape(players).hand
    if len(hand) != dealt:
        raise Impossible("hand", f"these rules deal {dealt} cards to each of {players} players")
    seating = Seating(rules, players, players - 1 if dealer else 0, _needs(rules, scores))
    return DiscardPosition(seating, tuple(hand))


def playing(
    rules: Rules,
    hand: Sequence[Card],
    pile: Sequence[Card],
    played: Sequence[Card] | None = None,
    opponent_played: Sequence[Card] | None = None,
    dealer: bool | None = None,
    starter: Card | None = None,
    discards: Sequence[Card] = (),
    scores: Sequence[int] = (),
) -> PlayPosition:
    if count_of(pile) + min(map(value_of, hand)) > MAX_COUNT:
        raise Impossible("pile", f"counts {count_of(pile)}, so no card in hand fits; say go")
    if scores and starter is None:
        raise Impossible("starter", "is needed with scores, since your hand's points matter then")
    if played is None and opponent_played is None:
        # The seats took turns, and the opponent's was the latest.
        played = pile[len(pile) % 2 :: 2]
    if played is None:
        played = [card for card in pile if card not in (opponent_played or ())]
    if opponent_played is None:
        opponent_played = [card for card in pile if card not in played]
    if len(hand) + len(played) != 4:
        raise Impossible("played", "must list the rest of the four cards that you kept")
    if len(opponent_played) > 4:
        raise Impossible("pile", "has more than four of the opponent's cards")
    try:
        check_cards([*hand, *played, *opponent_played, *discards, *filter(None, [starter])])
    except ValueError as error:
        raise Impossible("hand", f"{error} in this position") from None

    for place in (0, 1) if dealer is None else (int(dealer),):
        by_place = (tuple(played), tuple(opponent_played))[:: -1 if place else 1]
        if _is_turn_of(place, hand, by_place, tuple(pile)):
            seating = Seating(rules, 2, place, _needs(rules, scores))
            return PlayPosition(
                seating, tuple(hand), tuple(discards), starter, by_place, tuple(pile)
            )
    raise Impossible(
        "pile", "can't follow from these cards with you to play; check played and opponent_played"
    )


def _is_turn_of(place: int, hand: Sequence[Card], played: tuple[Cards, ...], pile: Cards) -> bool:
    history = retrace(played)
    if min(value_of(card) for card in hand) <= min(history.lowest[place], 10):
        return False  # The seat passed while it held a card that fitted.
    count, other_is_done = count_of(history.pile), len(played[1 - place]) == 4
    in_turn = history.turn == place or other_is_done
    if pile == history.pile:
        return in_turn or count > MAX_COUNT - 10
    return not pile and in_turn and count + min(map(value_of, hand)) > MAX_COUNT


def _needs(rules: Rules, scores: Sequence[int]) -> Needs | None:
    if any(score >= rules.target for score in scores):
        raise Impossible("scores", f"must be below the target of {rules.target}")
    return Needs(*(rules.target - score for score in scores)) if scores else None
