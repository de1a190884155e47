"""Transcripts as people type them from notes."""

import re
from pathlib import Path

import pytest

from muggins_engine import TranscriptError, read_transcript

WHOLE = """Cribbage 1
Players: Ann, Bob
Deal 1: Bob deals
Ann: 3S JC 5S QH 7S 6D, throws 7S 5S
Bob: 2D QC 7D 9C 8H KC, throws 9C 8H
Starter: 6S
Play: JC 2D QH 7D go / 6D KC 3S QC
Show: Ann 4, Bob 2, crib 9
"""


def changed(old, new):
    assert old in WHOLE
    return WHOLE.replace(old, new)


def last_scores(transcript):
    scores = {x.seat: x.score for x in transcript.events if x.type == "scored"}
    return scores[0], scores[1]


def test_the_documents_examples_are_read_with_no_notes():
    page = (Path(__file__).parents[3] / "docs/transcript.md").read_text()
    examples = [read_transcript(each) for each in re.findall("```text\n(.*?)```", page, re.DOTALL)]
    assert [(each.notes, last_scores(each)) for each in examples] == [
        ((), (4, 13)),
        ((), (68, 89)),
    ]


@pytest.mark.parametrize(
    "text",
    [
        WHOLE.lower(),
        "\ufeff" + WHOLE.replace("\n", " \r\n\r\n"),
        WHOLE.replace(" ", "\u00a0"),
        f"```\n# Tuesday\n{WHOLE}```",
        WHOLE.replace("S ", "\u2660\ufe0f ").replace("H ", "\u2665 "),
        changed("Cribbage 1\nPlayers: Ann, Bob\n", ""),
        changed("Ann, Bob", "Ann and Bob"),
        changed("Deal 1: Bob deals", "Deal 1 - Bob\u2019s crib"),
        changed("throws 7S 5S", "keeps 3S JC QH 6D").replace("5S QH 7S", "7S QH 5S"),
        changed(", throws 7S 5S", " / 7S,5S"),
        changed("JC 2D QH 7D go / 6D KC 3S QC", "J 2 Q 7 6 K 3 Q"),
        changed("JC 2D QH 7D go / 6D KC 3S QC", "J (10), 2 (12), Q, 7, go, go, 6 K 3 Q"),
        changed("Starter", "Cut").replace("crib 9", "Bob's box 9"),
        changed("Ann:", "A:"),
        changed("Deal 1: Bob deals", "Deal 1\nDealer: Bob"),
        changed("Bob deals", "dealer Bob"),
        changed("Bob deals", "my crib").replace("Bob", "Me"),
        WHOLE.replace("Ann", "B").replace("Bob", "A"),
        changed("Players: Ann, Bob\n", "").replace("Ann", "A").replace("Bob", "M"),
        changed("throws 7S 5S", "throws 7S 5S to Bob's crib"),
        changed("go / ", "[29]\nPlay: "),
        changed("Deal 1:", "Cut: Ann K, Bob 5\nDeal 1:"),
        changed("Show: Ann 4, Bob 2, crib 9\n", ""),
    ],
)
def test_other_ways_to_write_it_give_the_same_game(text):
    def moves(transcript):
        return [x._replace(hands=None) for x in transcript.events]

    assert moves(read_transcript(text)) == moves(read_transcript(WHOLE))


def test_an_opponents_cards_are_worked_out_from_the_play_and_the_crib():
    read = read_transcript(changed("Bob: 2D QC 7D 9C 8H KC, throws 9C 8H", "Crib: 9C 7S 8H 5S"))
    assert sorted(read.deals[0].events[0].hands[1]) == sorted(["2D", "QC", "7D", "9C", "8H", "KC"])
    assert (read.is_exact, last_scores(read)) == (True, (4, 13))


def test_with_the_play_left_out_the_score_is_unknown_until_it_is_written():
    text = re.sub("Play:.*\n", "", WHOLE) + "Deal 2\nDeal 5 at 40-38\n"
    deals = read_transcript(text).deals
    assert [(x.number, x.events[0].seat, x.scores) for x in deals] == [
        (1, 1, (0, 0)),
        (2, 0, None),
        (5, 1, (40, 38)),
    ]


@pytest.mark.parametrize(
    ("text", "note", "scores"),
    [
        (changed("Ann 4", "Ann 6"), (8, "Ann counted 6 for a hand that is worth 4."), (6, 13)),
        (changed("crib 9", "crib 7"), (8, "Bob counted 7 for the crib that is worth 9."), (4, 11)),
        (WHOLE + "Deal 2: Bob deals", (9, "It was Ann's turn to deal."), (4, 13)),
        (WHOLE + "Deal 2 at 7-13", (9, "The score is written as 7-13, but what"), (4, 13)),
    ],
)
def test_what_goes_wrong_on_a_real_board_is_noted_and_stands(text, note, scores):
    read = read_transcript(text)
    (found,) = read.notes
    assert (found.line, found.text[: len(note[1])], last_scores(read)) == (*note, scores)


def test_a_count_that_a_flush_or_nobs_could_explain_is_no_miscount():
    text = "Deal 1: Bob deals\nAnn: 2 4 6 J\nStarter: 8\nShow: Ann {}"
    assert [len(read_transcript(text.format(n)).notes) for n in (0, 1, 4, 6, 2)] == [0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "there is no game here"),
        (changed("Cribbage 1", "Cribbage 2"), 1, "this reads version 1, not 2"),
        (changed("Ann, Bob", "Ann"), 2, "give two to four players"),
        (changed("Bob deals", "Cy deals"), 3, "nobody here is 'cy'"),
        ("Deal 1: Bob deals at 6-7 or so\nAnn: 5", 1, "nobody here is"),
        ("Deal 1: my turn\nMe: 5 5 6 7", 1, "nobody here is 'my turn'"),
        ("Deal 1: Bob deals at 60-71\nAnn: 5 5 6 7", 1, "whose score is which?"),
        ("Deal 1: B deals\nA: 5 5 6 7 J K\nCrib: 5 6 J K", 3, "which of these did A throw?"),
        ("Deal: a" + "," * 200 + "b", 1, "too long for the first line of a deal"),
        (changed("Deal 1:", "Target: 61\nDeal 1:"), 3, "write that as in Rules: classic"),
        (WHOLE + "Result: Ann wins, Ann resigns", 9, "doesn't win it"),
        (WHOLE + "Result: Ann & Bob win", 9, "only one side wins"),
        (changed(": Bob deals", ""), 3, "say who deals"),
        (changed("throws 7S 5S", "throws 7S 2C"), 4, "Ann was not dealt 2C"),
        (changed("throws 7S 5S", "throws 7S"), 4, "Ann must throw 2, not 1"),
        (changed(" 6D, throws", ", throws"), 4, "Ann has 5 cards, but these rules deal 6"),
        (changed("Bob: 2D", "Bob: 3S"), 5, "3S is there twice"),
        (changed("Starter: 6S", "Starter 6S"), 6, "needs a label and a colon"),
        (changed("Starter: 6S", "Starter: 6S 2H"), 6, "the starter is 1 card here, not 2"),
        (changed("JC 2D QH", "JC go QH"), 7, "Bob can't say go at 10, since 2D would fit"),
        (changed("JC 2D", "JC 9C"), 7, "Bob is to play, and has no 9C, only 2D QC 7D KC"),
        (changed("3S QC\n", "3S QC 2H\n"), 7, "2H is one card too many"),
        ("Deal 1: B deals\nPlay: 5 x 7 9 / 6 8 J go 3\nA: 5 6 7 J", 2, "having said go"),
        (changed("Ann 4", "Ann four"), 8, "is no count"),
        (WHOLE + "Result: 6-13", 9, "the game is to 121"),
        (WHOLE + "Deal 1", 9, "deal 1 can't follow deal 1"),
        (WHOLE + WHOLE, 9, "a second game begins here"),
        (WHOLE + "#" * 2001, 9, "at most 2,000 characters"),
        (WHOLE + "Deal\n" * 250, 258, "at most 250 deals"),
        (WHOLE + ("#" * 1999 + "\n") * 50, 58, "at most 100,000 characters"),
    ],
)
def test_an_impossible_line_is_refused_with_its_number_and_cause(text, line, cause):
    with pytest.raises(TranscriptError) as refusal:
        read_transcript(text)
    assert cause in refusal.value.cause
    assert refusal.value.line == line


@pytest.mark.parametrize(
    ("more", "kinds"),
    [
        ("Show: A 19", ["miscount"]),
        ("Show: A 20", []),
        ("A: 2 4 6 x\nStarter: 8\nShow: A 29", ["miscount"]),
        ("A: 5 x x x\nStarter: 8\nShow: A 12", []),
    ],
)
def test_a_count_that_no_such_cards_could_make_is_noted(more, kinds):
    assert [x.kind for x in read_transcript(f"Deal 1: B deals\n{more}").notes] == kinds


def test_partners_sit_opposite_and_a_winner_may_count_past_the_end():
    read = read_transcript("Players: Ann & Cy v Bob & Di\nResult: 98-125")
    assert (read.names, read.ending[:3]) == (("Ann", "Bob", "Cy", "Di"), (1, "target", (98, 121)))


def test_what_was_thrown_may_come_before_what_was_kept():
    dealt, thrown = read_transcript("Deal 1: B deals\nA: 5H KS keeps 5C 6C 7C JC").events[:2]
    assert (len(set(dealt.hands[0]) & {"5C", "6C", "7C", "JC"}), thrown.cards) == (4, ("5H", "KS"))
