"""Starting, finding and joining games, and moving in many at once."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from .. import _envelopes as envelopes
from .._answers.games import Code, Update
from .._errors import Problem
from .._game import Game, open_game, seat_json
from .._moves import Move, fields_of
from .._transport import Backoff, Json, TransientFailure, is_transient, new_idempotency_key
from .connection import Connection, rules_json

_MAX_BATCH = 200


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
    ) -> Game:
        """The host's game: seat 0's, or with an app's key the app's.

        A seat is a name, `{"bot": …}`, `{"invite": …}` or `{}`; `rules` may be a preset's name.
        """
        key = self.key
        created = self._transport.post(
            envelopes.CreatedGame,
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
        )
        token = key if created.game.app else created.tokens[0]
        return Game(self._transport, created, token, created.tokens)

    def look_up_code(self, code: str) -> Code:
        """Whose game a code is, or that it is full or has expired. No seat is taken."""
        return self._transport.get(Code, f"/v1/codes/{quote(code, safe='')}")

    def join(
        self, code: str, name: str, *, auto: Json | None = None, seat: int | None = None
    ) -> Game:
        key = self.key
        joined = self._transport.post(
            envelopes.JoinedGame, "/v1/join", key, code=code, name=name, auto=auto, seat=seat
        )
        return Game(self._transport, joined, joined.token)

    def game(self, game_id: str, token: str | None = None, *, seat: int | None = None) -> Game:
        """A game as `token`, which may be a key, sees it; without, as a spectator.

        With `seat`, an app acts as that guest, by this client's `key` unless another is given.
        """
        if seat is not None and token is None:
            token = self.key
        return open_game(self._transport, game_id, token, seat)

    def batch(self, items: Iterable[tuple[Game, Move | Json | None]]) -> list[Update | Problem]:
        """Make many moves in few requests; None catches up on a game. Refusals are returned.

        Each `Game` is brought up to date. Only its first move here is sent with `seen`.
        """
        pairs, moved = list(items), set()
        bodies = []
        for game, move in pairs:
            body: dict[str, Any] = {"game_id": game.id, "token": game.token}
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
        results: list[Update | Problem] = []
        for start in range(0, len(bodies), _MAX_BATCH):
            part = slice(start, start + _MAX_BATCH)
            results += self._send_batch([game for game, _ in pairs[part]], bodies[part])
        return results

    def _send_batch(self, games: Sequence[Game], items: Sequence[Json]) -> list[Update | Problem]:
        backoff = Backoff(self._transport.patience)
        settled: dict[int, Update | Problem] = {}
        while due := [index for index in range(len(items)) if index not in settled]:
            sent = [items[index] for index in due]
            answer = self._transport.post(envelopes.BatchResults, "/v1/batch", items=sent)
            transient = None
            for index, result in zip(due, answer.results, strict=True):
                if result.update:
                    settled[index] = games[index]._take(result.update)
                elif is_transient(problem := Problem(result.problem or {})):
                    transient = problem
                else:
                    settled[index] = problem
            if transient:
                # The service held back what followed in those games, so the order is kept.
                backoff.pause_after(TransientFailure(transient, retry_after=1))
        return [settled[index] for index in range(len(items))]

    def lobby(self) -> Iterator[Game]:
        """Public games with an open seat, as a spectator sees them. Join one by `view.code`."""
        return self._games("/v1/lobby", None)
