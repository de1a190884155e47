"""The clients of one game: they start it, play it out, listen, and note all they are told."""

import asyncio

from .history import Game, Move, Stream, events_of

NAMES = [f"Player {number}" for number in range(12)]
_AUTO = {"cut": False, "go": False, "count": True}
_SHARE_SENT_TWICE = 0.02
_CATCH_UP_SECONDS = 45


class GameClients:
    """Moves go by `route`, which is the wire itself or a batcher."""

    def __init__(self, wire, route, random):
        self.wire, self.route, self.random = wire, route, random
        self.tokens, self.views = {}, {}

    def _new_key(self):
        return f"{self.random.getrandbits(128):032x}"

    async def open(self):
        host, guest = ({"name": name, "auto": _AUTO} for name in self.random.sample(NAMES, 2))
        other = self.random.choice([{"bot": "random"}, {"bot": "random"}, guest, {}])
        body = {"rules": {"preset": self.random.choice(["classic", "family"])}}
        body["seats"] = [host, other]
        created = await self.wire.call("POST", "/v1/games", body, key=self._new_key())
        view = self.views[0] = created["game"]
        self.tokens = {seat: token for seat, token in enumerate(created["tokens"]) if token}
        self.game = Game(view["id"], [host["name"], "Random" if "bot" in other else guest["name"]])
        if not other:
            body = {"code": view["code"], **guest}
            joined = await self.wire.call("POST", "/v1/join", body, key=self._new_key())
            self.tokens[1], self.views[1] = joined["token"], joined["game"]
            self.game.moves.append(Move(1, "join", (), [events_of(joined)]))
        return self.game

    async def play(self, with_streams):
        listeners = [asyncio.create_task(self._listen(s)) for s in self.tokens if with_streams]
        try:
            while (latest := max(self.views.values(), key=_seq))["phase"] != "finished":
                # Two seats that are to discard do so at once, and race.
                await asyncio.gather(*(self._move(s, _seq(latest)) for s in latest["waiting_on"]))
            if listeners:
                # A stream that is still behind after this is left for the check to report.
                ended, _ = await asyncio.wait(listeners, timeout=_CATCH_UP_SECONDS)
                await asyncio.gather(*ended)
        finally:
            for listener in listeners:
                listener.cancel()

    async def _listen(self, seat):
        self.game.streams.append(stream := Stream(seat, []))
        await self.wire.listen(
            self.game.id, self.tokens[seat], lambda update: stream.events.extend(events_of(update))
        )

    async def _move(self, seat, seq):
        address = {"game_id": self.game.id, "token": self.tokens[seat]}
        key, is_sent_twice = self._new_key(), self.random.random() < _SHARE_SENT_TWICE
        if seat not in self.views or _seq(self.views[seat]) < seq:
            caught_up = await self.route.send(address | {"action": "events", "after": seq})
            self.views[seat] = caught_up["game"]
        view = self.views[seat]
        action, cards, fields = _first_offer(view["you"])
        item = address | fields | {"action": action, "seen": _seq(view), "idempotency_key": key}
        if is_sent_twice:
            updates = await asyncio.gather(self.route.send(item), self.wire.send(item))
            self.wire.figures["moves sent twice at once"] += 1
        else:
            updates = [await self.route.send(item)]
        self.views[seat] = updates[0]["game"]
        self.game.moves.append(Move(seat, action, tuple(cards), [*map(events_of, updates)]))
        self.wire.figures["moves"] += 1
        self.wire.figures["moves in batches"] += self.route is not self.wire

    async def read_final_logs(self):
        for seat, token in self.tokens.items():
            update = await self.wire.call("GET", f"/v1/games/{self.game.id}/events", token=token)
            self.game.logs[seat], self.game.result = events_of(update), update["game"]["result"]


def _seq(view):
    return view["seq"]


def _first_offer(you):
    action = you["actions"][0]
    if action == "discard":
        cards = you["hand"][: you["discard_count"]]
        return action, cards, {"cards": cards}
    if action == "play":
        return action, you["playable"][:1], {"card": you["playable"][0]}
    return action, [], {}
