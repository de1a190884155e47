"""Positions that someone describes in order to get advice, checked to be ones a game can reach.

A card that is written without a suit gets a stand-in, and the position is then not `suited`.
"""

from collections.abc import Sequence

from muggins_engine import Card, Rules, count_of, value_of
from muggins_engine._notation import Written, check_written, is_whole, worth_of
from muggins_engine._stand_ins import stand_ins, ways_to_match

from .positions import Cards, DiscardPosition, Needs, PlayPosition, Seating
from .ranks import MAX_COUNT

_LONGEST_PILE = 7
_CANNOT_FOLLOW = "can't follow from these cards with you to play; check played and opponent_played"


class Impossible(ValueError):
    """Its arguments are a field and what is wrong with it."""

    def __str__(self) -> str:
        return ": ".join(self.args)


def discarding(
    rules: Rules, hand: Sequence[Written], dealer: bool, players: int, scores: Sequence[int] = ()
) -> DiscardPosition:
    if players not in (2, 3, 4):
        raise Impossible("players", "must be 2, 3 or 4")
    dealt = rules.deal_shape(players).hand
    if len(hand) != dealt:
        raise Impossible("hand", f"these rules deal {dealt} cards to each of {players} players")
    _check_distinct(hand=hand)
    place, suited = players - 1 if dealer else 0, all(map(is_whole, hand))
    seating = Seating(rules, players, place, _needs(rules, scores), suited)
    return DiscardPosition(seating, tuple(stand_ins(hand)))


def playing(
    rules: Rules,
    hand: Sequence[Written],
    pile: Sequence[Written],
    played: Sequence[Written] | None = None,
    opponent_played: Sequence[Written] | None = None,
    dealer: bool | None = None,
    starter: Written | None = None,
    discards: Sequence[Written] = (),
    scores: Sequence[int] = (),
) -> PlayPosition:
    if not 1 <= len(hand) <= 4:
        raise Impossible("hand", f"must have 1 to 4 cards, not {len(hand)}")
    if len(pile) > _LONGEST_PILE:
        raise Impossible("pile", f"must have at most {_LONGEST_PILE} cards, not {len(pile)}")
    count = sum(map(worth_of, pile))
    if count > MAX_COUNT:
        raise Impossible("pile", f"counts {count}, but the count never passes 31")
    if count + min(map(worth_of, hand)) > MAX_COUNT:
        raise Impossible("pile", f"counts {count}, so no card in hand fits; say go")
    if scores and starter is None:
        raise Impossible("starter", "is needed with scores, since your hand's points matter then")
    if len(discards) > rules.deal_shape(2).discards:
        raise Impossible("discards", "has more cards than these rules have you discard")

    if dealer and len(hand) == 4 and not (pile or played or opponent_played):
        raise Impossible(
            "pile", "is empty, but the dealer doesn't lead; give the card that was led"
        )

    cut = [starter] if starter else []
    if all(
        map(is_whole, (*hand, *pile, *(played or ()), *(opponent_played or ()), *discards, *cut))
    ):
        return _play_position(
            rules, hand, pile, played, opponent_played, dealer, starter, discards, scores
        )
    mine = len(played or ())
    both, faults = mine + len(opponent_played or ()), []
    for laid, places in ways_to_match(pile, played, opponent_played):
        try:
            _check_distinct(
                hand=hand,
                played=laid[:mine],
                opponent_played=laid[mine:both],
                pile=laid[both:],
                discards=discards,
                starter=cut,
            )
            whole = iter(stand_ins([*hand, *laid, *discards, *cut]))
            held, shown, thrown = ([next(whole) for _ in each] for each in (hand, laid, discards))
            position = _play_position(
                rules,
                held,
                [shown[at] for at in places],
                None if played is None else shown[:mine],
                None if opponent_played is None else shown[mine:both],
                dealer,
                next(whole, None),
                thrown,
                scores,
            )
            return position._replace(seating=position.seating._replace(suited=False))
        except Impossible as fault:
            faults.append(fault)
    raise faults[0] if faults else Impossible("pile", _CANNOT_FOLLOW)


def _play_position(
    rules: Rules,
    hand: Sequence[Card],
    pile: Sequence[Card],
    played: Sequence[Card] | None,
    opponent_played: Sequence[Card] | None,
    dealer: bool | None,
    starter: Card | None,
    discards: Sequence[Card],
    scores: Sequence[int],
) -> PlayPosition:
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
        adds_up = len(mine) == gone and len(theirs) <= 4
        if adds_up and _leads_to_turn(place, hand, by_place, tuple(pile)):
            seating = Seating(rules, 2, place, _needs(rules, scores))
            return PlayPosition(
                seating, tuple(hand), tuple(discards), starter, by_place, tuple(pile)
            )
    raise Impossible("pile", _CANNOT_FOLLOW)


def _check_distinct(**fields: Sequence[Written]) -> None:
    found_in: dict[Card, str] = {}
    so_far: list[Written] = []
    for field, cards in fields.items():
        for card in filter(is_whole, cards):
            if card in found_in:
                raise Impossible(field, f"has {card}, which is in {found_in[card]} too")
            found_in[card] = field
        so_far += cards
        try:
            check_written(so_far)
        except ValueError as error:
            raise Impossible(field, str(error)) from None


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
    if len(scores) not in (0, 2) or any(score < 0 for score in scores):
        raise Impossible("scores", "must be two, of 0 or more: yours, and then the opponent's")
    if any(score >= rules.target for score in scores):
        raise Impossible("scores", f"must be below the target of {rules.target}")
    return Needs(*(rules.target - score for score in scores)) if scores else None
