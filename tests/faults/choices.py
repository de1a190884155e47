"""Which games the clients ask for, and which legal moves they make."""

from itertools import combinations
from typing import NamedTuple

NAMES = [f"Player {number}" for number in range(12)]
_CLOCK_SECONDS = 3
_SHARE_CLAIMED = 0.7
_VALUES = {rank: min(number, 10) for number, rank in enumerate("A23456789TJQK", 1)}


class Variety(NamedTuple):
    seats: int = 2
    counts_by_hand: bool = False
    on_timeout: str | None = None
    has_webhook: bool = False


# Tables take these in turn, so that a short run has them all. Their number is a prime, so that
# each comes with every way of sending moves.
VARIETIES = [
    Variety(on_timeout="autoplay", has_webhook=True),
    Variety(counts_by_hand=True),
    Variety(seats=3, counts_by_hand=True),
    Variety(seats=4),
    Variety(on_timeout="forfeit"),
    Variety(seats=3, counts_by_hand=True, on_timeout="autoplay"),
    Variety(seats=4, counts_by_hand=True, on_timeout="forfeit", has_webhook=True),
    Variety(has_webhook=True),
    Variety(seats=4, counts_by_hand=True),
    Variety(seats=3),
    *[Variety(counts_by_hand=True)] * 7,
    *[Variety()] * 24,
]


def new_game(variety, random):
    """The body that creates it, and the people who are to join."""
    auto = {"cut": False, "go": False, "count": not variety.counts_by_hand}
    host, *guests = ({"name": name, "auto": auto} for name in random.sample(NAMES, variety.seats))
    others = [random.choice([{"bot": "random"}, {"bot": "random"}, each, {}]) for each in guests]
    # Only the classic rules have muggins.
    preset = random.choice(["classic", "classic", "family"])
    body = {"rules": {"preset": preset}, "seats": [host, *others]}
    if variety.on_timeout:
        body["clock"] = {"seconds": _CLOCK_SECONDS, "on_timeout": variety.on_timeout}
    return body, [guest for guest, seat in zip(guests, others, strict=True) if not seat]


def next_move(view, you, random):
    """An action, its cards and its fields. `view` may be any seat's, and `you` of an older one."""
    phase = view["phase"]
    if phase == "discard":
        cards = you["hand"][: len(you["hand"]) - 4]
        return "discard", cards, {"cards": cards}
    if phase == "play":
        for card in you["hand"]:
            if view["count"] + _VALUES[card[0]] <= 31:
                return "play", [card], {"card": card}
        return "go", [], {}
    if phase not in ("count", "muggins"):
        return "cut", [], {}
    if random.random() < _SHARE_CLAIMED:
        for kind, cards in _unclaimed(view):
            return "claim" if phase == "count" else "muggins", cards, {"cards": cards, "kind": kind}
    return "done", [], {}


def _unclaimed(view):
    show = view["show"]
    claimed = {(each["kind"], frozenset(each["cards"])) for each in show["claimed"]}
    for size in (2, 3):
        for group in combinations([*show["cards"], view["starter"]], size):
            is_pair = size == 2 and group[0][0] == group[1][0]
            if is_pair or sum(_VALUES[card[0]] for card in group) == 15:
                kind = "pair" if is_pair else "fifteen"
                if (kind, frozenset(group)) not in claimed:
                    yield kind, group
