"""Any game is read back as it was written."""

import random

import pytest

from muggins_engine import (
    PRESETS,
    Resign,
    abandon,
    apply,
    new_game,
    read_transcript,
    read_transcripts,
    time_out,
    view,
    write_transcript,
)
from tests.engine.random_games import TABLES, all_events, random_game, random_move
from tests.engine.table import MANUAL

NAMES = ("Ann", "Bob", "Cy", "Di")
TOLD = ("cut_for_deal", "dealt", "discarded", "starter", "played", "go", "reset", "shown", "missed")


def story(events):
    """What happened to the cards and the pegs. The order of one count's claims is not kept."""
    told = []
    for event in events:
        combinations = sorted((x.kind, sorted(x.cards), x.points) for x in event.combinations or ())
        if event.type in TOLD or (event.type == "scored" and event.points):
            event = event._replace(seq=0, combinations=None, position=event.position or 0)
            told.append((event, [] if event.type == "shown" else combinations))
    # A count that was under way when someone gave up has pegged nothing, and is not written.
    while told and told[-1][0].type == "shown":
        told.pop()
    return told


def check_read_back(game, events, names=NAMES):
    names = names[: game.players]
    text = write_transcript(game, events, names)
    read = read_transcript(text)
    assert (read.rules, read.names, read.notes) == (game.rules, tuple(names), ()), text
    assert story(read.events) == story(events), text
    result = game.result
    assert read.ending == (result.winner, result.reason, result.scores, game.conceded_by), text
    return read


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_whole_game(table):
    assert check_read_back(random_game(table)[-1].game, all_events(table)).is_exact


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_game_that_is_given_up_at_any_moment(table):
    positions, rng = random_game(table), random.Random(str(table))
    for length in (1, 2, *rng.sample(range(1, len(positions)), 4)):
        game, seat = positions[length - 1].game, rng.randrange(table[1])
        events = [event for position in positions[:length] for event in position.events]
        endings = apply(game, seat, Resign()), time_out(game, forfeit=True), abandon(game, (seat,))
        for ended, last in endings:
            check_read_back(ended, [*events, *last])


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", PRESETS)
def test_moves_that_the_clock_made(preset, players):
    rng = random.Random(f"{preset} {players}")
    game, first = new_game(PRESETS[preset], seed="s", players=players, autos=[MANUAL] * players)
    events = list(first)
    while game.result is None:
        seats = game.waiting_on[:1]
        if rng.random() < 0.1:
            (game, late), seats = time_out(game, forfeit=False), game.waiting_on
            events += late
        for seat in seats:
            game, more = apply(game, seat, random_move(rng, view(game, seat)))
            events += more
    late_seats = [
        [x.seat for x in each if x.type == "timed_out"]
        for each in (check_read_back(game, events).events, events)
    ]
    assert late_seats[0]
    assert set(late_seats[0]) <= set(late_seats[1])


@pytest.mark.parametrize(
    "names",
    [
        ("Ann, Jr.", 'Bob "the Peg"'),
        ("Starter", "Deal 2"),
        ("B", "A"),
        ("Sam", "sam"),
        ("Ann\nResult: 121-0", "\u202eBob"),
        ("Zoë O'Neill", "美咲"),
        ("Date", "Ann and Bob"),
        ("# Ann", "Cribbage"),
    ],
)
def test_any_names(names):
    check_read_back(random_game(TABLES[0])[-1].game, all_events(TABLES[0]), names)


def test_a_file_of_games_with_their_headers():
    texts = [
        write_transcript(
            random_game(table)[-1].game,
            all_events(table),
            NAMES[: table[1]],
            headers={"Event": f"Night, {table[1]}\n"},
        )
        for table in TABLES[:9:3]
    ]
    read = read_transcripts("\n".join(texts).splitlines(keepends=True))
    assert [each.headers for each in read] == [{"event": f"Night, {n}\n"} for n in (2, 3, 4)]
