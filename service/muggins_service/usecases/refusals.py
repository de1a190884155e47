"""What a seat is told when the game, as it stands, refuses its request."""

from muggins_engine import IllegalMove, view

from ..model.problems import Problem
from ..model.table import Table


def refusal(table: Table, seat: int | None, error: IllegalMove) -> Problem:
    you = view(table.game, seat).you
    return Problem(error.code, error.detail, actions=you.actions if you else ())


def check_seq(table: Table, seat: int | None, field: str, seq: int) -> None:
    if seq > table.game.seq:
        detail = f"{field} is {seq}, but the game is only at seq {table.game.seq}; read it again"
        raise refusal(table, seat, IllegalMove("seq_ahead", detail))
