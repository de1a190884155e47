"""board.txt, as it would stand in a chat's code block."""

import pytest
import wcwidth

from tests.support.api import play_until
from tests.support.deals import at_count


def lines(player):
    response = player.api.send("GET", f"{player.path}/board.txt")
    assert response.headers["Content-Type"] == "text/plain; charset=utf-8"
    return response.text.splitlines()


def test_each_side_has_its_names_score_and_pegs(api):
    ann, *_ = api.create("Ann", "Bob", "Cy", {}, rules={"target": 121}, setup={"scores": [0, 97]})
    assert lines(ann) == [
        "Cribbage to 121  (@ front, o back)",
        "",
        "  0 Ann & Cy",
        "@ ..... ..... ..... ..... ..... .....>",
        "o ..... ..... ..... ..... ..... .....<",
        "",
        " 97 Bob & Open seat",
        ". ..... ..... ..... ..... ..... .....>",
        "o ..... ..... ..... ..... ...@. .....<",
    ]


def test_the_back_peg_marks_the_score_before(api):
    ann, _ = at_count(api, muggins=False)
    ann.claim_everything()
    ann.move("done")
    assert lines(ann)[3] == ". ..o.. ..... @.... ..... ..... .....>"


def test_the_winner_pegs_out_past_the_last_hole(api):
    setup = {"scores": [60, 0], "seed": "pegging out"}
    players = api.create("Ann", "Bob", rules={"target": 61}, setup=setup)
    play_until(players)
    assert lines(players[0])[4] == "@ o.... ..... ..... ..... ..... .....<"


@pytest.mark.parametrize("letter", ["W", "李", "🎉", "ש", "e\u0301"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_long_names_are_shortened_to_the_tracks_width(api, letter, players):
    name = letter * (39 // len(letter))
    board = lines(api.create(*(f"{seat}{name}" for seat in range(players)))[0])
    assert max(map(wcwidth.width, board)) == 38
    assert all(letter * 6 in line for line in board[2::4])


def test_a_name_cannot_end_the_code_block_or_reorder_its_line(api):
    board = lines(api.create("```\u200b`` @all", "\u2069דנה\u202e", "\u202eCy", "Di")[0])
    assert board[2] == "  0 '''\u200b'' @all & Cy"
    assert board[6] == "  0 \u200e\u2068דנה\u2069 & Di"
