"""The check of tournaments passes a true history, and finds each thing that is wrong with it."""

from copy import deepcopy

import pytest

from tests.faults.check.tournaments import mistakes
from tests.faults.history import Evening, History, Rated
from tests.support.tournaments import create


@pytest.fixture(scope="module")
def true_history(shared_server):
    api = shared_server.api
    bots = [{"bot": name} for name in ("club", "novice", "random")]
    view = create(api, *bots, playoff={"best_of": 3}, rules={"target": 61}, start=True)[
        0
    ].finished()
    ids = [each for pairing in view["pairings"] for each in pairing["game_ids"]]
    games = {each: api.get(f"/v1/games/{each}") for each in ids}
    own = [x for x in ids if "Club" in [seat["name"] for seat in games[x]["seats"]]]
    rated = Rated({"value": 1500 + 2 * len(own), "games": len(own)}, [2.0] * len(own), own)
    return History(evenings=[Evening(view, games)], rated={"Club": rated})


def test_a_true_history_passes(true_history):
    assert list(mistakes(true_history)) == []


@pytest.mark.parametrize(
    ("doctor", "found"),
    [
        (lambda view, rated: view.update(status="playing"), "unfinished"),
        (lambda view, rated: view["pairings"][0]["game_ids"].clear(), "played 0 games"),
        (lambda view, rated: view["pairings"][-1]["game_ids"].pop(), "are not their games'"),
        (lambda view, rated: view["pairings"][0].update(winner=None), "wrong winner"),
        (lambda view, rated: view["pairings"][0]["entrants"].reverse(), "seats someone else"),
        (lambda view, rated: view["standings"][0].update(spread=999), "not the sum of their"),
        (lambda view, rated: rated.game_ids.append("begun twice"), "not those of the pairings"),
        (lambda view, rated: rated.rating.update(games=99), "was rated in 99"),
        (lambda view, rated: rated.rating.update(value=1502), "not the sum of its changes"),
    ],
)
def test_a_doctored_one_is_found_out(true_history, doctor, found):
    history = deepcopy(true_history)
    doctor(history.evenings[0].view, history.rated["Club"])
    assert found in " ".join(why for _, why in mistakes(history))
