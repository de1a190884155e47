"""One card as numbers for the pegging network. The rebuild compiles these too; see ranks.py."""

from typing import Any, NamedTuple, TypeAlias

from .ranks import MAX_COUNT, MOST_PEGGED, WORTH, ByRank, laid_on, pegging_points, points_for

Row: TypeAlias = Any

# Where each group of numbers starts. A "worth" is at the stakes of the score; the rest are points.
_RANK, _REST, COUNT, RISK, ANSWER = 0, 13, 26, 57, 70
POINTS_NOW, ALL_RISK, ALL_ANSWER, _FOLLOW_UP, _FITTING, GO = range(83, 89)
WORTH_NOW, _RISK_WORTH, _ANSWER_WORTH, WINS_NOW, _THEY_PEG_OUT, _I_PEG_OUT = range(89, 95)
CARD_WIDTH = 95


class Outlook(NamedTuple):
    """What all the cards of one decision are judged by."""

    hand: ByRank
    pile: int
    pile_count: int
    # The chances that the next seat holds each rank, and that it is the lowest which it holds.
    likely: ByRank
    lowest: ByRank
    # As in `Stakes`.
    gains: Any
    losses: Any
    need: int
    their_need: int


def describe_card(row: Row, outlook: Outlook, rank: int) -> None:
    """The card, what the next seat could peg on it, and the best answer to each such reply."""
    pile, count = laid_on(outlook.pile, rank), outlook.pile_count + WORTH[rank]
    now = points_for(pegging_points(outlook.pile, outlook.pile_count), rank)
    row[_RANK + rank] = 1
    row[COUNT + count - 1] = 1
    row[POINTS_NOW] = now / 2
    row[WORTH_NOW] = outlook.gains[min(now, MOST_PEGGED)] / 2
    row[WINS_NOW] = now >= outlook.need

    # The ranks still in hand afterwards, kept as a pile is, and their digits of `pegging_points`.
    rest, least, digits = 0, MAX_COUNT, 0
    for other in range(13):
        left = outlook.hand[other] - (1 if other == rank else 0)
        if left:
            row[_REST + other] = left
            rest, least = laid_on(rest, other), min(least, WORTH[other])
            digits |= 15 << 4 * other
            if count + WORTH[other] <= MAX_COUNT:
                row[_FITTING] += left / 2

    replies = pegging_points(pile, count)
    row[_FOLLOW_UP] = best_points(replies, count, rest) / 2
    row[GO] = 1
    for reply in range(13):
        likely, after = outlook.likely[reply], count + WORTH[reply]
        if after > MAX_COUNT:
            break
        row[GO] -= outlook.lowest[reply]
        if likely > 1e-9:
            risk, answer = replies >> 4 * reply & 15, 0
            if after + least <= MAX_COUNT:
                answers = pegging_points(pile * 16 + reply + 1, after) & digits
                answer = best_points(answers, after, rest) if answers else 0
            if risk or answer:
                describe_exchange(row, outlook, reply, now, risk, answer)


def describe_exchange(
    row: Row, outlook: Outlook, reply: int, now: int, risk: int, answer: int
) -> None:
    likely = outlook.likely[reply]
    if risk:
        row[ALL_RISK] += likely * risk / 2
        row[ALL_ANSWER] += likely * answer / 2
        row[RISK + reply] = likely * outlook.losses[min(risk, MOST_PEGGED)]
        row[_RISK_WORTH] += row[RISK + reply] / 2
    if risk >= outlook.their_need:
        row[_THEY_PEG_OUT] += likely
    elif answer:
        worth = outlook.gains[min(now + answer, MOST_PEGGED)] - 2 * row[WORTH_NOW]
        row[ANSWER + reply] = likely * worth
        row[_ANSWER_WORTH] += likely * worth / 2
        if now + answer >= outlook.need:
            row[_I_PEG_OUT] += likely


def best_points(points: int, count: int, ranks: int) -> int:
    best = 0
    while ranks:
        rank, ranks = ranks % 16 - 1, ranks // 16
        if points >> 4 * rank & 15 > best and count + WORTH[rank] <= MAX_COUNT:
            best = points_for(points, rank)
    return best


def one_exchange_ahead(row: Row, rank: int) -> float:
    """A sound habit: points now, less the likely reply, plus the answer to it; else play high."""
    exchange: float = 2 * row[POINTS_NOW] - 1.6 * (row[ALL_RISK] - row[ALL_ANSWER])
    return exchange + rank / 50
