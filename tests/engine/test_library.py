"""The engine as a package: its imports, its immutability and its manual."""

import ast
import re
import sys
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

import muggins_engine
from muggins_engine import PRESETS, Play, Setup, apply, event_for, preset, shuffled_deck, view
from tests.engine.table import Table, at_play

DOCS = Path(__file__).parents[2] / "docs"


def run_first_example(page):
    """The names that a page's first Python block defines, and the output that the page gives."""
    text = (DOCS / page).read_text(encoding="utf-8")
    code, output = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", text, re.S).groups()
    names = {}
    exec(code, names)
    return names, output


def test_the_example_game_prints_what_the_manual_says(capsys):
    names, output = run_first_example("engine.md")
    printed = capsys.readouterr().out
    start, end = output.split("…\n")
    assert printed.startswith(start)
    assert printed.endswith(end)
    assert names["game"].result is not None


def test_the_manuals_check_of_the_shuffle_agrees_with_the_engine(capsys):
    names, output = run_first_example("rules.md")
    assert capsys.readouterr().out == output
    assert tuple(names["deck"]("s", "e", "deal-3")) == shuffled_deck("s", "e", "deal-3")
    table = Table(seed="example", setup=Setup(dealer=1))
    assert output.splitlines()[1:] == [" ".join(hand) for hand in table.events[0].hands]


def test_the_manual_names_everything_public():
    text = (DOCS / "engine.md").read_text(encoding="utf-8")
    assert set(muggins_engine.__all__) <= set(re.findall(r"`(\w+)", text))


def test_the_engine_imports_only_the_standard_library():
    imported = set()
    for path in Path(muggins_engine.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level == 0:
                imported.add(node.module)
    assert "hashlib" in imported
    assert {name.split(".")[0] for name in imported} <= sys.stdlib_module_names


def test_a_move_leaves_its_position_as_it_was():
    game = at_play("KH 5C 8C 7C / 5S 5D 9D 8D").game
    before = view(game, 0)
    first, second = apply(game, 0, Play("KH")), apply(game, 0, Play("5C"))
    assert view(game, 0) == before
    assert (view(first[0], 0).pile, view(second[0], 0).pile) == (("KH",), ("5C",))
    assert apply(game, 0, Play("KH")) == first


def test_what_the_engine_hands_out_cannot_be_changed():
    table = at_play("KH 5C 8C 7C / 5S 5D 9D 8D")
    # Only what is immutable all the way down can be hashed.
    assert len({table.game, table.view(0), *table.events}) == 2 + len(table.events)
    with pytest.raises(FrozenInstanceError):
        table.game.rules.target = 61
    with pytest.raises(TypeError):
        PRESETS["standard"] = PRESETS["classic"]


def test_a_seat_is_shown_its_own_deal_and_discard_and_nobody_elses():
    dealt, discarded = at_play("/").events[:2]
    assert [event_for(dealt, viewer).cards for viewer in (0, 1, None)] == [*dealt.hands, None]
    thrown = dealt.hands[0][4:]
    assert [event_for(discarded, viewer).cards for viewer in (0, 1, None)] == [thrown, None, None]


@pytest.mark.parametrize(("name", "players", "size"), [("family", 2, 2), ("standard", 3, 1)])
def test_nobody_is_shown_the_cards_that_the_deck_gives_the_crib(name, players, size):
    [dealt] = Table(preset(name), players=players, setup=Setup(dealer=0)).events
    assert len(dealt.crib) == size
    assert {event_for(dealt, viewer).crib for viewer in (None, *range(players))} == {None}


def test_the_family_games_call_the_crib_a_kitty():
    names = {name: rules.crib_name for name, rules in PRESETS.items()}
    assert names == {
        "classic": "crib",
        "family": "kitty",
        "family_six": "kitty",
        "standard": "crib",
    }
