"""A cribbage board for a code block in a chat.

The tracks are ASCII, which a phone's fixed-width font is sure to have. A name comes last on its
line, so nothing depends on how wide it is drawn, or in which direction.
"""

from .board import ROW, Board, hole_of
from .labels import label

_HOLE, _FRONT, _BACK = ".", "@", "o"
_GROUP, _LABEL_COLUMNS = 5, 34


def board_text(board: Board) -> str:
    lines = [f"Cribbage to {board.target}  ({_FRONT} front, {_BACK} back)"]
    for names, score, back_peg in zip(board.names, *board.pegs, strict=True):
        # Some chats end a code block at backticks anywhere in a line.
        shown = label(names, _LABEL_COLUMNS).replace("`", "'")
        lines += ["", f"{score:>3} {shown}", *_track(score, back_peg, board.target)]
    return "\n".join(lines) + "\n"


def _track(score: int, back_peg: int, target: int) -> list[str]:
    """Each row has a starting hole on its left. The second row's is also the game hole."""
    starts, rows = [_HOLE, _HOLE], [[_HOLE] * ROW, [_HOLE] * ROW]
    for peg, points, start in ((_BACK, back_peg, 1), (_FRONT, score, 0)):
        if points in (0, target):
            starts[1 if points else start] = peg
        else:
            row, column = hole_of(points)
            rows[row][column] = peg
    return [
        f"{start} {_in_groups(holes)}{way}"
        for start, holes, way in zip(starts, rows, "><", strict=True)
    ]


def _in_groups(holes: list[str]) -> str:
    return " ".join("".join(holes[first : first + _GROUP]) for first in range(0, ROW, _GROUP))
