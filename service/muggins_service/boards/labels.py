"""A side's names, fitted into the room that a drawing has for them."""

from ..common.names import name_in_text

_AND = " & "


def label(names: tuple[str, ...], columns: int | None = None) -> str:
    if columns is not None:
        room = columns - len(_AND) * (len(names) - 1)
        # A short name leaves its spare room to the partner's.
        most = max(room // len(names), room - min(map(_width, names)) * (len(names) - 1))
        names = tuple(_shortened(name, most) for name in names)
    return _AND.join(map(name_in_text, names))


def _width(name: str) -> int:
    if name.isascii():
        return len(name)
    import wcwidth  # Its tables are slow to load, and many workers never need them.

    return wcwidth.width(name)


def _shortened(name: str, columns: int) -> str:
    if _width(name) <= columns:
        return name
    import wcwidth

    return wcwidth.clip(name, 0, columns - 1, fillchar="").rstrip() + "…"
