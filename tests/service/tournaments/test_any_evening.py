"""What must always hold, over random tournaments in which anything happens at any moment."""

import random
from collections import Counter, defaultdict

import pytest

from tests.service.results.test_one_ledger import check_a_rebuild_changes_nothing
from tests.support.api import Player, ok
from tests.support.hosting import account
from tests.support.local import Local
from tests.support.tournaments import create

FIGURES = ("game_points", "wins", "spread", "plus_points", "games")
SHAPES = [
    {},
    {"games": 2},
    {"games": 4, "playoff": {}},
    {"playoff": {"qualifiers": 3, "best_of": 3}},
    {"format": "knockout"},
    {"format": "knockout", "best_of": 3},
]
GONE = "Deleted player"


class Evening:
    """Its entrants are an app's guests, so that any of them can be erased."""

    def __init__(self, local, chance, seen):
        self.local, self.chance, self.seen = local, chance, seen
        self.app, self.named = account(local.api, "App", "app"), 0
        self.has_pairs, play = chance.random() < 0.25, chance.choice(["boards"] * 2 + ["online"])
        entrants = [self.an_entrant() for _ in range(chance.randint(2, 6))]
        terms = chance.choice(SHAPES) | {"play": play, "partners": self.has_pairs, "club": "Pub"}
        self.organiser, *_ = create(local.api, *entrants, token=self.app.key, start=True, **terms)
        self.view = self.organiser.view()

    def an_entrant(self):
        self.named += 1
        partner = {"partner": {"name": f"Q{self.named}"}} if self.has_pairs else {}
        return {"name": f"P{self.named}", **partner}

    def step(self, act=None):
        upsets = [self.correct, self.void, self.remove, self.erase, self.come_late]
        act = act or self.chance.choices([self.play, *upsets], [8, 4, 1.5, 0.7, 0.3, 1])[0]
        before, answer = self.view, act()
        self.local.poll()
        self.view = self.organiser.view()
        if answer is not None:
            self.seen[act.__name__, answer.is_success] += 1
            assert answer.is_success or (answer.status_code, self.view) == (409, before)
        check(self.view)

    def play(self):
        if not (playing := self.organiser.playing()):
            return None
        number, pairing = self.chance.choice(list(playing.items()))
        if pairing["table"]:
            answer = self.score(number)
            assert answer.is_success
            return answer
        seat = self.chance.randrange(2 + 2 * self.has_pairs)
        return Player(self.local.api, pairing["game_ids"][-1], self.app.key, seat).send("resign")

    def score(self, number, **game):
        """From few enough scores that people often end level."""
        if self.chance.random() < 0.15:
            winner = self.chance.choice([0, 1, None])
            return self.organiser.put(number, reason="forfeit", winner=winner, **game)
        scores = self.chance.sample([121, self.chance.choice([111, 111, 111, 80])], 2)
        answer = self.organiser.put(number, *scores, **game)
        assert not answer.is_success or scores in answer.json()["pairings"][number]["scores"]
        return answer

    def a_pairing(self):
        played = [n for n, each in enumerate(self.view["pairings"]) if each["scores"]]
        return self.chance.choice(played or [0])

    def correct(self):
        return self.score(self.a_pairing(), **self.chance.choice([{}, {"game": 0}]))

    def void(self):
        return self.organiser.void(self.a_pairing())

    def remove(self):
        entrant = self.chance.randrange(len(self.view["entrants"]))
        return self.organiser.send("withdraw", {"entrant": entrant})

    def erase(self):
        name = self.chance.choice(self.chance.choice(self.view["entrants"])["names"])
        ok(self.app.send("POST", "/v1/forget", {"name": name}))

    def come_late(self):
        return self.organiser.send("entrants", self.an_entrant())

    def check_the_club_agrees(self):
        expected = {
            name: [line[each] for each in FIGURES]
            for entrant, line in sums_of(self.view["pairings"]).items()
            for name in self.view["entrants"][entrant]["names"]
            if name != GONE
        }
        found = self.app.get("/v1/standings", club="Pub")["items"]
        assert {x["name"]: [x[each] for each in FIGURES] for x in found} == expected


def sums_of(pairings):
    lines = defaultdict(Counter)
    for pairing in (each for each in pairings if each["scores"]):
        played = list(filter(None, pairing["scores"]))
        for side, entrant in enumerate(pairing["entrants"]):
            margins = [scores[side] - scores[1 - side] for scores in played]
            walkovers = [pairing["wins"][x] - sum(y[x] == 121 for y in played) for x in (0, 1)]
            margins += [10] * walkovers[side] + [-10] * walkovers[1 - side]
            won = [margin for margin in margins if margin > 0]
            lines[entrant].update(games=len(pairing["scores"]), wins=len(won), spread=sum(margins))
            lines[entrant].update(plus_points=sum(won), game_points=sum(2 + (x > 30) for x in won))
    return lines


def check(view):
    pairings, table = view["pairings"], view["standings"]
    check_it_goes_on(view)
    counted = [each for each in pairings if each["stage"] == pairings[0]["stage"]]
    lines = sums_of(counted)
    assert all(x[name] == lines[x["entrant"]][name] for x in table for name in FIGURES)
    if view["format"] == "round_robin":
        drawn = Counter(entrant for each in counted for entrant in each["entrants"])
        assert drawn == {line["entrant"]: view["games"] for line in table}, "equal games for all"
        ranks = [[line[name] for name in FIGURES[:4]] for line in table]
        assert ranks == sorted(ranks, reverse=True)
        is_over = all(each["status"] == "finished" for each in counted)
        assert is_over or counted == pairings, "nothing follows an unfinished round robin"
        check_equal_places(view, counted, ranks)
    for number, pairing in enumerate(pairings):
        feeders = [each["winner"] for each in pairings if each["feeds"] == number]
        assert not Counter(feeders) - Counter(pairing["entrants"]), "only winners go on"
    if (winner := view["winner"]) is not None:
        assert view["entrants"][winner]["status"] == "entered"
        assert sums_of(pairings)[winner]["wins"], "a winner has won a game"
        if pairings[-1]["stage"] == "knockout":
            assert pairings[-1]["winner"] == winner
        else:
            assert winner in [line["entrant"] for line in table if line["place"] == 1]


def check_it_goes_on(view):
    """It never waits on someone who is gone, and has something to play until it is over."""
    gone = {
        number
        for number, each in enumerate(view["entrants"])
        if each["status"] == "withdrawn" or GONE in each["names"]
    }
    waiting = [each["entrants"] for each in view["pairings"] if each["status"] != "finished"]
    assert not [pair for pair in waiting if None not in pair and gone.intersection(pair)]
    playing = [each for each in view["pairings"] if each["status"] == "playing"]
    assert bool(playing) == bool(waiting) == (view["status"] == "playing")
    entrants, tables = [x for y in playing for x in y["entrants"]], [x["table"] for x in playing]
    assert len(set(entrants)) == len(entrants)
    assert len(set(tables)) == len(tables) or view["play"] == "online"


def check_equal_places(view, counted, ranks):
    """Equal figures are parted only by wins among those who have them, or by a tiebreak."""
    in_tiebreaks = {x for y in view["pairings"] if y["stage"] == "tiebreak" for x in y["entrants"]}
    for rank in ranks:
        level = {
            x["entrant"]: x for x, y in zip(view["standings"], ranks, strict=True) if y == rank
        }
        among = sums_of(each for each in counted if level.keys() >= set(each["entrants"]))
        places = defaultdict(set)
        for entrant in level.keys() - in_tiebreaks:
            places[among[entrant]["wins"]].add(level[entrant]["place"])
        assert {len(each) for each in places.values()} <= {1}


@pytest.mark.parametrize("seed", range(2))
def test_what_must_always_hold(start_redis, monkeypatch, seed):
    local, chance = Local(start_redis("--appendonly", "no"), monkeypatch), random.Random(seed)
    seen = Counter()
    for _ in range(8):
        evening = Evening(local, chance, seen)
        evening.step(chance.choice([evening.come_late, None]))
        for _ in range(16):
            evening.step()
        while evening.view["status"] != "finished":
            evening.step(evening.play)
        for _ in range(4):
            evening.step()
        evening.check_the_club_agrees()
    assert {(x, y) for x in ("correct", "void", "come_late") for y in (True, False)} <= seen.keys()
    check_a_rebuild_changes_nothing(local.service.database)
