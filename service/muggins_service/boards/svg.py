"""A cribbage board in SVG. Each side goes up its outer row of 30 holes and back down its inner."""

import unicodedata
from xml.etree.ElementTree import Element, SubElement, tostring

from .board import LAP, ROW, Board, hole_of
from .labels import label

_HOLE_STEP, _GROUP_GAP, _FIRST_HOLE = 22, 14, 128
_START_X, _GAME_X = 80, 38
_WIDTH, _MARGIN, _BAND, _ROW_STEP = 876, 16, 124, 26
# Names and scores must be legible in a chat's preview, at under half this size.
_LABEL_WIDTH, _LABEL_SIZE, _LABEL_COLUMNS, _SCORE_SIZE = 610, 30, 43, 36
_COLOURS = ("#c62828", "#1565c0", "#2e7d32")
_WOOD, _INK, _HOLE = "#e3bd87", "#3b2410", "#4a2c12"


def board_svg(board: Board) -> bytes:
    target, sides = board.target, list(zip(board.names, *board.pegs, strict=True))
    height = 2 * _MARGIN + _BAND * len(sides)

    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img"})
    _set(svg, viewBox=f"0 0 {_WIDTH} {height}", width=_WIDTH, height=height)
    _set(svg, font_family="Georgia, serif", fill=_INK)
    scores = ", ".join(f"{label(names)} {score}" for names, score, _ in sides)
    _add(svg, "title").text = f"Cribbage to {target}: {scores}"
    edge = {"stroke": "#8a5a2b", "stroke_width": 4}
    _add(svg, "rect", x=2, y=2, width=_WIDTH - 4, height=height - 4, rx=22, fill=_WOOD, **edge)
    _add(svg, "circle", cx=_GAME_X, cy=height / 2, r=13, fill="none", stroke=_INK)
    _add(svg, "circle", cx=_GAME_X, cy=height / 2, r=4.5, fill=_HOLE)
    _text(svg, str(target), _GAME_X, height / 2 + 33, 16, text_anchor="middle")
    for number, side in enumerate(sides):
        _Track(svg, number, len(sides), target).draw(*side)
    return bytes(tostring(svg, encoding="utf-8"))


class _Track:
    def __init__(self, svg: Element, side: int, sides: int, target: int) -> None:
        self._group = _add(svg, "g", id=f"side-{side}")
        self._colour, self._target = _COLOURS[side], target
        self._game_hole = (_GAME_X, _MARGIN + _BAND * sides / 2)
        top = _MARGIN + _BAND * side
        # The last side sits across the board, so its outer row is the lower one.
        across = side == sides - 1
        self._middle = top + (38 if across else 86)
        self._outwards = 1 if across else -1
        self._label_y = top + (114 if across else 34)

    def draw(self, names: tuple[str, ...], score: int, back_peg: int) -> None:
        group, left = self._group, _START_X - 16
        box = {"x": left, "y": self._middle - 26, "width": _WIDTH - left - 16, "height": 52}
        _add(group, "rect", **box, rx=14, fill=self._colour, fill_opacity=0.16)
        for x, y in (*map(self._start_hole, (1, -1)), *map(self._hole, range(1, LAP + 1))):
            _add(group, "circle", cx=x, cy=y, r=4.5, fill=_HOLE)
        # The side across the board shares its neighbour's numbers for the inner row.
        for mark in range(5, (ROW if self._outwards == 1 else LAP) + 1, 5):
            x, y = self._hole(mark)
            mark_y = self._middle + (34 if y > self._middle else -34) + 3.5
            _text(group, str(mark), x, mark_y, 11, text_anchor="middle", fill_opacity=0.7)

        self._label(label(names, _LABEL_COLUMNS), left + 4)
        self._score(score)

        back = self._hole(back_peg) if back_peg else self._start_hole(-1)
        front = self._hole(score) if score else self._start_hole(1)
        self._peg("back", back, r=7, fill="#fff", stroke=self._colour, stroke_width=4)
        self._peg("front", front, r=11, fill=self._colour, stroke="#fff", stroke_width=2)

    def _label(self, text: str, x: float) -> None:
        size = round(min(_LABEL_SIZE, _LABEL_WIDTH / max(sum(map(_ems, text)), 1)), 1)
        # It clips, since a few signs are many letters wide and accents can be piled up.
        frame = _add(self._group, "svg", x=x, y=self._label_y - 32, width=_LABEL_WIDTH, height=44)
        _text(frame, text, 1, 32, size, fill=self._colour, font_weight="bold")

    def _score(self, score: int) -> None:
        group, x, y = self._group, _WIDTH - 112, self._label_y
        look = {"fill": self._colour, "font_weight": "bold", "text_anchor": "end"}
        _text(group, str(score), x, y, _SCORE_SIZE, **look)
        _text(group, f"of {self._target}", x + 8, y, 16)
        if LAP < score < self._target:
            _text(group, "second lap", x + 8, y - 17, 13)

    def _peg(self, which: str, at: tuple[float, float], **look: object) -> None:
        _add(self._group, "circle", cx=at[0], cy=at[1], **look).set("class", f"{which} peg")

    def _start_hole(self, row: int) -> tuple[float, float]:
        return _START_X, self._middle + row * self._outwards * _ROW_STEP / 2

    def _hole(self, score: int) -> tuple[float, float]:
        if score == self._target:
            return self._game_hole
        row, column = hole_of(score)
        x = _FIRST_HOLE + column * _HOLE_STEP + column // 5 * _GROUP_GAP
        return x, self._start_hole(-1 if row else 1)[1]


def _ems(character: str) -> float:
    """About the most room that it takes in a bold font. The viewer's own is unknown."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character.isascii() and not character.isupper():
        return 1.05 if character in "mw@%" else 0.7
    return 0.85 if character.islower() else 1.1


def _text(parent: Element, text: str, x: float, y: float, size: float, **look: object) -> None:
    _add(parent, "text", x=x, y=y, font_size=size, **look).text = text


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _set(element: Element, **attributes: object) -> Element:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), str(value))
    return element
