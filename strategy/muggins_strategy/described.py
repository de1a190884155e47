"""Positions that someone describes in order to get advice, checked to be ones a game can reach."""

from collections.abc import Sequence

from muggins_engine import Card, Rules, count_of, value_of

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
    if count_of(pile) > MAX_COUNT:
        raise Impossible("pile", f"counts {count_of(pile)}, but the count never passes 31")
    if count_of(pile) + min(map(value_of, hand)) > MAX_COUNT:
        raise Impossible("pile", f"counts {count_of(pile)}, so no card in hand fits; say go")
    if scores and starter is None:
        raise Impossible("starter", "is needed with scores, since your hand's points matter then")
    if len(discards) > rules.deal_shape(2).discards:
        raise Impossible("discards", "has more cards than these rules have you discard")
    _check_distinct(
        hand=hand,
        played=played or (),
        opponent_played=opponent_played or (),
        pile=[card for card in pile if card not in (*(played or ()), *(opponent_played or ()))],
        discards=discards,
        starter=[starter] if starter else [],
    )

    if played is None and opponent_played is not None:
        played = [card for card in pile if card not in opponent_played]
    gone = 4 - len(hand)
    if len(pile) < gone if played is None else len(played) != gone:
        raise Impossible("played", "must list the rest of the four cards that you kept")

    for place in (0, 1) if dealer is None else (int(dealer),):
        mine = _share_of(pile, place, gone) if played is None else played
        theirs = opponent_played
        if theirs is None:
            theirs = [card for card in pile if card not in mine]
        by_place = (tuple(theirs), tuple(mine)) if place else (tuple(mine), tuple(theirs))
        is_whole = len(mine) == gone and len(theirs) <= 4
        if is_whole and _leads_to_turn(place, hand, by_place, tuple(pile)):
            seating = Seating(rules, 2, place, _needs(rules, scores))
            return PlayPosition(
                seating, tuple(hand), tuple(discards), starter, by_place, tuple(pile)
            )
    raise Impossible(
        "pile", "can't follow from these cards with you to play; check played and opponent_played"
    )


def _check_distinct(**fields: Sequence[Card]) -> None:
    found_in: dict[Card, str] = {}
    for field, cards in fields.items():
        for card in cards:
            if card in found_in:
                raise Impossible(field, f"has {card}, which is in {found_in[card]} too")
            found_in[card] = field


def _share_of(pile: Sequence[Card], place: int, number: int) -> list[Card]:
    """The seat's cards in a deal's first pile: every other one, and all after the other's go."""
    theirs = pile[1 - place :: 2][: len(pile) - number]
    return [card for card in pile if card not in theirs]


def _leads_to_turn(
    place: int, hand: Sequence[Card], played: tuple[Cards, ...], pile: Cards
) -> bool:
    """Whether these cards, played by the rules, leave the seat to play on this pile."""
    waiting = [list(cards) for cards in played]
    # The other's cards that are still hidden may be as high as tens.
    held = [[10] * (4 - len(cards)) for cards in played]
    held[place] = [value_of(card) for card in hand]
    laid: Cards = ()
    turn = passes = 0
    while True:
        room = MAX_COUNT - count_of(laid)
        if waiting[turn] and value_of(waiting[turn][0]) <= room:
            laid, passes = (*laid, waiting[turn].pop(0)), 0
        elif any(value <= room for value in (*map(value_of, waiting[turn]), *held[turn])):
            return turn == place and laid == pile and not any(waiting)
        else:
            passes += 1
        if passes == 2:
            laid, passes = (), 0
        turn = 1 - turn


def _needs(rules: Rules, scores: Sequence[int]) -> Needs | None:
    if any(score >= rules.target for score in scores):
        raise Impossible("scores", f"must be below the target of {rules.target}")
    return Needs(*(rules.target - score for score in scores)) if scores else None
