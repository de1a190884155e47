"""A cribbage board in SVG. Each side goes up its outer row of 30 holes and back down its inner."""

from xml.etree.ElementTree import Element, SubElement, tostring

from muggins_engine import SideView, view

from ..common.names import name_in_text
from ..games.table import Table

_ROW = 30
_LAP = 2 * _ROW
_HOLE_STEP, _GROUP_GAP, _FIRST_HOLE = 22, 14, 128
_START_X, _GAME_X = 80, 38
_WIDTH, _MARGIN, _BAND, _ROW_STEP = 876, 16, 104, 26
_LABEL_WIDTH, _LABEL_SIZE = 500, 18
_COLOURS = ("#c62828", "#1565c0", "#2e7d32")
_WOOD, _INK, _HOLE = "#e3bd87", "#3b2410", "#4a2c12"


def board_svg(table: Table) -> bytes:
    sides = view(table.game, None).sides
    names = [name_in_text(seat.name or "Open seat") for seat in table.seats]
    labels = [" & ".join(names[side :: len(sides)]) for side in range(len(sides))]
    target, height = table.game.rules.target, 2 * _MARGIN + _BAND * len(sides)

    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img"})
    _set(svg, viewBox=f"0 0 {_WIDTH} {height}", width=_WIDTH, height=height)
    _set(svg, font_family="Georgia, serif", fill=_INK)
    scores = ", ".join(f"{label} {side.score}" for label, side in zip(labels, sides, strict=True))
    _add(svg, "title").text = f"Cribbage to {target}: {scores}"
    edge = {"stroke": "#8a5a2b", "stroke_width": 4}
    _add(svg, "rect", x=2, y=2, width=_WIDTH - 4, height=height - 4, rx=22, fill=_WOOD, **edge)
    _add(svg, "circle", cx=_GAME_X, cy=height / 2, r=13, fill="none", stroke=_INK)
    _add(svg, "circle", cx=_GAME_X, cy=height / 2, r=4.5, fill=_HOLE)
    _text(svg, str(target), _GAME_X, height / 2 + 29, 12, text_anchor="middle")
    for number, (label, side) in enumerate(zip(labels, sides, strict=True)):
        _Track(svg, number, len(sides), target).draw(label, side)
    return bytes(tostring(svg, encoding="utf-8"))


class _Track:
    def __init__(self, svg: Element, side: int, sides: int, target: int) -> None:
        self._group = _add(svg, "g", id=f"side-{side}")
        self._colour, self._target = _COLOURS[side], target
        self._game_hole = (_GAME_X, _MARGIN + _BAND * sides / 2)
        top = _MARGIN + _BAND * side
        # The last side sits across the board, so its outer row is the lower one.
        across = side == sides - 1
        self._middle = top + (38 if across else 66)
        self._outwards = 1 if across else -1
        self._label_y = top + (98 if across else 20)

    def draw(self, label: str, side: SideView) -> None:
        group, left = self._group, _START_X - 16
        box = {"x": left, "y": self._middle - 26, "width": _WIDTH - left - 16, "height": 52}
        _add(group, "rect", **box, rx=14, fill=self._colour, fill_opacity=0.16)
        for x, y in (*map(self._start_hole, (1, -1)), *map(self._hole, range(1, _LAP + 1))):
            _add(group, "circle", cx=x, cy=y, r=4.5, fill=_HOLE)
        # The side across the board shares its neighbour's numbers for the inner row.
        for score in range(5, (_ROW if self._outwards == 1 else _LAP) + 1, 5):
            x, y = self._hole(score)
            mark_y = self._middle + (34 if y > self._middle else -34) + 3.5
            _text(group, str(score), x, mark_y, 10, text_anchor="middle", fill_opacity=0.7)

        # No letter is much wider than the font is high, so the label fits in any font.
        size = round(min(_LABEL_SIZE, _LABEL_WIDTH / len(label)), 1)
        _text(group, label, left + 4, self._label_y, size, fill=self._colour, font_weight="bold")
        lap = " · second time round" if _LAP < side.score < self._target else ""
        standing = f"{side.score} of {self._target}{lap}"
        _text(group, standing, _WIDTH - 22, self._label_y, 14, text_anchor="end")

        back = self._hole(side.back_peg) if side.back_peg else self._start_hole(-1)
        front = self._hole(side.score) if side.score else self._start_hole(1)
        self._peg("back", back, r=6.5, fill="#fff", stroke=self._colour, stroke_width=3.5)
        self._peg("front", front, r=9, fill=self._colour, stroke="#fff", stroke_width=2)

    def _peg(self, which: str, at: tuple[float, float], **look: object) -> None:
        _add(self._group, "circle", cx=at[0], cy=at[1], **look).set("class", f"{which} peg")

    def _start_hole(self, row: int) -> tuple[float, float]:
        return _START_X, self._middle + row * self._outwards * _ROW_STEP / 2

    def _hole(self, score: int) -> tuple[float, float]:
        if score == self._target:
            return self._game_hole
        place = (score - 1) % _LAP
        column, row = (place, 1) if place < _ROW else (_LAP - 1 - place, -1)
        x = _FIRST_HOLE + column * _HOLE_STEP + column // 5 * _GROUP_GAP
        return x, self._start_hole(row)[1]


def _text(parent: Element, text: str, x: float, y: float, size: float, **look: object) -> None:
    _add(parent, "text", x=x, y=y, font_size=size, **look).text = text


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _set(element: Element, **attributes: object) -> Element:
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), str(value))
    return element
