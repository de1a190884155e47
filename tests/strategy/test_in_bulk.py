"""A seed must give the same game, whichever other games were in its batches."""

from collections import defaultdict

import pytest

from muggins_engine import Phase, apply, new_game, view
from muggins_strategy.bots import BOT_AUTO, BOTS
from muggins_strategy.discarding import rank_discards
from muggins_strategy.pegging import rank_plays, rank_plays_in
from muggins_strategy.positions import discard_position, play_position
from muggins_strategy.skilled import alike
from muggins_strategy.variants import VARIANTS

EXPERT = BOTS["expert"]


def figures(ranked):
    return [choice._replace(ending=None) for choice in ranked]


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_decisions_made_together_are_those_made_alone_to_the_last_bit(variant):
    by_kind, autos = defaultdict(list), [BOT_AUTO] * variant.players
    for seed in "abcd":
        game, _ = new_game(variant.rules, seed=seed, players=variant.players, autos=autos)
        while game.waiting_on:
            seen = view(game, game.waiting_on[0])
            by_kind[alike(seen)].append(seen)
            game, _ = apply(game, seen.you.seat, BOTS["novice"].choose(seen, seed))
    del by_kind[None]
    assert len(by_kind) == variant.players + 1
    for views in by_kind.values():
        together = EXPERT.in_bulk(views)
        assert together == [EXPERT.choose(seen, "") for seen in views]
        if views[0].phase is Phase.PLAY:
            positions = [*map(play_position, views)]
            assert [*map(figures, rank_plays_in(positions))] == [
                figures(rank_plays(x)) for x in positions
            ]
        else:
            hinted = [rank_discards(discard_position(seen))[0].cards for seen in views]
            assert [move.cards for move in together] == hinted
