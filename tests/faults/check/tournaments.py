"""A tournament's table equals its games, each of which was played once and rated once."""

from collections import Counter, defaultdict

_FIGURES = ("games", "wins", "game_points", "spread")
_NEWCOMER = 1500
# Each change is shown rounded to a tenth, and so is the rating.
_ROUNDING = 0.05


def mistakes(history):
    played = defaultdict(list)
    for view, games in history.evenings:
        yield from (("wrong tournament", f"{view['id']}: {why}") for why in faults_in(view, games))
        for game in games.values():
            for seat in game["seats"]:
                played[seat["name"]].append(game["id"])
    for name, (rating, changes, game_ids) in history.rated.items():
        if Counter(game_ids) != Counter(played[name]):
            yield "wrong tournament", f"{name}'s games are not those of the pairings"
        if not rating["games"] == len(changes) == len(played[name]) or None in changes:
            yield "wrong rating", f"{name} was rated in {rating['games']} of {len(played[name])}"
        elif abs(_NEWCOMER + sum(changes) - rating["value"]) > _ROUNDING * (len(changes) + 1):
            yield "wrong rating", f"{name}'s is not the sum of its changes"


def faults_in(view, games):
    """Of a tournament from which nobody withdrew. `games` has its games' views, by id."""
    if view["status"] != "finished" or not all(game["result"] for game in games.values()):
        yield "it is unfinished"
        return
    due = defaultdict(Counter)
    for pairing in view["pairings"]:
        own = [games[each] for each in pairing["game_ids"]]
        yield from _faults_in_pairing(view, pairing, own)
        if pairing["stage"] == "round_robin" or view["format"] == "knockout":
            for game in own:
                for seat, entrant in enumerate(pairing["entrants"]):
                    due[entrant].update(_card_of(game, seat))
    for line in view["standings"]:
        if any(line[name] != due[line["entrant"]][name] for name in _FIGURES):
            yield f"{line['name']}'s card is not the sum of their games"
        if view["games"] not in (None, line["games"]):
            yield f"{line['name']} played {line['games']} games"


def _faults_in_pairing(view, pairing, games):
    names = [view["entrants"][each]["name"] for each in pairing["entrants"]]
    winners = [game["result"]["winner"] for game in games]
    needed = 1
    if pairing["stage"] == "knockout":
        needed = (view["best_of"] or view["playoff"]["best_of"]) // 2 + 1
    if not games or winners.count(winners[-1]) != needed or len(games) >= 2 * needed:
        yield f"{names} played {len(games)} games"
    elif pairing["winner"] != pairing["entrants"][winners[-1]]:
        yield f"{names} have the wrong winner"
    if any([seat["name"] for seat in game["seats"]] != names for game in games):
        yield f"a game of {names} seats someone else"
    if pairing["scores"] != [None if _is_no_show(x) else x["result"]["scores"] for x in games]:
        yield f"the scores of {names} are not their games'"


def _card_of(game, seat):
    winner, scores = game["result"]["winner"], game["result"]["scores"]
    margin = 10 if _is_no_show(game) else game["rules"]["target"] - scores[1 - winner]
    line = (1, 1, 2 + (margin > 30), margin) if seat == winner else (1, 0, 0, -margin)
    return dict(zip(_FIGURES, line, strict=True))


def _is_no_show(game):
    loser = game["seats"][1 - game["result"]["winner"]]
    return game["deal_number"] == 1 and loser["cards_left"] > 4
