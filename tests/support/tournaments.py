"""A tournament under test, and whoever holds a credential for it."""

from typing import NamedTuple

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

    def join(self, name, key=None):
        return self.holding(self.holding(key).post("join", {"name": name})["token"])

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
    """The organiser, and then a Holder for each entrant who was given by name."""
    listed = [{"name": each} if isinstance(each, str) else each for each in entrants]
    body = {"name": "Tuesday", "entrants": listed, **options}
    created = api.post("/v1/tournaments", body, token=token)
    organiser = Holder(api, f"/v1/tournaments/{created['tournament']['id']}", created["token"])
    if start:
        organiser.post("start")
    return [organiser, *map(organiser.holding, filter(None, created["tokens"]))]


def cards(view):
    return [
        (line["name"], line["games"], line["wins"], line["game_points"], line["spread"])
        for line in view["standings"]
    ]


def check_table_equals_games(view, game_of):
    """Works a round robin's cards out afresh. `game_of` gives a game's view by its id."""
    due = {line["entrant"]: [0, 0, 0, 0] for line in view["standings"]}
    for pairing in (each for each in view["pairings"] if each["stage"] == "round_robin"):
        (game_id,) = pairing["game_ids"]
        game = game_of(game_id)
        assert [seat["name"] for seat in game["seats"]] == [
            view["entrants"][each]["name"] for each in pairing["entrants"]
        ]
        won, scores = game["result"]["winner"], game["result"]["scores"]
        assert (pairing["winner"], pairing["scores"]) == (pairing["entrants"][won], [scores])
        margin = game["rules"]["target"] - scores[1 - won]
        for seat, entrant in enumerate(pairing["entrants"]):
            line = (1, 1, 2 + (margin > 30), margin) if seat == won else (1, 0, 0, -margin)
            due[entrant] = [sum(each) for each in zip(due[entrant], line, strict=True)]
    shown = {
        line["entrant"]: list(card[1:])
        for line, card in zip(view["standings"], cards(view), strict=True)
    }
    assert shown == due
