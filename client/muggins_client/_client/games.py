"""Starting, finding and joining games, and moving in many at once."""

import math
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypedDict, Unpack
from urllib.parse import quote

from .._answers import Code, CreatedGame, JoinedGame, Update
from .._batches import send_items
from .._errors import Problem
from .._game import Game, open_game, seat_json
from .._moves import AnyMove, fields_of
from .._transport import Json, new_idempotency_key
from .connection import Connection, rules_json

_SEEK_SECONDS = 25


class GameFilters(TypedDict, total=False):
    rated: bool
    preset: str
    players: int
    bots: bool
    max_seconds: int
    min_rating: int
    max_rating: int


class GameRoutes(Connection):
    def create_game(
        self,
        seats: Iterable[str | Json],
        *,
        rules: str | Json | None = None,
        public: bool | None = None,
        club: str | None = None,
        recorded: bool | None = None,
        clock: Json | None = None,
        webhook: Json | None = None,
        setup: Json | None = None,
        tag: str | None = None,
        metadata: Json | None = None,
        first_dealer: int | None = None,
        allow: Json | None = None,
        on_leave: str | None = None,
        code_length: int | None = None,
        rated: bool | None = None,
        away_seconds: int | None = None,
        series_from: Sequence[str] | None = None,
    ) -> Game:
        """The host's game: seat 0's, or with an app's key the app's.

        A seat is a name, `{"name": …, "ref": …}`, `{"bot": …}`, `{"invite": …}` or `{}`.
        `rules` may be a preset's name.
        """
        key = self.key
        created = self._transport.post(
            CreatedGame,
            "/v1/games",
            key,
            seats=[seat_json(seat) for seat in seats],
            rules=rules_json(rules),
            public=public,
            club=club,
            recorded=recorded,
            clock=clock,
            webhook=webhook,
            setup=setup,
            tag=tag,
            metadata=metadata,
            first_dealer=first_dealer,
            allow=allow,
            on_leave=on_leave,
            code_length=code_length,
            rated=rated,
            away_seconds=away_seconds,
            series_from=series_from,
        )
        return self._hosted(created, key)

    def create_games(self, games: Iterable[Json]) -> list[Game | Problem]:
        """Start many in few requests. Each is the arguments of `create_game`, by name.

        Refusals are returned.
        """
        key = self.key
        items = [
            {
                **game,
                "seats": [seat_json(seat) for seat in game.get("seats", ())],
                "rules": rules_json(game.get("rules")),
                "idempotency_key": new_idempotency_key(),
            }
            for game in games
        ]
        results = send_items(self._transport, CreatedGame, "/v1/batch/games", items, key)
        return [each if isinstance(each, Problem) else self._hosted(each, key) for each in results]

    def _hosted(self, created: CreatedGame, key: str | None) -> Game:
        token = key if created.game.app else created.tokens[0]
        return Game(self._transport, Update(created.game, created.events), token, created.tokens)

    def look_up_code(self, code: str) -> Code:
        """Whose game or tournament a code is, or that it is full or expired. It takes no seat."""
        return self._transport.get(Code, f"/v1/codes/{quote(code, safe='')}")

    def join(
        self,
        code: str,
        name: str,
        *,
        auto: Json | None = None,
        seat: int | None = None,
        ref: str | None = None,
    ) -> Game:
        key = self.key
        joined = self._transport.post(
            JoinedGame, "/v1/join", key, code=code, name=name, auto=auto, seat=seat, ref=ref
        )
        return Game(self._transport, Update(joined.game, joined.events), joined.token)

    def game(self, game_id: str, token: str | None = None, *, seat: int | None = None) -> Game:
        """A game as `token`, which may be a key, sees it; without, as a spectator.

        With `seat`, an app acts as that guest, by this client's `key` unless another is given.
        """
        if seat is not None and token is None:
            token = self.key
        return open_game(self._transport, game_id, token, seat)

    def batch(
        self, items: Iterable[tuple[Game, AnyMove | None]], *, omit: str | None = None
    ) -> list[Update | Problem]:
        """Make many moves in few requests; None catches up on a game. Refusals are returned.

        Each `Game` is brought up to date. Only its first move here is sent with `seen`.
        `omit` is "say" or "events", to have those left empty.
        """
        pairs, moved = list(items), set()
        bodies = []
        for game, move in pairs:
            body: dict[str, Any] = {"game_id": game.id, "token": game.token}
            if omit:
                body["omit"] = omit
            if game._guest is not None:
                body["seat"] = game._guest
            if move is None:
                body |= {"action": "events", "after": game.view.seq}
            else:
                body |= fields_of(move) | {"idempotency_key": new_idempotency_key()}
                if game not in moved and body["action"] != "resign":
                    body["seen"] = game.view.seq
                moved.add(game)
            bodies.append(body)
        results = send_items(self._transport, Update, "/v1/batch", bodies)
        return [
            result if isinstance(result, Problem) else game._take(result)
            for (game, _), result in zip(pairs, results, strict=True)
        ]

    def seek(
        self,
        *,
        rules: str | Json | None = None,
        rated: bool | None = None,
        clock: Json | None = None,
        min_rating: int | None = None,
        max_rating: int | None = None,
        bots: bool | None = None,
        public: bool | None = None,
        auto: Json | None = None,
        timeout: float | None = None,
    ) -> Game | None:
        """Wait for an opponent who wants the same. None if none comes in `timeout` seconds."""
        body: dict[str, Any] = {
            "rules": rules_json(rules),
            "rated": rated,
            "clock": clock,
            "auto": auto,
        }
        body |= {"min_rating": min_rating, "max_rating": max_rating, "bots": bots, "public": public}
        give_up = math.inf if timeout is None else time.monotonic() + timeout
        while True:
            left = max(give_up - time.monotonic(), 0)
            body["wait"] = math.ceil(min(left, _SEEK_SECONDS))
            if answer := self._transport.fetch("POST", "/v1/seek", self.key, body=body).content:
                found = self._transport.decode(JoinedGame, answer)
                return Game(self._transport, Update(found.game, found.events), found.token)
            if time.monotonic() >= give_up:
                self.cancel_seek()
                return None

    def cancel_seek(self) -> None:
        """Without this, a seek lasts five seconds after its caller stops asking."""
        self._transport.fetch("DELETE", "/v1/seek", self.key)

    def lobby(self, *, away: bool | None = None, **filters: Unpack[GameFilters]) -> Iterator[Game]:
        """Public games with an open seat, as a spectator sees them. Join one by `view.code`."""
        return self._games("/v1/lobby", None, away=away, **filters)

    def games_in_play(self, **filters: Unpack[GameFilters]) -> Iterator[Game]:
        """Public ones, as a spectator sees them, the strongest table first."""
        return self._games("/v1/games", None, **filters)
