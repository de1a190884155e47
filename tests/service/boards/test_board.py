"""board.svg, read as a player reads a board: by counting holes."""

from xml.etree.ElementTree import fromstring

import pytest

from tests.support.api import play_until, problem
from tests.support.deals import at_count

NAMES = ["Ann", "Bob", "Cy", "Di"]


def board(player):
    response = player.api.send("GET", f"{player.path}/board.svg")
    assert (response.status_code, response.headers["Content-Type"]) == (200, "image/svg+xml")
    return fromstring(response.content)


def centre(circle):
    return float(circle.get("cx")), float(circle.get("cy"))


def tracks(svg):
    return svg.findall("{*}g")


def rows(svg, track):
    """The outer row and then the inner, left to right, each beginning with a starting hole."""
    holes = sorted(centre(each) for each in track.findall("{*}circle") if not each.get("class"))
    heights = sorted({y for _, y in holes}, reverse=track is tracks(svg)[-1])
    return [[hole for hole in holes if hole[1] == height] for height in heights]


def pegs(svg):
    """Each side's back and front peg: a hole from 1 to 60, "start" or "game"."""
    found = []
    for track in tracks(svg):
        outer, inner = rows(svg, track)
        places = {hole: number for number, hole in enumerate(outer[1:] + inner[:0:-1], 1)}
        places |= {outer[0]: "start", inner[0]: "start", centre(svg.find("{*}circle")): "game"}
        at = [centre(track.find(f"*[@class='{which} peg']")) for which in ("back", "front")]
        assert at[0] != at[1]
        found.append(tuple(places[each] for each in at))
    return found


def texts(element):
    return [each.text for each in element.findall(".//{*}text")]


@pytest.mark.parametrize("target", [61, 121])
@pytest.mark.parametrize("labels", [["Ann", "Bob"], ["Ann", "Bob", "Cy"], ["Ann & Cy", "Bob & Di"]])
def test_each_side_has_its_names_and_two_rows_of_thirty_holes(api, target, labels):
    names = NAMES[: len(" & ".join(labels).split(" & "))]
    svg = board(api.create(*names, rules={"preset": "classic", "target": target})[0])
    assert pegs(svg) == [("start", "start")] * len(labels)
    assert str(target) in texts(svg)
    for track, label in zip(tracks(svg), labels, strict=True):
        assert label in texts(track)
        assert [len(set(row[1:])) for row in rows(svg, track)] == [30, 30]
    for x, y in map(centre, svg.findall(".//{*}circle")):
        assert 0 < x < float(svg.get("width"))
        assert 0 < y < float(svg.get("height"))


@pytest.mark.parametrize(
    ("target", "scores", "holes"),
    [
        (61, [1, 30], [1, 30]),
        (61, [31, 60], [31, 60]),
        (121, [60, 61], [60, 1]),
        (121, [90, 91, 120], [30, 31, 60]),
    ],
)
def test_the_front_peg_goes_up_the_outer_row_and_back_down_the_inner(api, target, scores, holes):
    rules = {"preset": "classic", "target": target}
    ann, *_ = api.create(*NAMES[: len(scores)], rules=rules, setup={"scores": scores})
    assert [front for _, front in pegs(board(ann))] == holes


def test_the_back_peg_marks_the_score_before(api):
    ann, _ = at_count(api, muggins=False)
    ann.claim_everything()
    ann.move("done")
    assert pegs(board(ann))[0] == (3, 11)


@pytest.mark.parametrize("target", [61, 121])
def test_the_winner_pegs_out_in_the_game_hole(api, target):
    setup = {"scores": [target - 1, 0], "seed": "pegging out"}
    players = api.create("Ann", "Bob", rules={"target": target}, setup=setup)
    assert play_until(players)["result"]["winner"] == 0
    assert pegs(board(players[0]))[0] == (60, "game")


def test_names_are_text_even_if_they_look_like_markup(api):
    names = ["</text><script>alert(1)</script>", "\"A&amp;B\" ]]> 'é' 李 🂡"]
    svg = board(api.create(*names, {})[0])
    assert svg.find(".//{*}script") is None
    for track, name in zip(tracks(svg), [*names, "Open seat"], strict=True):
        assert name in texts(track)


def test_a_board_is_sent_again_only_when_it_has_changed(api):
    ann, _ = at_count(api, muggins=False)
    path = f"{ann.path}/board.svg"
    held = {"If-None-Match": api.send("GET", path).headers["ETag"]}
    assert api.send("GET", path, headers=held).status_code == 304
    ann.claim_everything()
    ann.move("done")
    assert api.send("GET", path, headers=held).status_code == 200
    assert problem(api.send("GET", "/v1/games/none/board.svg")) == (404, "game_not_found")


def test_partners_long_names_are_shortened_but_whole_in_the_title(api):
    names = ["a" * 40, "b" * 40, "c" * 40, "Di"]
    svg = board(api.create(*names)[0])
    assert f"{'a' * 19}… & {'c' * 19}…" in texts(tracks(svg)[0])
    assert f"{'b' * 37}… & Di" in texts(tracks(svg)[1])
    assert all(name in svg.find("{*}title").text for name in names)
