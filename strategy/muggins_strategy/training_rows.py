"""A game's discards and plays as rows to learn from, each built from one seat's position."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from muggins_engine import Card, Event, Rules, Transcript, count_of, rank_of, value_of

from .deals import Deal, written_deal
from .discarding import DiscardChoice, rank_discards
from .pegging import PlayChoice, rank_plays
from .positions import Cards, DiscardPosition, PlayPosition, seating_at
from .ranks import MAX_COUNT

Row = dict[str, object]

# The ways to throw two cards of six.
_MOST_MOVES = 15
COLUMNS = (
    *("deal", "seat", "player", "preset", "target", "players", "action", "dealer"),
    *(f"score_{step}" for step in range(3)),
    *("hand", "thrown", "starter", "pile", "count"),
    *(f"played_{step}" for step in range(4)),
    *(f"move_{number}" for number in range(_MOST_MOVES)),
    *(f"value_{number}" for number in range(_MOST_MOVES)),
    *("chosen", "cost", "won", "margin", "ending"),
)


class _Turn(NamedTuple):
    """A move, and what lay open to its seat."""

    seat: int
    chosen: Cards
    is_discard: bool
    # Empty if they are not known.
    scores: list[int]
    position: PlayPosition


def rows_of(transcript: Transcript) -> Iterator[Row]:
    """A row leaves out the columns that don't apply."""
    rules, players = transcript.rules, len(transcript.names)
    for written in transcript.deals:
        deal = written_deal(written)
        for turn in _turns_in(deal, rules, list(written.scores or ())):
            if _is_known(turn, deal) and _has_a_choice(turn):
                yield {
                    "deal": deal.number,
                    "seat": turn.seat,
                    "player": transcript.names[turn.seat],
                    "preset": rules.preset,
                    "target": rules.target,
                    "players": players,
                    **_sight(turn, deal),
                    **_moves(turn, deal),
                    **_outcome(transcript, turn.seat),
                }


def _turns_in(deal: Deal, rules: Rules, scores: list[int]) -> Iterator[_Turn]:
    """But for those that the clock made."""
    players = len(deal.hands)
    played: list[Cards] = [()] * players
    pile: Cards = ()
    before = Event(0, "dealt")
    for event in deal.events:
        seat, cards = event.seat or 0, event.cards or ()
        seating = seating_at(rules, players, seat, deal.dealer, scores)
        is_own = (before.type, before.seat) != ("timed_out", seat)
        if event.type == "discarded" and is_own:
            position = PlayPosition(seating, deal.hands[seat], (), None, tuple(played), ())
            yield _Turn(seat, cards, True, scores.copy(), position)
        elif event.type == "played":
            if is_own and seat in deal.discards:
                hand = tuple(card for card in deal.kept(seat) if card not in played[seating.place])
                thrown = deal.discards[seat]
                position = PlayPosition(seating, hand, thrown, deal.starter, tuple(played), pile)
                yield _Turn(seat, cards, False, scores.copy(), position)
            played[seating.place] += cards
            pile += cards
        elif event.type == "reset":
            pile = ()
        elif event.type == "scored" and event.score is None:
            scores.clear()
        elif event.type == "scored" and scores:
            scores[seat % len(scores)] = event.score or 0
        before = event


def _is_known(turn: _Turn, deal: Deal) -> bool:
    """Whether the rank of each card that the seat could see is written."""
    has_ranks = all(deal.stand_ins.get(card) not in ("?", "X") for card in turn.position.seen)
    return has_ranks and (turn.is_discard or turn.position.starter is not None)


def _has_a_choice(turn: _Turn) -> bool:
    room = MAX_COUNT - count_of(turn.position.pile)
    fitting = {rank_of(card) for card in turn.position.hand if value_of(card) <= room}
    return turn.is_discard or len(fitting) > 1


def _sight(turn: _Turn, deal: Deal) -> Row:
    """Seats and sides are counted clockwise from the seat's own."""
    position, scores = turn.position, turn.scores
    players, place = position.seating.players, position.seating.place
    return {
        "action": "discard" if turn.is_discard else "play",
        "dealer": (deal.dealer - turn.seat) % players,
        **{f"score_{x}": scores[(turn.seat + x) % len(scores)] for x in range(len(scores))},
        "hand": _written(_by_rank(position.hand, deal), deal),
        "thrown": _written(_by_rank(position.discards, deal), deal),
        "starter": _written(filter(None, [position.starter]), deal),
        "pile": _written(position.pile, deal),
        "count": count_of(position.pile),
        **{
            f"played_{step}": _written(position.played[(place + step) % players], deal)
            for step in range(players)
        },
    }


def _moves(turn: _Turn, deal: Deal) -> Row:
    """In the order of the hand, which gives away neither the best nor the chosen."""
    hand = _by_rank(turn.position.hand, deal)
    seating = turn.position.seating._replace(suited=deal.is_suited(turn.position.seen))
    choices: Sequence[DiscardChoice | PlayChoice]
    if turn.is_discard:
        choices = rank_discards(DiscardPosition(seating, hand))
    else:
        choices = rank_plays(turn.position._replace(seating=seating, hand=hand))
    in_order = sorted((sorted(map(hand.index, each.cards)), each.value) for each in choices)
    # Without suits, two moves may be written alike.
    values = {_written((hand[at] for at in places), deal): value for places, value in in_order}
    chosen = _written(_by_rank(turn.chosen, deal), deal)
    return {
        **{f"move_{number}": move for number, move in enumerate(values)},
        **{f"value_{number}": f"{value:z.3f}" for number, value in enumerate(values.values())},
        "chosen": [*values].index(chosen),
        "cost": f"{max(values.values()) - values[chosen]:.3f}",
    }


def _outcome(transcript: Transcript, seat: int) -> Row:
    if (ending := transcript.ending) is None:
        return {}
    outcome: Row = {"ending": ending.reason}
    side = seat % (3 if len(transcript.names) == 3 else 2)
    if ending.winner is not None:
        outcome["won"] = int(ending.winner == side)
    if scores := ending.scores:
        outcome["margin"] = scores[side] - max(scores[:side] + scores[side + 1 :])
    return outcome


def _by_rank(cards: Cards, deal: Deal) -> Cards:
    """The order in which a hand was typed may tell what was thrown, or played next."""
    return tuple(sorted(cards, key=lambda card: (rank_of(card), deal.stand_ins.get(card, card))))


def _written(cards: Iterable[Card], deal: Deal) -> str:
    return " ".join(deal.stand_ins.get(card, card) for card in cards)
