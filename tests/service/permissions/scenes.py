"""For each table of routes: something to act on, its callers, and a good request for each route."""

from uuid import uuid4

from tests.support.api import Player, ok, play_past_discards, unique

from .callers import Caller, account, outsiders

HAND = ["5H", "5D", "5C", "JS", "2C", "9D"]


def concede(host, *seats, joiner=None, loser=-1, **options):
    """Plays a game that counts, and gives the host's view of it."""
    made = host.post("/v1/games", {"seats": [{"name": host.name}, *seats], **options})
    game, tokens = made["game"], list(filter(None, made["tokens"]))
    if joiner:
        tokens.append(joiner.post("/v1/join", {"code": game["code"], "name": joiner.name})["token"])
    players = [Player(host.api, game["id"], token) for token in tokens]
    play_past_discards(players)
    players[loser].move("resign")
    return game


class Scene:
    # The heading of the table that says who sees each of its `secrets`.
    shows = None
    # What someone becomes by accepting an invitation.
    accepted_as = None
    # Routes that let the caller in, and then fail for another reason with this status.
    excused, excuse = (), None

    def __init__(self, api, others):
        self.api, self.callers, self.ids = api, list(others), {}

    def bodies(self, caller):
        """By the end of the route. Any other is sent none."""
        return {}

    def query(self, caller, route):
        return None

    def secrets(self, caller):
        """Texts, by the row's label or by a field in it."""
        return {}

    def ids_for(self, caller):
        return self.ids

    def is_spent_by(self, route):
        """Whether the next caller needs a new one, once this route has succeeded."""
        return not route.startswith("GET")

    def ask(self, caller, route):
        method, path = route.split()
        bodies = self.bodies(caller)
        body = bodies.get(route, bodies.get(f"{method} {path.rpartition('/')[2]}"))
        path = path.format(**self.ids_for(caller))
        return caller.ask(
            method, path, body() if callable(body) else body, self.query(caller, route)
        )


def _starts(caller, **more):
    game = {"seats": [{"name": caller.name}, {"name": "Cy"}], **more}
    return {
        "POST /v1/games": game,
        "POST /v1/batch/games": {"items": [game]},
        "POST /v1/tournaments": {"name": "Tuesday", "open": True, **more},
    }


class Open(Scene):
    def __init__(self, api, others):
        super().__init__(api, others)
        self.known = account(api, "known")
        self.ids = {"name": self.known.name, "code": api.create("Ann", {})[0].view()["code"]}

    def is_spent_by(self, route):
        return route == "POST /v1/join"

    def bodies(self, caller):
        return _starts(caller) | {
            "POST /v1/score/hand": {"cards": HAND[:4], "starter": "5S"},
            "POST /v1/score/play": {"cards": HAND[:2]},
            "POST /v1/analysis": {"transcript": "Deal 1: Ann deals"},
            "POST /v1/advice/discard": {"hand": HAND, "dealer": True},
            "POST /v1/advice/play": {"hand": HAND[:4], "pile": []},
            "POST /v1/seek": {"wait": 0, "min_rating": 9000},
            "POST /v1/players": {"name": unique("New")},
            "POST /v1/keys": lambda: {"link": self.known.post("/v1/me/link")["link"]},
            "POST /v1/join": {"code": self.ids["code"], "name": caller.name},
        }


class Account(Scene):
    """Its accounts are its own, since they are renamed and erased."""

    # Webhooks are off by default.
    excused, excuse = ("webhook",), 422

    def __init__(self, api, others):
        protected = account(api, "protected", password=uuid4().hex)
        super().__init__(api, [*outsiders(api), protected])

    def ids_for(self, caller):
        if caller.kind in ("stranger", "home", "wrong"):
            return {"key_id": "0" * 16}
        link = caller.post("/v1/me/link")["link"]
        return {"key_id": self.api.post("/v1/keys", {"link": link})["id"]}

    def is_spent_by(self, route):
        return False

    def bodies(self, caller):
        return {
            "PATCH me": {"name": unique("Renamed")},
            "PUT webhook": {"url": self.api.url, "secret": uuid4().hex},
            "POST forget": {"name": "Cy"},
        }


class Game(Scene):
    """Seat 0 is the host's or an app's guest's, and a player has joined in seat 1."""

    shows, accepted_as = "What a game shows", "seat"
    # It is time to discard, and nobody is away.
    excused = ("cut", "play", "go", "claim", "muggins", "done", "replace_away", "call_off")
    excuse = 409

    def __init__(self, api, others, is_apps, *more_seats):
        super().__init__(api, others)
        maker = account(api, "its app", "app") if is_apps else account(api, "host")
        joiner, text = account(api, "seat"), {x: unique(x) for x in ("club", "tag", "metadata")}
        body = text | {"metadata": {"note": text["metadata"]}, "first_dealer": 0, "code_length": 8}
        body |= {"seats": [{"name": maker.name}, {}, *more_seats], "away_seconds": 3600}
        made = maker.post("/v1/games", body)
        game = made["game"]
        joined = joiner.post("/v1/join", {"code": game["code"], "name": joiner.name})
        tokens = made["tokens"][0], joined["token"]
        self.maker, self.ids = maker, {"game_id": game["id"], "seat": 3}
        self.players = [Player(api, game["id"], token) for token in tokens]
        self.text = text | {"club_id": game["club_id"], "code": game["code"]}
        self.hands = {}
        self.callers += [
            maker._replace(number=None if is_apps else 0),
            Caller("seat" if is_apps else "host", api.away, tokens[0], number=0),
            joiner._replace(number=1),
            Caller("seat", api.away, tokens[1], number=1),
        ]

    def bodies(self, caller):
        hand = self.hands.get(caller.number, HAND)
        cards = {"cards": hand[:2]}
        return {
            "POST discard": cards,
            "POST claim": cards,
            "POST muggins": cards,
            "POST say": {"phrase": "hello"},
            "POST play": {"card": hand[0]},
            "POST batch": {
                "items": [{"game_id": self.ids["game_id"], "action": "discard"} | cards]
            },
            "PATCH seat": {"auto": {"go": True}},
            "PATCH {game_id}": {"tag": self.text["tag"]},
            "PUT {seat}": {"bot": "novice"},
        }

    def secrets(self, caller):
        return {field: [text] for field, text in self.text.items()}


class Waiting(Game):
    def __init__(self, api, others, is_apps):
        invited = account(api, "invited")
        super().__init__(api, others, is_apps, {"invite": invited.name}, {})
        self.callers.append(invited)


class Playing(Game):
    def __init__(self, api, others, is_apps):
        super().__init__(api, others, is_apps)
        del self.text["code"]
        self.hands = {n: player.view()["you"]["hand"] for n, player in enumerate(self.players)}
        if is_apps:
            as_guest = self.maker.api.with_headers({"X-Seat": "0"})
            self.callers.append(self.maker.as_("its guest", api=as_guest, number=0))

    def secrets(self, caller):
        hands = {n: [f'"{card}"' for card in hand] for n, hand in self.hands.items()}
        own = hands.pop(caller.number, [])
        others = [card for hand in hands.values() for card in hand]
        return super().secrets(caller) | {"Your own hand": own, "Another's hand": others}


class Finished(Game):
    def __init__(self, api, others, is_apps):
        super().__init__(api, others, is_apps)
        del self.text["code"]
        for player in self.players:
            player.step()
        self.players[1].move("resign")


class Entering(Scene):
    def __init__(self, api, others, *entrants):
        super().__init__(api, others)
        self.organiser = account(api, "organiser")
        body = {"name": "Tuesday", "open": True, "club": unique("Pub"), "entrants": entrants}
        self.made = self.organiser.post("/v1/tournaments", body | {"tag": unique("tag")})
        self.ids = {"tournament_id": self.made["tournament"]["id"]}

    def bodies(self, caller):
        return {
            "POST join": {"name": caller.name},
            "POST entrants": {"bot": "novice"},
            "POST approve": {"entrant": 2},
            "POST withdraw": {"entrant": 2},
        }


class OnBoards(Scene):
    def __init__(self, api, others):
        super().__init__(api, others)
        organiser, entrants = account(api, "organiser"), [{"name": x} for x in "ABC"]
        body = {"name": "Cup", "format": "knockout", "play": "boards", "entrants": entrants}
        made = organiser.post("/v1/tournaments", body)
        self.ids = {"tournament_id": made["tournament"]["id"], "pairing": 0}
        organiser.post(f"/v1/tournaments/{self.ids['tournament_id']}/start")
        has_bye, playing, _ = made["tokens"]
        self.callers += [Caller("another", api.away, has_bye), Caller("entrant", api.away, playing)]
        self.callers += [organiser, organiser._replace(token=made["token"])]

    def bodies(self, caller):
        return {"PUT result": {"scores": [121, 98]}}


class Tournament(Entering):
    shows, accepted_as = "What a tournament shows", "entrant"

    def __init__(self, api, others):
        invited, entrant = account(api, "invited"), account(api, "entrant")
        super().__init__(api, others, {"name": "Cy"}, {"invite": invited.name})
        path = f"/v1/tournaments/{self.ids['tournament_id']}/join"
        token = entrant.post(path, {"name": entrant.name})["token"]
        self.callers += [invited, entrant, entrant._replace(token=token)]
        self.callers += [self.organiser, self.organiser._replace(token=self.made["token"])]

    def secrets(self, caller):
        return {x: [self.made["tournament"][x]] for x in ("code", "club", "club_id", "tag")}


class Club(Scene):
    """An account's, home's or an app's. Its two guests have never met, and so can be merged."""

    shows = "What a club shows"

    def __init__(self, api, others, whose):
        super().__init__(api, [each for each in others if each.kind != whose])
        owner = Caller("owner", api) if whose == "home" else account(api, "owner", whose)
        self.guest, self.ref, other = unique("Cy"), unique("ref"), unique("Di")
        club = concede(owner, {"name": self.guest}, club=unique("Pub"))["club_id"]
        concede(owner, {"name": other, "ref": self.ref}, club=club)
        # An app's club gives no player any rights.
        roles = ("outsider",) if whose == "app" else ("outsider", "removed", "member", "helper")
        joiners = {role: account(api, role) for role in roles}
        for role, joiner in joiners.items():
            seats = [{"name": owner.name}, {}]
            body = {"seats": seats, "club": club, "public": role == "outsider" and whose != "app"}
            code = owner.post("/v1/games", body)["game"]["code"]
            joiner.post("/v1/join", {"code": code, "name": joiner.name})
        path = f"/v1/clubs/{club}"
        ids = {each["name"]: each["id"] for each in owner.get(f"{path}/members")["items"]}

        def change(method, path, body=None):
            return ok(owner.api.send(method, path, body, token=owner.token))

        if whose != "app":
            change("PATCH", f"{path}/members/{ids[joiners['helper'].name]}", {"role": "helper"})
            change("DELETE", f"{path}/members/{ids[joiners['removed'].name]}")
        self.link = change("PATCH", path, {"published": True})["link"]
        self.ids, self.into = {"club_id": club, "member_id": ids[self.guest]}, ids[other]
        self.result = {"club": club, "names": ["Ed", "Flo"], "scores": [121, 98]}
        self.ids["result_id"] = owner.post("/v1/results", self.result)["id"]
        self.callers += [*joiners.values(), Caller("link", api.away), owner]

    def ids_for(self, caller):
        return self.ids | ({"club_id": self.link} if caller.kind == "link" else {})

    def is_spent_by(self, route):
        return route.endswith("/merge") or route.startswith("DELETE /v1/results")

    def query(self, caller, route):
        if route.startswith(("GET /v1/records", "GET /v1/history", "GET /v1/standings")):
            name = {"name": self.guest} if "records" in route else {}
            return {"club": self.ids_for(caller)["club_id"], **name}
        return None

    def bodies(self, caller):
        return _starts(caller, club=self.ids_for(caller)["club_id"]) | {
            "PATCH {club_id}": {"published": True},
            "PATCH {member_id}": {"role": "member"},
            "POST /v1/results": self.result | {"club": self.ids_for(caller)["club_id"]},
            "PATCH {result_id}": {"scores": [121, 89]},
            "POST merge": {"into": self.into},
        }

    def secrets(self, caller):
        return {"id": [self.ids["club_id"], self.guest], "ref": [self.ref]}
