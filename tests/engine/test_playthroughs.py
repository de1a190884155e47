"""One short game for each preset. The expected events were worked out from the rules."""

from pathlib import Path

import pytest

from muggins_engine import PRESETS, Setup, StackedDeal
from tests.engine.table import SEATS, Table, cards


def parse_deal(text):
    hands, *parts = text.split("; ")
    named = dict(part.split(" ", 1) for part in parts)
    return StackedDeal(
        tuple(map(cards, hands.split("/"))), named["starter"], cards(named.get("crib", ""))
    )


@pytest.mark.parametrize("name", PRESETS)
def test_a_game_goes_as_written(name):
    text = (Path(__file__).parent / "playthroughs" / f"{name}.txt").read_text()
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    dealer, scores, *deals, result = [line.split(" ", 1)[1] for line in lines if "=>" not in line]
    setup = Setup(
        SEATS.index(dealer), tuple(map(int, scores.split())), tuple(map(parse_deal, deals))
    )
    table = Table(PRESETS[name], setup=setup, autos=None)

    for move, expected in (line.split(" => ") for line in lines if "=>" in line):
        if expected.startswith("refused"):
            assert f"refused {table.refusal(move).code}" == expected, move
        else:
            assert table.do(move) == expected, move

    ended = table.game.result
    assert f"{SEATS[ended.winner]} {ended.kind} {ended.games_won}" == result
