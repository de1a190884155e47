"""From an empty table to the first lead: seats, the cut for deal, discards and the starter."""

from ._actions import Cut, Discard, Join
from ._cards import RANK, Card
from ._errors import IllegalMove
from ._events import Event
from ._scoring import Combination
from ._shuffle import shuffled_deck
from ._state import Phase, State, with_item, without
from ._step import Step


def join(step: Step, seat: int, action: Join) -> None:
    state = step.state
    if seat not in state.open_seats:
        raise IllegalMove("wrong_phase", f"Seat {seat} is taken")
    state.open_seats = without(state.open_seats, seat)
    state.autos = with_item(state.autos, seat, action.auto)
    step.emit(Event(step.next_seq, "joined", seat))
    start_when_full(step)


def start_when_full(step: Step) -> None:
    state = step.state
    if state.open_seats:
        return
    if state.first_dealer is None:
        _offer_cut_for_deal(step, tuple(range(state.players)))
    else:
        deal(step, state.first_dealer)


def cut(step: Step, seat: int, action: Cut) -> None:
    state = step.state
    for_deal = state.phase is Phase.CUT_FOR_DEAL
    if action.entropy is not None:
        if not for_deal or state.cut_round > 1:
            raise IllegalMove(
                "wrong_phase", "Entropy goes only with your first cut for deal; cut without it"
            )
        state.entropies = with_item(state.entropies, seat, action.entropy)
    card = state.stock[action.position % len(state.stock)]
    what = "cut_for_deal" if for_deal else "starter"
    # With the position on record, the card that a cut turned up can be checked against the seed.
    step.emit(Event(step.next_seq, what, seat, (card,), position=action.position))
    if for_deal:
        _cut_for_deal(step, seat, card)
    else:
        _turn_starter(step, card)


def _offer_cut_for_deal(step: Step, seats: tuple[int, ...]) -> None:
    state = step.state
    state.cut_round += 1
    state.cutters = seats
    state.stock = shuffled_deck(state.seed, "", f"cut-{state.cut_round}")
    step.ask(Phase.CUT_FOR_DEAL, *seats)


def _cut_for_deal(step: Step, seat: int, card: Card) -> None:
    state = step.state
    state.stock = without(state.stock, card)
    state.cuts = with_item(state.cuts, seat, card)
    state.waiting_on = without(state.waiting_on, seat)
    if state.waiting_on:
        return
    ranks = {each: RANK[cut] for each, cut in enumerate(state.cuts) if cut}
    lowest = min(ranks[each] for each in state.cutters)
    tied = tuple(each for each in state.cutters if ranks[each] == lowest)
    if len(tied) > 1:
        _offer_cut_for_deal(step, tied)
    else:
        deal(step, tied[0])


def deal(step: Step, dealer: int) -> None:
    state = step.state
    state.deal_number += 1
    state.dealer = dealer
    state.starter = None
    state.discards = state.played = ((),) * state.players
    if state.stacked:
        stacked, state.stacked = state.stacked[0], state.stacked[1:]
        state.hands, state.crib = stacked.hands, stacked.crib
        state.stock = (stacked.starter,)
    else:
        _deal_from_shuffled_deck(state)
    step.emit(
        Event(
            step.next_seq,
            "dealt",
            dealer,
            deal_number=state.deal_number,
            hands=state.hands,
            crib=state.crib,
        )
    )
    step.ask(Phase.DISCARD, *range(state.players))


def _deal_from_shuffled_deck(state: State) -> None:
    players = state.players
    shape = state.rules.deal_shape(players)
    deck = shuffled_deck(state.seed, state.entropy, f"deal-{state.deal_number}")
    dealt = shape.hand * players
    state.hands = tuple(
        [deck[(seat - state.dealer - 1) % players : dealt : players] for seat in range(players)]
    )
    state.crib = deck[dealt : dealt + shape.to_crib]
    state.stock = deck[dealt + shape.to_crib :]


def discard(step: Step, seat: int, action: Discard) -> None:
    state = step.state
    cards, hand = tuple(action.cards), state.hands[seat]
    due = state.rules.deal_shape(state.players).discards
    if len(cards) != due:
        raise IllegalMove(
            "wrong_discard_count", f"Discard {'two cards' if due == 2 else 'one card'}"
        )
    for card in cards:
        check_held(card, hand)
    state.hands = with_item(state.hands, seat, tuple([card for card in hand if card not in cards]))
    state.discards = with_item(state.discards, seat, cards)
    state.crib += cards
    state.waiting_on = without(state.waiting_on, seat)
    step.emit(Event(step.next_seq, "discarded", seat, cards))
    if not state.waiting_on:
        step.ask(Phase.CUT_STARTER, state.left_of(state.dealer))


def check_held(card: Card, hand: tuple[Card, ...]) -> None:
    if card not in hand:
        raise IllegalMove("card_not_held", f"You don't hold {card}; you have {' '.join(hand)}")


def _turn_starter(step: Step, card: Card) -> None:
    state = step.state
    state.starter, state.stock = card, ()
    if card[0] == "J":
        step.peg(state.dealer, "heels", (Combination("heels", (card,), 2),))
    if not step.finished:
        step.ask(Phase.PLAY, state.left_of(state.dealer))
