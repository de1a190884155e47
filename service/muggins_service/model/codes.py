"""The four letters by which people join a game."""

import secrets
import unicodedata

# No vowels, so no words; and without D, N, P and V, which are misheard as T, M and B.
LETTERS = "BCFGHJKLMQRSTWXZ"
LENGTH = 4
_RUDE = (
    *("BCH", "BTCH", "CLT", "CMS", "CMZ", "FCK", "FGS", "FGT", "FGZ", "FK", "FML", "FQ", "FX"),
    *("GTF", "JZM", "KMS", "LMF", "MLF", "SCK", "SHT", "SLT", "STF", "SX", "WHR", "WTF"),
)


def new_code() -> str:
    while True:
        # No letter twice: "double L" is easy to miss, and most rude forms need a repeat.
        letters = list(LETTERS)
        code = "".join(letters.pop(secrets.randbelow(len(letters))) for _ in range(LENGTH))
        if not any(word in code for word in _RUDE):
            return code


def parse_code(text: str) -> str:
    code = "".join(unicodedata.normalize("NFKC", text).split()).upper()
    if not (len(code) == LENGTH and code.isascii() and code.isalpha()):
        raise ValueError("must be four letters")
    return code
