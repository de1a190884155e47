"""The house bots, each as a function from a view to a move."""

from collections.abc import Callable

import msgspec

import muggins_client as api
import muggins_engine as engine
from muggins_client._moves import fields_of
from muggins_strategy.bots import BOTS

from ._views import engine_view


def _house_bot(name: str) -> Callable[[api.View | engine.View], api.Move]:
    def choose(view: api.View | engine.View) -> api.Move:
        seen = awaited_view(view)
        assert seen.you is not None
        # The view hides the seed. The cards in hand differ from game to game as it does.
        action = BOTS[name].choose(seen, "".join(seen.you.hand + seen.you.discards))
        must_claim = isinstance(view, api.View) and not view.allow.auto_count
        if isinstance(action, engine.ClaimAll) and must_claim:
            if left := engine.unclaimed(seen):
                return api.Move(seen.you.actions[0], cards=left[0].cards, kind=left[0].kind)
            return api.Move("done")
        return msgspec.convert(fields_of(action), api.Move)

    choose.__name__ = choose.__qualname__ = name
    choose.__module__, choose.__doc__ = "muggins_bots", BOTS[name].description
    return choose


def awaited_view(view: api.View | engine.View) -> engine.View:
    seen = engine_view(view)
    if seen.you is None or seen.you.seat not in seen.waiting_on:
        raise ValueError("this view has no decision to make; wait until `you.actions` has one")
    return seen


random, novice, club, expert = map(_house_bot, ("random", "novice", "club", "expert"))
