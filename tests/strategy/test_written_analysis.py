"""Luck & Skill from a transcript."""

import re

import pytest

from muggins_engine import read_transcript, write_transcript
from muggins_strategy.analysis import analyse
from muggins_strategy.written_analysis import analyse_transcript
from tests.engine.random_games import all_events, random_game

NAMES = ("Ann", "Bob", "Cy", "Di")
TWO = ("standard", 2, "automatic")


def text_of(table):
    return write_transcript(random_game(table)[-1].game, all_events(table), NAMES[: table[1]])


def analysed(text):
    return analyse_transcript(read_transcript(text)).as_json()


def without_seqs(seat):
    return seat | {"decisions": [each | {"seq": None} for each in seat["decisions"]]}


@pytest.mark.parametrize(
    "table",
    [TWO, ("classic", 2, "manual"), ("family", 3, "changing"), ("classic", 4, "manual")],
    ids=str,
)
def test_a_whole_game_is_rated_as_it_is_from_its_events(table):
    game, read = random_game(table)[-1].game, analysed(text_of(table))
    seats = analyse(game.rules, game.players, [0] * len(game.scores), all_events(table))
    assert read["notes"] == []
    assert list(map(without_seqs, read["seats"])) == [
        without_seqs({"seat": n, "name": NAMES[n]} | x.as_json()) for n, x in enumerate(seats)
    ]


def test_ones_own_decisions_are_judged_the_same_without_the_opponents_hands():
    whole, own = analysed(text_of(TWO)), analysed(re.sub("Bob: .*\n", "", text_of(TWO)))
    assert (
        without_seqs(own["seats"][0])["decisions"] == without_seqs(whole["seats"][0])["decisions"]
    )
    assert own["seats"][0]["luck_points"]["deals"] == whole["seats"][0]["luck_points"]["deals"]
    assert own["seats"][0]["luck_points"]["crib"] == 0
    bob = own["seats"][1]
    assert (bob["luck"], {each["action"] for each in bob["decisions"]}) == (None, {"play"})
    assert own["notes"][0]["text"].startswith("In every deal, not all of Bob's cards are written")


def test_one_hand_without_suits_is_judged_in_ranks_and_shows_no_card_that_was_not_written():
    read = analysed("Deal 7: Bob deals\nAnn: 5 5 6 7 J K, throws 5 5")
    ((decision,),) = (seat["decisions"] for seat in read["seats"])
    assert (decision["chosen"], decision["scores"], decision["win_chance"]) == (
        ("5", "5"),
        (),
        None,
    )
    assert decision["mistake_rank"] == 1
    assert not re.search(r"clubs|hearts|spades|diamonds|'\w[CDHS]'", str(read))
    notes = " ".join(note["text"] for note in read["notes"])
    for gap in ("starter is not written", "play is not written", "no suit", "by points alone"):
        assert gap in notes


def test_a_short_count_is_a_mistake_and_a_note():
    read = analysed("Deal 1: Bob deals\nAnn: 5H 5S 6D 7C\nStarter: 4H\nShow: Ann 10")
    assert [(x["action"], x["cost"]) for x in read["seats"][0]["decisions"]] == [("claim", 4)]
    assert read["notes"][-1]["kind"] == "miscount"


def test_a_game_that_goes_on_past_its_end_is_judged_by_points():
    text = "Deal 9: B deals at 120-3\nA: 5 6 7 8\nStarter: 2\nPlay: 5 2 8 4 7 3 go / 6 9"
    read = analysed(text)
    assert "score" in [note["kind"] for note in read["notes"]]
    assert read["seats"][0]["decisions"][-1]["win_chance"] is None
