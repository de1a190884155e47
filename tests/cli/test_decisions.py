import csv
import io
import json

import numpy
import pytest

import muggins_bots
import muggins_engine as engine
from tests.cli.written_games import ONE_DEAL, muggins, seeded

# Ann's first two decisions are made before she has seen any card of Bob's.
HIDDEN = """\
Deal 1: Bob deals
Ann: 3S JC 5S QH 7S 6D, throws 7S 5S
Bob: {bob}
Starter: {starter}
Play: JC
"""


def rows_from(text):
    result = muggins("decisions", "-", stdin=text)
    assert result.exit_code == 0, result.output
    return [*csv.DictReader(io.StringIO(result.stdout))]


def numbered(row, name):
    return [cell for column, cell in row.items() if column.startswith(f"{name}_") and cell]


@pytest.mark.parametrize(("rules", "players"), [("standard", 2), ("family", 3), ("classic", 4)])
def test_a_row_is_the_seats_own_view_with_the_experts_values(rules, players):
    asked = []

    def noting(view):
        asked.append((view, move := muggins_bots.novice(view)))
        return move

    game = muggins_bots.play_game([noting] * players, rules=engine.preset(rules, target=61), seed=1)
    rows = rows_from(engine.write_transcript(game.game, game.events, "ABCD"[:players]))
    free = [x for x in asked if len({card[0] for card in x[0].you.playable}) != 1]
    for row, (view, move) in zip(rows, free, strict=True):
        you, moves = view.you, [frozenset(each.split()) for each in numbered(row, "move")]
        seats, sides = (
            (each * 2)[you.seat % len(each) :][: len(each)] for each in (view.seats, view.sides)
        )
        assert set(row["hand"].split()) == set(you.hand)
        assert set(row["thrown"].split()) == set(you.discards)
        assert (row["starter"], row["pile"]) == (view.starter or "", " ".join(view.pile))
        assert [row[f"played_{x}"] for x in range(players)] == [" ".join(x.played) for x in seats]
        assert numbered(row, "score") == [str(side.score) for side in sides]
        assert (you.seat + int(row["dealer"])) % players == view.dealer
        assert moves[int(row["chosen"])] == set(move.cards or [move.card])
        values = dict(zip(moves, map(float, numbered(row, "value")), strict=True))
        hinted = {frozenset(each.cards): each.value for each in muggins_bots.hint(view)}
        assert values == pytest.approx(hinted, abs=0.011)
        assert row["won"] == str(int(game.result.winner == you.seat % len(sides)))
        assert (int(row["margin"]) > 0) == (row["won"] == "1")


@pytest.mark.parametrize("suits", [{}, str.maketrans("", "", "CDHS")], ids=["suits", "ranks"])
def test_hidden_cards_change_nothing_in_a_row(suits):
    def anns(bob, starter):
        text = HIDDEN.format(bob=bob, starter=starter)
        hand = text.splitlines()[1]
        text = text.replace(hand, hand.translate(suits)).replace("JC", "JC".translate(suits))
        return [row for row in rows_from(text) if row["player"] == "Ann"]

    discard, lead = anns("2D QC 7D 9C 8H KC, throws 9C 8H", "6S")
    assert anns("5C 5D 5H JD JH 3C, throws 5C 3C", "6S") == [discard, lead]
    assert anns("? ? ? ?", "JH")[0] == discard
    assert (discard["starter"], lead["starter"]) == ("", "6S")


def test_the_order_in_which_a_hand_is_typed_does_not_show():
    assert rows_from(ONE_DEAL) == rows_from(ONE_DEAL.replace("5 5 6 7 J K", "J 7 5 6"))


def test_a_partial_game_gives_only_what_is_known_as_it_was_written():
    rows = rows_from(ONE_DEAL)
    assert [(row["player"], row["hand"], row["won"]) for row in rows] == [
        ("Ann", hand, "") for hand in ("5 5 6 7 J K", "5 6 7 J", "6 7 J", "6 J")
    ]
    assert numbered(rows[1], "move") == ["5", "6", "7", "J"]
    assert len(rows_from(ONE_DEAL.replace("Starter: 4\n", ""))) == 1
    assert len(rows_from(ONE_DEAL.replace("5 10", "5 x"))) == 2
    assert rows_from(ONE_DEAL.replace("K", "?")) == []


def test_the_clocks_moves_are_left_out():
    rows = rows_from(ONE_DEAL.replace("5 K", "5 K*").replace("10 7", "10 7*"))
    assert [row["hand"] for row in rows] == ["5 6 7 J", "6 J"]


def test_numpy_loads_it_and_no_name_is_a_formula(tmp_path):
    text = seeded().replace("Players: Ann, Bob", 'Players: ",=1+1;@A1", "Zoë #2"')
    text = text.replace("Ann", "A").replace("Bob", "B")
    out = tmp_path / "x.csv"
    assert muggins("decisions", "-", "--out", out, stdin=text).exit_code == 0
    rows = numpy.genfromtxt(out, delimiter=",", names=True, dtype=None, encoding="utf-8")
    assert set(rows["player"]) == {"'=1+1 @A1", "Zoë 2"}
    assert (rows["value_0"].dtype.kind, rows["chosen"].dtype.kind) == ("f", "i")


def test_out_neither_replaces_a_file_nor_leaves_part_of_one(tmp_path):
    (out := tmp_path / "x.csv").write_text("mine")
    assert "it exists" in muggins("decisions", "-", "--out", out, stdin=ONE_DEAL).stderr
    assert out.read_text() == "mine"
    out.unlink()
    result = muggins("decisions", "-", "--out", out, stdin=seeded() + "Cribbage 1\nnonsense")
    assert (result.exit_code, out.exists()) == (2, False)


def test_a_matchs_file_gives_both_bots_decisions(api, tmp_path):
    out, options = tmp_path / "games.jsonl", ("-n", 2, "--seed", "s", "--target", 61)
    bots = "expert", "examples/bot.py:choose"
    assert muggins("match", *bots, *options, "--out", out, "--url", api.url).exit_code == 0
    rows, games = rows_from(out.read_text()), [*map(json.loads, out.read_text().splitlines())]
    assert {row["cost"] for row in rows if row["player"] == "expert"} == {"0.000"}
    assert {(row["game"], row["player"]) for row in rows if row["won"] == "1"} == {
        (str(number), bots[game["winner"]]) for number, game in enumerate(games, 1)
    }
    result = muggins("decisions", "-", stdin=json.dumps(games[0] | {"seed": "other"}))
    assert (result.exit_code, "can't read standard input: line 1" in result.stderr) == (2, True)
