"""Whatever is done to a transcript, it is refused by its line or else analysed."""

import json
import random
import re
from functools import cache

import pytest

from muggins_engine import DECK, TranscriptError, read_transcript, write_transcript
from muggins_strategy.written_analysis import analyse_transcript
from tests.engine.random_games import TABLES, all_events, random_game

WORDS = (
    *("go", "/", "*", "?", "x", "J", "5", "10", "0", "29", "120", "121", ",", ":", "&", '"', "\\"),
    *("throws", "keeps", "leaving", "muggins", "flush", "nobs", "crib", "at", "Ann", "B", "wins"),
    *("\nDeal", "\nPlay:", "\nShow:", "\nCrib:", "\nResult:", "\nRules: classic", "at 119-120"),
    *("\ud800", "\0", "²", "İ", "٣", "9" * 5000, "(", ")"),
)


@cache
def deals_of(table):
    names = ("Ann", "Bob", "Cy", "Di")[: table[1]]
    return write_transcript(random_game(table)[-1].game, all_events(table), names).split("\n\n")


def damaged(rng):
    headers, *deals = deals_of(rng.choice(TABLES))
    first = rng.choice([len(deals) - 2, rng.randrange(len(deals))])
    lines = "\n".join([headers, *deals[first : first + 2]]).split("\n")
    for _ in range(rng.randint(1, 5)):
        at = rng.randrange(len(lines))
        words = lines[at].split(" ")
        place = rng.randrange(len(words))
        match rng.randrange(8):
            case 0 | 1:
                lines[at] = ""
            case 2:
                lines = [
                    re.sub(r"\b(\w)[CDHS]\b", r"\1", x) if rng.random() < 0.8 else x for x in lines
                ]
            case 3:
                lines[at] = re.sub(r"\b[TJQK][CDHS]?\b", "x", lines[at])
            case 4:
                lines[at] = " ".join(words[:place])
            case 5:
                lines[at] = re.sub(r"go |/ | leaving [^,]*|, throws.*", "", lines[at])
            case _:
                words[place : place + rng.randrange(2)] = [rng.choice(rng.choice((WORDS, DECK)))]
                lines[at] = " ".join(words)
    return "\n".join(lines)


def is_analysed(text):
    try:
        transcript = read_transcript(text)
    except TranscriptError as error:
        line, answer = error.line, str(error)
    else:
        line, answer = 1, analyse_transcript(transcript).as_json()
    assert 1 <= line <= text.count("\n") + 1
    assert json.dumps(answer, allow_nan=False, ensure_ascii=False).encode()
    return isinstance(answer, dict)


@pytest.mark.parametrize("seed", range(3))
def test_it_is_refused_or_analysed(seed):
    rng = random.Random(seed)
    assert 20 < sum(is_analysed(damaged(rng)) for _ in range(150)) < 130
