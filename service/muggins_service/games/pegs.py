"""Where the pegs stood earlier in a game, worked out from its events."""

from typing import NamedTuple

from muggins_engine import Event, view

from .table import Table


class Pegs(NamedTuple):
    """By side. A back peg marks the score before the side last pegged."""

    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]

    @classmethod
    def at_start(cls, table: Table) -> "Pegs":
        no_points = (0,) * len(table.game.scores)
        return cls(table.starting_scores or no_points, no_points)

    @classmethod
    def at_present(cls, table: Table) -> "Pegs":
        return cls(table.game.scores, tuple(side.back_peg for side in view(table.game, None).sides))

    def after(self, event: Event) -> "Pegs":
        # A hand worth nothing is scored too, and moves neither peg.
        if event.type != "scored" or not event.points:
            return self
        assert event.seat is not None
        assert event.score is not None
        side = event.seat % len(self.scores)
        scores, back_pegs = list(self.scores), list(self.back_pegs)
        back_pegs[side], scores[side] = scores[side], event.score
        return Pegs(tuple(scores), tuple(back_pegs))
