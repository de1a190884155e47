"""The letters by which people join a game."""

import secrets
import unicodedata

# No vowels, so no words; and without D, N, P and V, which are misheard as T, M and B.
LETTERS = "BCFGHJKLMQRSTWXZ"
LENGTHS = range(4, 9)
_RUDE = (
    *("BCH", "BJ", "BLKS", "BLX", "BTCH", "CKS", "CLT", "CMS", "CMZ", "FCK", "FGS", "FGT", "FGZ"),
    *("FK", "FML", "FQ", "FRT", "FX", "GTF", "HTLR", "JWS", "JWZ", "JZM", "KMS", "LSB", "LZB"),
    *("MF", "MLF", "RCTM", "SCK", "SCM", "SHG", "SHT", "SLT", "SMT", "STF", "SX", "WHR", "WTF"),
)


def new_code(length: int = LENGTHS[0]) -> str:
    while True:
        # No letter twice: "double L" is easy to miss, and most rude forms need a repeat.
        letters = list(LETTERS)
        code = "".join(letters.pop(secrets.randbelow(len(letters))) for _ in range(length))
        if is_polite(code):
            return code


def is_polite(code: str) -> bool:
    return not any(word in code for word in _RUDE)


def could_be_code(letters: str) -> bool:
    return len(set(letters) & set(LETTERS)) == len(letters) and is_polite(letters)


def parse_code(text: str) -> str:
    code = "".join(unicodedata.normalize("NFKC", text).split()).upper()
    if not (len(code) in LENGTHS and code.isascii() and code.isalpha()):
        raise ValueError("must be four to eight letters")
    return code
