"""A game to try things on, and a notation for its moves and events.

Seats are A, B, C and D. A move is a seat, a verb and any cards: "A play 5H". A claim may end with
a kind: "A claim 4H 5C 6D run". Events read as in `describe`.
"""

import pytest

from muggins_engine import (
    DECK,
    HAND_KINDS,
    Auto,
    Claim,
    ClaimAll,
    Cut,
    Discard,
    Done,
    Go,
    IllegalMove,
    Muggins,
    Play,
    Resign,
    SetAuto,
    Setup,
    StackedDeal,
    apply,
    new_game,
    preset,
    view,
)

SEATS = "ABCD"
MANUAL = Auto()
AUTOMATIC = Auto(cut=True, go=True, count=True)


def cards(text):
    return tuple(text.split())


def parse_move(text):
    who, verb, *words = text.split()
    kind = words.pop() if words and words[-1] in HAND_KINDS else None
    action = {
        "cut": lambda: Cut(int(words[0]), *words[1:]) if words else Cut(),
        "discard": lambda: Discard(tuple(words)),
        "play": lambda: Play(*words),
        "go": Go,
        "claim": lambda: Claim(tuple(words), kind),
        "muggins": lambda: Muggins(tuple(words), kind),
        "done": Done,
        "claim_all": ClaimAll,
        "resign": Resign,
        "auto": lambda: SetAuto(Auto(**dict.fromkeys(words, True))),
    }[verb]()
    return SEATS.index(who), action


def describe(event):
    form = {
        "cut_for_deal": "{who} cuts {e.cards[0]}",
        "dealt": "{who} deals",
        "starter": "starter {e.cards[0]}",
        "played": "count {e.count}",
        "shown": "{who} shows {e.source}",
        "claimed": "found {e.points}",
        "scored": "{who} +{e.points} {e.source} = {e.score}",
        "missed": "{who} missed {e.points}",
    }.get(event.type, "{who} {e.type}")
    return form.format(who="" if event.seat is None else SEATS[event.seat], e=event).strip()


class Table:
    """The latest position of a game, with every event so far. Seats are manual by default."""

    def __init__(self, rules=None, *, players=2, seed="test", **options):
        options.setdefault("autos", [MANUAL] * players)
        self.game, events = new_game(rules or preset(), players=players, seed=seed, **options)
        self.events = list(events)

    def apply(self, seat, action, seen=None):
        self.game, events = apply(self.game, seat, action, seen=seen)
        self.events += events
        return events

    def do(self, *moves, seen=None):
        """Make the moves, and describe what the last one led to."""
        for move in moves:
            events = self.apply(*parse_move(move), seen=seen)
        return ", ".join(map(describe, events))

    def refusal(self, move, seen=None):
        with pytest.raises(IllegalMove) as caught:
            apply(self.game, *parse_move(move), seen=seen)
        return caught.value

    def view(self, viewer=None):
        return view(self.game, viewer)

    @property
    def turn(self):
        return "".join(SEATS[seat] for seat in self.game.waiting_on)


def at_starter(hands, *, starter="", crib="", rules=None, dealer=None, scores=None, **options):
    """A game in which each seat has discarded and kept these cards: "5H 6H 7H 8H / AC …".

    The last seat deals, so that A leads. Cards that are not named are filled in.
    """
    rules = rules or preset()
    kept = [cards(hand) for hand in hands.split("/")]
    players = len(kept)
    named = {*cards(hands.replace("/", " ")), *cards(crib), starter}
    spare = (card for card in DECK if card not in named and card[0] != "J")
    kept = [hand or tuple(next(spare) for _ in range(4)) for hand in kept]
    thrown = cards(crib) or tuple(next(spare) for _ in range(4))
    each = rules.deal_shape(players).discards
    discards = [thrown[seat * each : (seat + 1) * each] for seat in range(players)]
    deal = StackedDeal(
        tuple(hand + extra for hand, extra in zip(kept, discards, strict=True)),
        starter or next(spare),
        thrown[players * each :],
    )
    setup = Setup(players - 1 if dealer is None else dealer, scores, (deal,))
    table = Table(rules, players=players, setup=setup, **options)
    for seat in range(players):
        table.apply(seat, Discard(discards[seat]))
    return table


def at_play(hands, **options):
    table = at_starter(hands, **options)
    if table.game.phase == "cut_starter":
        table.do(f"{table.turn} cut")
    return table


def at_show(hands, **options):
    table = at_play(hands, **options)
    while table.game.phase == "play":
        [seat] = table.game.waiting_on
        playable = table.view(seat).you.playable
        table.apply(seat, Play(playable[0]) if playable else Go())
    return table


def counting(hand, starter, *, crib=False, players=2, rules=None, **options):
    """A game in which A is about to count these cards by hand."""
    others = "/" * (players - 1)
    if not crib:
        return at_show(hand + others, starter=starter, rules=rules, **options)
    table = at_show(others, crib=hand, starter=starter, rules=rules, dealer=0, **options)
    while table.view().show.source != "crib":
        table.do(f"{table.turn} claim_all")
    return table
