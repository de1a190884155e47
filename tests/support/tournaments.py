"""A tournament under test, and whoever holds a credential for it."""

from typing import NamedTuple

from tests.faults.check.tournaments import faults_in, with_winner_withdrawn

from .api import Api, Player, ok
from .processes import wait_for


class Holder(NamedTuple):
    api: Api
    path: str
    token: str | None

    def holding(self, token):
        return self._replace(token=token)

    def view(self, **query):
        return self.api.get(self.path, token=self.token, **query)

    def send(self, route, body=None, **options):
        return self.api.send(
            "POST", f"{self.path}/{route}", body or {}, token=self.token, **options
        )

    def post(self, route, body=None, **options):
        return ok(self.send(route, body, **options))

    def join(self, name, key=None, **more):
        return self.holding(self.holding(key).post("join", {"name": name, **more})["token"])

    def change(self, **body):
        return self.api.send("PATCH", self.path, body, token=self.token)

    def put(self, pairing, *scores, key=None, **body):
        body |= {"scores": scores} if scores else {}
        path = f"{self.path}/pairings/{pairing}/result"
        return self.api.send("PUT", path, body, token=self.token, key=key)

    def void(self, pairing, **query):
        path = f"{self.path}/pairings/{pairing}/result"
        return self.api.send("DELETE", path, token=self.token, params=query)

    def playing(self):
        """The pairings in play, by their numbers."""
        pairings = enumerate(self.view()["pairings"])
        return {number: each for number, each in pairings if each["status"] == "playing"}

    def until(self, reached, seconds=60):
        return wait_for(lambda: reached(view := self.view()) and view, seconds)

    def finished(self):
        return self.until(lambda view: view["status"] == "finished")

    def game(self, after=None):
        """The entrant's game in play, once it is another than `after`."""
        old = (None, after and after.game_id)
        view = self.until(lambda view: view["you"]["game_id"] not in old)
        return Player(self.api, view["you"]["game_id"], self.token)


def create(api, *entrants, token=None, start=False, **options):
    """The organiser, and then a Holder for each entrant who was given by name, and each partner."""
    listed = [{"name": each} if isinstance(each, str) else each for each in entrants]
    body = {"name": "Tuesday", "entrants": listed, **options}
    created = api.post("/v1/tournaments", body, token=token)
    organiser = Holder(api, f"/v1/tournaments/{created['tournament']['id']}", created["token"])
    if start:
        organiser.post("start")
    return [
        organiser,
        *map(organiser.holding, filter(None, created["tokens"] + created["partner_tokens"])),
    ]


def cards(view):
    return [
        (line["name"], line["games"], line["wins"], line["game_points"], line["spread"])
        for line in view["standings"]
    ]


def check_table_equals_games(view, game_of):
    """`game_of` gives a game's view by its id."""
    games = {each: game_of(each) for pairing in view["pairings"] for each in pairing["game_ids"]}
    own = [each for each in view["pairings"] if view["winner"] in each["entrants"]]
    has_walkover = any(len(each["scores"]) > len(each["game_ids"]) for each in own)
    assert list(faults_in(with_winner_withdrawn(view) if has_walkover else view, games)) == []
