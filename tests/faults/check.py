"""Holds a history against the final logs. It uses none of the service's code."""

from collections import Counter
from typing import NamedTuple

# The clients turn off automatic cuts and goes, so each of these events takes a request.
_ACTION_BEHIND = {
    "joined": "join",
    "cut_for_deal": "cut",
    "starter": "cut",
    "discarded": "discard",
    "played": "play",
    "go": "go",
}
_TALLIES = ("wins", "losses", "games_won", "games_lost")


class Violation(NamedTuple):
    kind: str
    detail: str


def violations(history):
    found = [Violation("surprise", each) for each in history.surprises]
    for game in history.games:
        for check in (_broken_logs, _lost_moves, _extra_moves, _broken_streams):
            found += [Violation(kind, f"game {game.id}: {detail}") for kind, detail in check(game)]
    return found + wrong_records(history)


def _broken_logs(game):
    if game.result is None:
        yield "unfinished", "it has no result"
    for seat, log in game.logs.items():
        if [event.seq for event in log] != list(range(1, len(log) + 1)):
            yield "broken log", f"seat {seat}'s events are not numbered 1, 2, 3 and on"


def _lost_moves(game):
    logs = {seat: set(log) for seat, log in game.logs.items()}
    for move in game.moves:
        for answer in move.answers:
            if not answer or not _is_made_by(answer[0], move):
                yield "lost move", f"{move[:3]} was answered with {answer[:1]}"
            elif not logs.get(move.seat, set()).issuperset(answer):
                yield "lost move", f"the log lacks what {move[:3]} was told at {answer[0].seq}"
    places = Counter(move.answers[0][0].seq for move in game.moves if move.answers[0])
    for seq, moves in places.items():
        if moves > 1:
            yield "lost move", f"{moves} moves were acknowledged as event {seq}"


def _is_made_by(event, move):
    is_same_action = (event.seat, _ACTION_BEHIND.get(event.type)) == (move.seat, move.action)
    return is_same_action and (not move.cards or sorted(move.cards) == sorted(event.cards))


def _extra_moves(game):
    """Every move is sent until it is acknowledged, so the log may hold no other of a person's."""
    for move in game.moves:
        if any(answer != move.answers[0] for answer in move.answers):
            yield "applied twice", f"{move[:3]} got two different answers"
    acknowledged = {move.answers[0][0].seq for move in game.moves if move.answers[0]}
    for seat, log in game.logs.items():
        for event in log:
            is_decision = event.seat == seat and event.type in _ACTION_BEHIND
            if is_decision and event.seq not in acknowledged:
                yield "applied twice", f"no acknowledged move accounts for {event[:4]}"


def _broken_streams(game):
    for seat, events in game.streams:
        log, last = game.logs.get(seat, []), 0
        for event in events:
            if event.seq <= last:
                yield "stream repeat", f"seat {seat} got {event.seq} after {last}"
            elif event.seq > last + 1:
                yield "stream gap", f"seat {seat} got {event.seq} after {last}"
            last = max(last, event.seq)
        if last < len(log):
            yield "stream gap", f"seat {seat}'s stream stopped at {last} of {len(log)}"
        if not set(log).issuperset(events):
            yield "stream differs", f"seat {seat} got an event that is not in the log"


def wrong_records(history):
    earned = {}
    for game in history.games:
        for seat in game.logs if game.result else ():
            tally = earned.setdefault(game.names[seat], Counter())
            won = game.result["winner"] == seat
            outcome, worth = ("wins", "games_won") if won else ("losses", "games_lost")
            tally[outcome] += 1
            tally[game.names[1 - seat], outcome] += 1
            tally[game.names[1 - seat], worth] += game.result["games_won"]

    found = []
    for name in sorted(earned.keys() | history.records.keys()):
        due, kept = earned.get(name, Counter()), _tally(history.records.get(name))
        if due != kept:
            detail = f"{name} lacks {dict(due - kept)} and has {dict(kept - due)} too many"
            found.append(Violation("wrong record", detail))
    return found


def _tally(record):
    if record is None:
        return Counter()
    tally = Counter(wins=record["wins"], losses=record["losses"])
    for item in record["items"]:
        tally.update({(item["name"], name): item[name] for name in _TALLIES})
    return tally
