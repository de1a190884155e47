"""Each league's standings are the sums of its games, in a tournament's order."""

from collections import Counter, defaultdict
from math import inf

from ..history import League, moment_of
from .counting import credited, was_handed_the_win

_RANKED_BY = ("game_points", "wins", "spread", "plus_points")
_SUMS = (*_RANKED_BY, "games", "losses", "skunks", "skunked")
_MEANS = ("hand", "crib", "pegging")
_DAY = 24 * 60 * 60_000


def mistakes(history):
    if history.standings is None:
        return
    entries = entries_by_league(history.games)
    for league in dict.fromkeys([*history.standings, *entries]):
        totals = defaultdict(Counter)
        for _, entrant, figures in entries_in(league, entries):
            totals[entrant].update(figures)
        lines = history.standings.get(league, [])
        if wrong := list(_wrong_lines(lines, totals)):
            yield from (("wrong standings", f"{league}: {each}") for each in wrong)
        elif not _is_in_order(lines, totals):
            yield "standings out of order", f"{league}: {[line['name'] for line in lines]}"


def entries_by_league(games):
    """For all time. An entry is when a game ended, one of its people, and what it gave them."""
    entries = defaultdict(list)
    for game in games:
        people = credited(game)
        for seat, person in people.items():
            figures = _result_for(game, seat) | _points_for(game.logs[seat], seat)
            if figures["wins"]:
                losers = (each for other, each in people.items() if not game.has_won(other))
                figures |= {_entrant(loser): 1 for loser in losers}
            for league in _leagues(game, person):
                if league == League() and was_handed_the_win(game, seat):
                    continue
                entries[league].append((game.finished_at, _entrant(person), figures))
    return dict(entries)


def entries_in(league, entries):
    start = _edge(league.since) if league.since else 0
    end = _edge(league.until, whole_day=_DAY) if league.until else inf
    of_all_time = entries.get(League(league.app, league.club), ())
    return [entry for entry in of_all_time if start <= entry[0] < end]


def _edge(text, whole_day=0):
    if "T" not in text:
        return moment_of(f"{text}T00:00Z") + whole_day
    return moment_of(text)


def _leagues(game, person):
    if person.app or (game.app and person.verified):
        yield League(game.app, game.club)
    if (person.verified or person.club) and not person.app:
        yield League(None, person.club)


def _entrant(person):
    return person.name, person.verified


def _result_for(game, seat):
    result, is_scored = game.result, game.rules["concession"] == "scored"
    losing = dict(enumerate(result["scores"]))
    winning = losing.pop(result["winner"])
    if is_scored:
        winning = game.rules["target"]
    is_skunk = int(result["kind"] != "win")
    if not game.has_won(seat):
        behind = winning - losing[seat % len(result["scores"])]
        return {"games": 1, "wins": 0, "losses": 1, "skunked": is_skunk, "spread": -behind}
    ahead = winning - max(losing.values())
    is_worth_three = ahead >= 31 and (is_scored or result["reason"] == "target")
    return {"games": 1, "wins": 1, "skunks": is_skunk, "game_points": 2 + is_worth_three} | {
        "spread": ahead,
        "plus_points": max(ahead, 0),
    }


def _points_for(log, seat):
    """Under each mean's name its points, and how many they are to be shared among."""
    figures, deal, deals_played, shown = Counter(), 0, set(), None
    for event in log:
        if event.type == "dealt":
            deal += 1
        elif event.type == "played":
            deals_played.add(deal)
        elif event.type == "scored" and event.seat == seat:
            is_pegging = event.source in ("play", "go", "last_card")
            figures["pegging" if is_pegging else event.source] += event.points
        # By what was shown, so that a hand of no points must be in the mean. But one that was
        # still being counted when the game was given up is not.
        if shown and event.type not in ("claimed", "timed_out", "finished"):
            figures[f"{shown.source} times"] += 1
            shown = None
        if event.type == "shown" and event.seat == seat:
            shown = event
    return {**figures, "pegging times": len(deals_played)}


def _wrong_lines(lines, totals):
    listed = Counter((line["name"], line["verified"]) for line in lines)
    for entrant in listed.keys() | totals.keys():
        if listed[entrant] != (entrant in totals):
            yield f"{entrant} has {listed[entrant]} lines"
    for line in lines:
        if sums := totals.get((line["name"], line["verified"])):
            due = {name: sums[name] for name in _SUMS}
            for name in _MEANS:
                times = sums[f"{name} times"]
                due[name] = round(sums[name] / times, 2) if times else None
            if wrong := {name: (line[name], due[name]) for name in due if line[name] != due[name]}:
                yield f"{line['name']} has, and should have: {wrong}"


def _is_in_order(lines, totals):
    ranks = {entrant: [sums[name] for name in _RANKED_BY] for entrant, sums in totals.items()}

    def merit(entrant):
        tied = [other for other, rank in ranks.items() if rank == ranks[entrant]]
        wins = sum(totals[entrant][other] for other in tied)
        return ranks[entrant], wins if len(tied) <= 4 else 0

    merits = [merit((line["name"], line["verified"])) for line in lines]
    return merits == sorted(merits, reverse=True)
