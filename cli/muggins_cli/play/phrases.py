"""The fixed phrases, as people type them."""

import re

from muggins_engine import PHRASES
from muggins_service.common.names import fold_name

_CHOICES = ", ".join(phrase.replace("_", " ") for phrase in PHRASES)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold_name(text))


_SPELLINGS = {
    **{"gg": "good_game", "gl": "good_luck", "wp": "well_played", "hi": "hello", "bye": "goodbye"},
    **{"".join(_words(text)): name for name, said in PHRASES.items() for text in (name, said)},
}


def read_phrase(line: str) -> str | None:
    """None if the line is something else. Raises ValueError if it is to say what can't be said."""
    words = _words(line)
    # "Say go" is a move, and the prompt's own words.
    if words[:1] != ["say"] or words == ["say", "go"]:
        return _SPELLINGS.get("".join(words))
    if phrase := _SPELLINGS.get("".join(words[1:])):
        return phrase
    raise ValueError(f"You can say {_CHOICES}")
