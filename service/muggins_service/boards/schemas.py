from marshmallow import EXCLUDE

from ..http import request_fields as f


class BoardQuery(f.Request):
    class Meta:
        # People add parameters of their own, to get past a chat program's cache of pictures.
        unknown = EXCLUDE

    seq = f.Whole(
        "Show the board as it stood after this event; 0 is the start. Default: the present.",
        as_text=True,
    )
