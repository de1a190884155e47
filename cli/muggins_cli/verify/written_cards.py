"""Whether the cards in a transcript are those that its seed gives."""

from collections.abc import Sequence

import muggins_engine as engine
from muggins_engine import Card, Transcript, TranscriptDeal
from muggins_engine._transcript.hands import best_matches, most_exact_first

from ..terminal import shown_name
from .findings import Mismatch


def check_cuts(transcript: Transcript, seed: str) -> None:
    names, players = [*map(shown_name, transcript.names)], len(transcript.names)
    autos = [engine.Auto()] * players
    game, _ = engine.new_game(transcript.rules, seed=seed, players=players, autos=autos)
    for cut in transcript.cuts:
        seat, card = cut.seat or 0, "".join(cut.cards or ())
        deed = f"{names[seat]} cuts {card} for deal"
        try:
            game, (due, *_) = engine.apply(game, seat, engine.Cut(cut.position or 0))
        except (engine.IllegalMove, ValueError):
            raise Mismatch(f"{deed}, but could not cut then, or there") from None
        if due.cards != cut.cards:
            raise Mismatch(f"{deed}, but the seed gives {''.join(due.cards or ())}")
    if transcript.deals:
        first, dealer = transcript.deals[0], engine.view(game, None).dealer
        if dealer is None:
            raise Mismatch(f"line {first.line}: the cut for deal is not over")
        if (due_seat := (dealer + first.number - 1) % players) != first.events[0].seat:
            raise Mismatch(f"line {first.line}: by the cut, {names[due_seat]} deals")


def check_deal(transcript: Transcript, deal: TranscriptDeal, seed: str, entropy: str) -> None:
    """By the shuffle as the rules publish it."""
    dealt, players = deal.events[0], len(transcript.names)
    deck = engine.shuffled_deck(seed, entropy, f"deal-{deal.number}")
    shape = transcript.rules.deal_shape(players)
    in_hands = shape.hand * players
    for seat, hand in enumerate(dealt.hands or ()):
        due = deck[(seat - (dealt.seat or 0) - 1) % players : in_hands : players]
        _compare(deal, f"{shown_name(transcript.names[seat])} has", hand, due)
    _compare(deal, "the deck gives the crib", dealt.crib or (), deck[in_hands:][: shape.to_crib])
    stock = deck[in_hands + shape.to_crib :]
    for event in deal.events:
        if event.type == "starter":
            at = event.position or 0
            _compare(deal, f"the starter at {at} is", event.cards or (), [stock[at % len(stock)]])


def _compare(deal: TranscriptDeal, what: str, cards: Sequence[Card], due: Sequence[Card]) -> None:
    written = [deal.stand_ins.get(card, card) for card in cards]
    free = {*range(len(due))}
    for at in most_exact_first(written):
        if not (matches := best_matches(written[at], due, free)):
            difference = f"{what} {' '.join(written)}, but the seed gives {' '.join(due)}"
            raise Mismatch(f"line {deal.line}: in deal {deal.number}, {difference}")
        free.remove(matches[0][0])
