from muggins_engine import PHRASES

from ..http import request_fields as f


class SayRequest(f.Request):
    phrase = f.choice("What to say.", PHRASES, required=True)


class MuteRequest(f.Request):
    muted = f.Flag("False hears the others again.", load_default=True)
