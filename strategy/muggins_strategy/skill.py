"""Skill: what a seat's decisions cost against the best, judged on what it could see."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from statistics import fmean

from muggins_engine import Event, Rules, count_of, rank_of, value_of

from .advice import Ranked, rival_of
from .deals import Deal
from .decisions import Decision
from .discarding import rank_discards
from .pegging import rank_plays
from .positions import Cards, DiscardPosition, PlayPosition, Seating, seating_at
from .ranks import MAX_COUNT
from .reasons.cards import why_play
from .reasons.discards import why_discard
from .uncounted import Count

_NO_EVIDENCE = 50
# A smaller cost isn't worth a player's attention.
_MISTAKE = 0.25


def rate_skill(decisions: Sequence[Decision]) -> int:
    """100 for the best choice every time, and 0 for doing no better than chance."""
    stakes = sum(decision.stake for decision in decisions)
    if stakes == 0:
        return _NO_EVIDENCE
    return round(100 * max(1 - sum(decision.cost for decision in decisions) / stakes, 0))


def with_mistakes_ranked(decisions: Sequence[Decision]) -> list[Decision]:
    """By the cost as it is shown, to two decimals. Of equals, the earlier ranks first."""
    costs = {at: round(each.cost, 2) for at, each in enumerate(decisions)}
    mistakes = sorted((at for at in costs if costs[at] >= _MISTAKE), key=lambda at: -costs[at])
    ranks = {at: rank for rank, at in enumerate(mistakes, 1)}
    return [each._replace(mistake_rank=ranks.get(at)) for at, each in enumerate(decisions)]


def decisions_in(deal: Deal, rules: Rules, scores: list[int]) -> Iterator[Decision]:
    """Those that were not forced, or made by the clock, and whose cards are known.

    Brings `scores` up to the deal's end. It is empty while they are not known.
    """
    players = len(deal.hands)
    played: list[Cards] = [()] * players
    pile: Cards = ()
    late: set[int] = set()
    count = Count(deal, rules, scores)
    for event in deal.events:
        seat = event.seat or 0
        if event.type == "timed_out":
            late.add(seat)
        elif event.type == "reset":
            pile = ()
        elif event.type in ("discarded", "played") and event.cards:
            seating = seating_at(rules, players, seat, deal.dealer, scores)
            if seat in late:
                pass
            elif event.type == "discarded":
                if deal.is_known(deal.hands[seat]):
                    yield _judge_discard(event, deal, scores, seating)
            elif deal.is_kept_known(seat):
                yield from _judge_play(event, deal, scores, seating, played, pile)
            if event.type == "played":
                played[seating.place] += event.cards
                pile += event.cards
        elif event.type == "scored" and event.score is None:
            scores.clear()
        elif event.type == "scored" and scores:
            scores[seat % len(scores)] = event.score or 0
        if event.type != "timed_out":
            late.discard(seat)
        yield from count.follow(event)


def _judge_discard(event: Event, deal: Deal, scores: list[int], seating: Seating) -> Decision:
    hand = deal.hands[event.seat or 0]
    position = DiscardPosition(seating._replace(suited=deal.is_suited(hand)), hand)
    why = partial(why_discard, position)
    return _judge(event, deal, scores, position.hand, rank_discards(position), why)


def _judge_play(
    event: Event, deal: Deal, scores: list[int], seating: Seating, played: list[Cards], pile: Cards
) -> Iterator[Decision]:
    seat = event.seat or 0
    hand = tuple(card for card in deal.kept(seat) if card not in played[seating.place])
    room = MAX_COUNT - count_of(pile)
    if len({rank_of(card) for card in hand if value_of(card) <= room}) < 2:
        return
    thrown = tuple(card for card in deal.discards[seat] if deal.is_known([card]))
    position = PlayPosition(seating, hand, thrown, deal.starter, tuple(played), pile)
    if deal.starter is None or not deal.is_suited(position.seen):
        # Without the starter there is no telling what the show will do to the score.
        needs = seating.needs if deal.starter else None
        position = position._replace(seating=seating._replace(needs=needs, suited=False))
    judged = _judge(event, deal, scores, hand, rank_plays(position), partial(why_play, position))
    yield judged._replace(starter=deal.starter, pile=pile)


def _judge(
    event: Event,
    deal: Deal,
    scores: list[int],
    hand: Cards,
    choices: list[Ranked],
    why: Callable[[Ranked, Ranked | None], str],
) -> Decision:
    assert event.seat is not None
    assert event.cards is not None
    chosen = {frozenset(choice.cards): choice for choice in choices}[frozenset(event.cards)]
    cost = choices[0].value - chosen.value
    best, rival = (choices[0], chosen) if cost else (chosen, rival_of(chosen, choices))
    return Decision(
        event.seq,
        event.seat,
        "discard" if event.type == "discarded" else "play",
        deal.number,
        deal.dealer,
        tuple(scores),
        hand,
        chosen=event.cards,
        best=best.cards if cost else event.cards,
        cost=cost,
        stake=fmean(choices[0].value - each.value for each in choices),
        reason=why(best, rival),
        win_chance=chosen.win_chance,
        best_win_chance=best.win_chance,
        unsuited=deal.stand_ins.keys(),
    )
