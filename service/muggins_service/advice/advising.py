"""Hints and analysis for a hosted game."""

from muggins_engine import IllegalMove, view
from muggins_strategy.advice import Choice, hint
from muggins_strategy.analysis import SeatAnalysis, analyse

from ..accounts.callers import Caller
from ..common.cpu import TimeSlice
from ..games.reading import read_finished_game, read_game, refusal
from ..service import Service


def hint_for(service: Service, game_id: str, caller: Caller) -> list[Choice]:
    table, seat, _ = read_game(service, game_id, caller)
    if table.game.result:
        raise refusal(
            table, seat, IllegalMove("game_finished", "The game is over; see its analysis")
        )
    if seat not in table.game.waiting_on:
        error = IllegalMove("not_your_turn", "You have no decision to make; ask when you do")
        raise refusal(table, seat, error)
    return hint(view(table.game, seat))


def analysis_of(service: Service, game_id: str, caller: Caller | None) -> list[SeatAnalysis]:
    table, _, log = read_finished_game(service, game_id, caller)
    game = table.game
    return analyse(
        game.rules,
        game.players,
        table.starting_scores or (0,) * len(game.scores),
        (event for _, event in log),
        between_deals=TimeSlice().yield_if_due,
    )
