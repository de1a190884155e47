"""The check finds each kind of harm in a history that has been doctored to show it."""

import pytest

from tests.faults.check import violations
from tests.faults.history import Game, History, Move, Stream, events_of


def event(seq, kind, seat=None, *cards, **fields):
    (made,) = events_of({"events": [dict(seq=seq, type=kind, seat=seat, cards=cards, **fields)]})
    return made


def record(opponent, wins, losses):
    tallies = {"wins": wins, "losses": losses}
    worth = {"games_won": 2 * wins, "games_lost": 2 * losses}
    return tallies | {"items": [{"name": opponent, **tallies, **worth}]}


@pytest.fixture
def history():
    log = [
        event(1, "played", 0, "KH"),
        event(2, "played", 1, "QS"),
        event(3, "go", 0),
        event(4, "scored", 1, points=1),
        event(5, "finished"),
    ]
    moves = [
        Move(0, "play", ("KH",), [log[:1]]),
        Move(1, "play", ("QS",), [log[1:2], log[1:2]]),
        Move(0, "go", (), [log[2:]]),
    ]
    logs, result = {0: list(log), 1: list(log)}, {"winner": 1, "games_won": 2}
    game = Game("g", ["Ann", "Bob"], moves, [Stream(0, list(log))], logs, result)
    return History([game], records={"Ann": record("Bob", 0, 1), "Bob": record("Ann", 1, 0)})


@pytest.fixture
def game(history):
    return history.games[0]


def kinds(history):
    return {violation.kind for violation in violations(history)}


def test_a_sound_history_passes(history):
    assert violations(history) == []


def test_an_acknowledged_move_that_the_log_lacks_is_lost(history, game):
    game.moves.append(Move(1, "play", ("2C",), [[event(6, "played", 1, "2C")]]))
    assert kinds(history) == {"lost move"}


def test_a_move_whose_points_changed_afterwards_is_lost(history, game):
    game.moves[2].answers[0][1] = event(4, "scored", 1, points=2)
    assert kinds(history) == {"lost move"}


def test_a_move_that_was_forgotten_and_made_again_is_lost(history, game):
    game.moves.append(game.moves[0])
    assert kinds(history) == {"lost move"}


def test_a_move_that_was_answered_with_another_card_is_lost(history, game):
    game.moves[0] = game.moves[0]._replace(cards=("2C",))
    assert kinds(history) == {"lost move"}


def test_a_move_that_was_answered_with_no_events_is_lost(history, game):
    game.moves.append(Move(0, "go", (), [[]]))
    assert kinds(history) == {"lost move"}


def test_a_decision_that_nobody_made_is_a_move_applied_twice(history, game):
    for events in (*game.logs.values(), game.streams[0].events):
        events.append(event(6, "go", 0))
    assert kinds(history) == {"applied twice"}


def test_two_answers_to_one_key_are_a_move_applied_twice(history, game):
    game.moves[1].answers[1] = [event(6, "played", 1, "QS")]
    assert "applied twice" in kinds(history)


@pytest.mark.parametrize("place", [0, 2, -1])
def test_a_stream_that_skips_an_event_has_a_gap(history, game, place):
    del game.streams[0].events[place]
    assert kinds(history) == {"stream gap"}


def test_a_stream_that_gives_an_event_again_has_a_repeat(history, game):
    game.streams[0].events.insert(3, game.logs[0][1])
    assert kinds(history) == {"stream repeat"}


def test_a_stream_may_not_tell_what_the_log_does_not(history, game):
    game.streams[0].events[3] = event(4, "scored", 1, points=2)
    assert kinds(history) == {"stream differs"}


def test_a_log_must_be_numbered_without_gaps(history, game):
    del game.logs[1][3]
    assert kinds(history) == {"broken log"}


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("Bob", record("Ann", 2, 0)),
        ("Bob", record("Ann", 0, 0)),
        ("Bob", record("Ann", 0, 1)),
        ("Bob", record("Random", 1, 0)),
        ("Bob", record("Ann", 1, 0) | {"wins": 2}),
        ("Bob", None),
        ("Cy", record("Ann", 1, 0)),
    ],
)
def test_a_record_must_equal_the_games(history, name, kept):
    history.records[name] = kept
    assert kinds(history) == {"wrong record"}


def test_a_game_must_reach_its_end(history, game):
    game.result, history.records = None, {}
    assert kinds(history) == {"unfinished"}


def test_a_refusal_of_a_legal_move_is_reported(history):
    history.surprises.append("409 stale_move")
    assert kinds(history) == {"surprise"}
