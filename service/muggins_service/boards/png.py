"""The SVG board as a PNG, which is what chat programs will show."""

from functools import lru_cache

from . import font


# A picture that is posted to a chat is fetched by many at once. Each is about 25 KB.
@lru_cache(maxsize=32)
def png_of(svg: bytes) -> bytes:
    """This holds the GIL throughout, so a thread would not free the worker."""
    import resvg_py  # Many workers never draw one.

    drawing = svg.decode()
    return resvg_py.svg_to_bytes(
        drawing,
        font_files=[font.font_path()],
        style_sheet=f"text {{ font-family: {font.FAMILY} }}",
        # The library searches for them anew at every call.
        skip_system_fonts=font.surely_covers(drawing),
    )
