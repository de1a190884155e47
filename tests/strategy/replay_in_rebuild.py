"""Replays real deals in the rebuild's simulator, and prints how many decisions looked the same."""

from itertools import groupby

import numpy as np

from muggins_engine import rank_of, score_hand, total, view
from muggins_strategy.lookups import lookups_for
from muggins_strategy.pegging import _describe
from muggins_strategy.positions import play_position
from muggins_strategy.rebuild import plays as simulator
from muggins_strategy.rebuild.deals import Deals
from tests.strategy.games import DEALS, turns_to
from tests.strategy.test_sight import by_rank


def start(game, seen):
    seats = [(seen.dealer + 1 + place) % game.players for place in range(game.players)]
    own = [view(game, seat).you for seat in seats]
    deals = Deals(
        kept=np.array([[by_rank(you.hand) for you in own]]),
        thrown=np.array([[by_rank(you.discards) for you in own]]),
        crib=None,
        starter=np.array([rank_of(seen.starter) - 1]),
        hand_points=np.array([[total(score_hand(you.hand, seen.starter)) for you in own]]),
        crib_points=None,
    )
    needs = [simulator.FOR_POINTS] * len(game.scores)
    if game.players == 2:
        needs = [game.rules.target - game.scores[seat] for seat in seats]
        # The simulator pegs his heels itself.
        needs[1] += 2 * (seen.starter[0] == "J")
    return simulator.start_plays(deals, len(needs), np.array([needs]))


def compare(turns):
    plays, compared = start(turns[0].game, turns[0].seen), 0
    for _, seen, action in turns:
        position = play_position(seen)
        rows = _describe(position, with_stakes=True)
        if len(rows) > 1:
            tables = lookups_for(position.seating.variant)
            before_show = tables.chances and tables.chances.before_show
            # The bots' tables leave out seats that have played all four cards.
            tendencies = np.pad(tables.tendencies, [(0, 0), (0, 14**4 - 14**3), (0, 0)])
            choices = simulator.next_choices(plays, simulator.Knowledge(tendencies, before_show))
            assert choices.ranks.tolist() == list(rows)
            np.testing.assert_allclose(choices.rows, list(rows.values()), atol=1e-4)
            simulator.lay_each(plays, [rank_of(action.card) - 1])
            compared += 1
    return compared


if __name__ == "__main__":
    # Outside compiled code, only a record has its fields as attributes.
    simulator._PLAY = np.dtype((np.record, simulator._PLAY))
    print(
        sum(
            compare(list(turns))
            for name, players in DEALS
            for _, turns in groupby(
                turns_to("play", name, players, games=2), lambda turn: turn.seen.deal_number
            )
        )
    )
