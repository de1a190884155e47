"""Each person's record is the sum of the games that count."""

from collections import Counter

_TALLIES = ("wins", "losses", "games_won", "games_lost")


def mistakes(history):
    earned = {}
    for game in filter(counts, history.games):
        for seat in game.logs:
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
            found.append(f"{name} lacks {dict(due - kept)} and has {dict(kept - due)} too many")
    return found


def counts(game):
    if len(game.names) != 2 or game.result is None or game.result["winner"] is None:
        return False
    # A discard that the clock made is no acknowledged move.
    return game.logs.keys() <= {move.seat for move in game.moves if move.action == "discard"}


def _tally(record):
    if record is None:
        return Counter()
    tally = Counter(wins=record["wins"], losses=record["losses"])
    for item in record["items"]:
        tally.update({(item["name"], name): item[name] for name in _TALLIES})
    return tally
