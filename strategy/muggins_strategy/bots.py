"""The house bots. Each is handed its seat's view and can reach nothing else."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256

from muggins_engine import (
    Action,
    Auto,
    Card,
    ClaimAll,
    Cut,
    Discard,
    Done,
    Go,
    Phase,
    Play,
    View,
)

from . import simple, skilled
from .lookups import DATA, lookups_for, tendencies_for
from .variants import VARIANTS

# A bot's count stays a move of its own, since only some bots call muggins.
BOT_AUTO = Auto(cut=True, go=True, count=False)


@dataclass(frozen=True)
class Bot:
    name: str
    version: int
    description: str
    calls_muggins: bool
    discard: Callable[[View, int], tuple[Card, ...]]
    play: Callable[[View, int], Card]
    # Makes the same choices for many views that are `alike`, at less cost.
    in_bulk: Callable[[Sequence[View]], list[Action]] | None = None

    def choose(self, view: View, seed: str) -> Action:
        """The move for the seat's present decision: the same one for the same view and seed."""
        assert view.you is not None
        if view.phase is Phase.DISCARD:
            return Discard(self.discard(view, _roll(view, seed)))
        if view.phase is Phase.PLAY:
            playable = view.you.playable
            if len(playable) > 1:
                return Play(self.play(view, _roll(view, seed)))
            return Play(playable[0]) if playable else Go()
        if view.phase is Phase.COUNT:
            return ClaimAll()
        if view.phase is Phase.MUGGINS:
            return ClaimAll() if self.calls_muggins else Done()
        return Cut()


def load_lookups() -> None:
    """Do now what the first decision of each variant would otherwise wait for."""
    for variant in VARIANTS.values():
        tendencies_for(variant)
        lookups = lookups_for(variant)
        if lookups.chances:
            _ = lookups.company.spreads


@cache
def measured_strength(name: str) -> list[dict[str, object]]:
    """What `python -m benchmarks.ladder` found."""
    results: list[dict[str, object]] = json.loads((DATA / "strength.json").read_text()).get(
        name, []
    )
    return results


def _roll(view: View, seed: str) -> int:
    """A random number for this decision, from which the seed can't be worked out."""
    assert view.you is not None
    position = f"{seed}:bot:{view.you.seat}:{view.deal_number}:{len(view.you.hand)}"
    return int.from_bytes(sha256(position.encode()).digest()[:8])


BOTS = {
    bot.name: bot
    for bot in (
        Bot(
            "random",
            version=1,
            description="Discards and plays any legal card.",
            calls_muggins=False,
            discard=simple.discard_at_random,
            play=simple.play_at_random,
        ),
        Bot(
            "novice",
            version=1,
            description="Keeps the points it can see and pegs what it can, with no thought "
            "for the starter, the crib or your reply.",
            calls_muggins=False,
            discard=simple.keep_visible_points,
            play=simple.peg_greedily,
        ),
        Bot(
            "club",
            version=1,
            description="Keeps the hand that scores best over all starters, and pegs with your "
            "likely reply in mind. It ignores the crib and the score.",
            calls_muggins=True,
            discard=skilled.keep_best_hand,
            play=skilled.peg_by_habit,
        ),
        Bot(
            "expert",
            version=2,
            description="Weighs hand, crib and pegging together, reads your cards from your play, "
            "and with two players goes for the win and searches each ending.",
            calls_muggins=True,
            discard=skilled.discard_to_win,
            play=skilled.peg_to_win,
            in_bulk=skilled.choose_to_win,
        ),
    )
}
