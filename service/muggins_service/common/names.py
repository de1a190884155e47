"""Names are shown as typed, and compared as people would compare them."""

import re
import unicodedata

MAX_NAME_LENGTH = 40

# Unicode's default-ignorable characters outside category Cf, and the blank braille cell.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\ufff0-\ufff8\U000e0000-\U000e0fff]"
)
_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")


def parse_name(text: str) -> str:
    """The name as it will be shown. Raises ValueError if it can't be one."""
    name = text.strip()
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"must be at most {MAX_NAME_LENGTH} characters, not {len(name)}")
    for character in name:
        # The last two are no characters at all, and XML can't hold them.
        if unicodedata.category(character) in _CONTROL_CATEGORIES or character in "\ufffe\uffff":
            raise ValueError(f"must not hold the control character U+{ord(character):04X}")
    if not fold_name(name):
        raise ValueError("must have at least one visible character")
    return name


def fold_name(name: str) -> str:
    """The form in which names are compared: equal for two that count as the same."""
    visible = "".join(each for each in name if unicodedata.category(each) != "Cf")
    composed = unicodedata.normalize("NFKC", _INVISIBLE.sub("", visible))
    # Folding case can undo composition, so normalise once more.
    return " ".join(unicodedata.normalize("NFKC", composed.casefold()).split())
