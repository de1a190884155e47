"""Replays real deals in the rebuild's simulator, and prints how many decisions looked the same."""

from itertools import groupby

import numpy as np

from muggins_engine import rank_of, score_hand, total, view
from muggins_strategy.lookups import lookups_for
from muggins_strategy.pegging import describe, network_rows
from muggins_strategy.positions import play_position
from muggins_strategy.rebuild import plays as simulator
from muggins_strategy.rebuild.deals import Deals
from muggins_strategy.sight import SIGHT, sight_of
from muggins_strategy.survey import survey
from tests.strategy.games import DEALS, turns_to
from tests.strategy.test_sight import by_rank


def start(game, seen):
    seats = [(seen.dealer + 1 + place) % game.players for place in range(game.players)]
    own = [view(game, seat).you for seat in seats]
    needs = [simulator.FOR_POINTS] * len(game.scores)
    if game.players == 2:
        needs = [game.rules.target - game.scores[seat] for seat in seats]
        # The simulator pegs his heels itself.
        needs[1] += 2 * (seen.starter[0] == "J")
    deals = Deals(**dict.fromkeys(Deals._fields))._replace(
        needs=np.array([needs]),
        kept=np.array([[by_rank(you.hand) for you in own]]),
        thrown=np.array([[by_rank(you.discards) for you in own]]),
        starter=np.array([rank_of(seen.starter) - 1]),
        hand_points=np.array([[total(score_hand(you.hand, seen.starter)) for you in own]]),
    )
    return simulator.start_plays(deals)


def compare(turns):
    plays, compared = start(turns[0].game, turns[0].seen), 0
    for _, seen, action in turns:
        position = play_position(seen)
        sight, lookups = sight_of(position), lookups_for(position.seating.variant)
        surveyed = survey(lookups, np.array([sight], SIGHT))
        if len(rows := describe([sight], surveyed)[0]) > 1:
            choices = simulator.next_choices(plays, lookups)
            assert choices.sights[0] == np.array(sight, SIGHT)
            assert choices.ranks.tolist() == list(rows)
            np.testing.assert_allclose(
                choices.rows, network_rows(surveyed, [rows])[0, : len(rows)], atol=1e-4
            )
            simulator.lay_each(plays, [rank_of(action.card) - 1])
            compared += 1
    return compared


if __name__ == "__main__":
    # Outside compiled code, only a record has its fields as attributes.
    simulator._PLAY = np.dtype((np.record, simulator._PLAY))
    simulator.SIGHT = np.dtype((np.record, SIGHT))
    print(
        sum(
            compare(list(turns))
            for name, players in DEALS
            for _, turns in groupby(
                turns_to("play", name, players, games=2), lambda turn: turn.seen.deal_number
            )
        )
    )
