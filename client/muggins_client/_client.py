"""The client: every route of the API that doesn't belong to one game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Self, TypeAlias

from . import _envelopes as envelopes
from ._answers import Choice, HandScore, HouseBot, PlayScore, Preset, Record, Update
from ._errors import MugginsError, Problem
from ._game import Game, open_game
from ._moves import Move, fields_of
from ._transport import Backoff, TransientFailure, Transport, is_transient, new_idempotency_key

Json: TypeAlias = Mapping[str, Any]

_MAX_BATCH = 200


class Client:
    """A connection to a Muggins service. Threads may share one.

    A request that meets a broken connection, 429 or 503 is tried again for up to `patience`
    seconds. `key` is a registered player's, whose seats are then verified. `api_key` is one of the
    operator's, which lifts the rate limits and opens a closed service.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        key: str | None = None,
        api_key: str | None = None,
        timeout: float = 30,
        patience: float = 90,
    ) -> None:
        self._transport = Transport(url, timeout, patience, api_key)
        self.key = key

    def close(self) -> None:
        self._transport.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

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
    ) -> Game:
        """Seat 0's game. A seat is a name, `{"bot": …}` or `{}`; `rules` may be a preset's name."""
        created = self._transport.post(
            envelopes.CreatedGame,
            "/v1/games",
            self.key,
            seats=[{"name": seat} if isinstance(seat, str) else seat for seat in seats],
            rules=_rules(rules),
            public=public,
            club=club,
            recorded=recorded,
            clock=clock,
            webhook=webhook,
            setup=setup,
        )
        return Game(self._transport, created, created.tokens[0], created.tokens)

    def join(self, code: str, name: str, *, auto: Json | None = None) -> Game:
        joined = self._transport.post(
            envelopes.JoinedGame, "/v1/join", self.key, code=code, name=name, auto=auto
        )
        return Game(self._transport, joined, joined.token)

    def game(self, game_id: str, token: str | None = None) -> Game:
        """A game as the seat of `token` (or of a player's key) sees it; without, as a spectator."""
        return open_game(self._transport, game_id, token)

    def batch(self, items: Iterable[tuple[Game, Move | Json | None]]) -> list[Update | Problem]:
        """Make many moves in few requests; None catches up on a game. Refusals are returned.

        Each `Game` is brought up to date. Only its first move here is sent with `seen`.
        """
        pairs, moved = list(items), set()
        bodies = []
        for game, move in pairs:
            body: dict[str, Any] = {"game_id": game.id, "token": game.token}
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

    def register(self, name: str) -> str:
        """Register a name. Its key is returned, and becomes this client's `key`."""
        self.key = self._transport.post(envelopes.PlayerKey, "/v1/players", name=name).key
        return self.key

    def rotate_key(self) -> str:
        self.key = self._transport.post(envelopes.PlayerKey, "/v1/me/key", self.key).key
        return self.key

    def my_games(self, *, waiting: bool | None = None) -> Iterator[Game]:
        """The games of this client's `key`, the most urgent first, ready to be played."""
        return self._games("/v1/me/games", self.key, waiting=waiting)

    def record(self, name: str, *, club: str | None = None, verified: bool = False) -> Record:
        """With every opponent, however many pages that takes."""
        whose = {"name": name, "club": club, "verified": verified}
        page = self._transport.get(envelopes.RecordPage, "/v1/records", None, **whose)
        items = page.items
        while cursor := page.next_cursor:
            page = self._transport.get(
                envelopes.RecordPage, "/v1/records", None, cursor=cursor, **whose
            )
            items += page.items
        return Record(page.wins, page.losses, page.games_won, page.games_lost, items)

    def score_hand(
        self,
        cards: Iterable[str],
        starter: str,
        *,
        crib: bool = False,
        rules: str | Json | None = None,
    ) -> HandScore:
        return self._transport.post(
            HandScore,
            "/v1/score/hand",
            cards=[*cards],
            starter=starter,
            crib=crib,
            rules=_rules(rules),
        )

    def score_play(self, cards: Iterable[str]) -> PlayScore:
        return self._transport.post(PlayScore, "/v1/score/play", cards=[*cards])

    def advise_discard(
        self,
        hand: Iterable[str],
        *,
        dealer: bool,
        players: int = 2,
        scores: Sequence[int] | None = None,
        rules: str | Json | None = None,
    ) -> tuple[Choice, ...]:
        return self._advise("discard", hand, rules, dealer=dealer, players=players, scores=scores)

    def advise_play(
        self,
        hand: Iterable[str],
        pile: Sequence[str],
        *,
        played: Sequence[str] | None = None,
        opponent_played: Sequence[str] | None = None,
        dealer: bool | None = None,
        starter: str | None = None,
        discards: Sequence[str] | None = None,
        scores: Sequence[int] | None = None,
        rules: str | Json | None = None,
    ) -> tuple[Choice, ...]:
        return self._advise(
            "play",
            hand,
            rules,
            pile=pile,
            played=played,
            opponent_played=opponent_played,
            dealer=dealer,
            starter=starter,
            discards=discards,
            scores=scores,
        )

    def presets(self) -> tuple[Preset, ...]:
        return self._transport.get(envelopes.Presets, "/v1/rules").presets

    def bots(self) -> tuple[HouseBot, ...]:
        return self._transport.get(envelopes.Bots, "/v1/bots").bots

    def is_alive(self) -> bool:
        """Whether the service answers right now, even if its store is away."""
        try:
            self._transport.send(dict[str, Any], "GET", "/healthz", None, retry=False)
        except MugginsError:
            return False
        return True

    def metrics(self) -> str:
        """One instance's, in Prometheus's text format."""
        return self._transport.get(bytes, "/metrics").decode()

    def wait_until_ready(self) -> None:
        """Return once the service answers and can reach its store."""
        self._transport.get(dict[str, Any], "/readyz")

    def _advise(
        self, route: str, hand: Iterable[str], rules: str | Json | None, **position: Any
    ) -> tuple[Choice, ...]:
        body = {"hand": [*hand], "rules": _rules(rules), **position}
        return self._transport.post(envelopes.Advice, f"/v1/advice/{route}", None, **body).choices

    def _games(self, path: str, key: str | None, **query: Any) -> Iterator[Game]:
        cursor = None
        while True:
            page = self._transport.get(envelopes.Games, path, key, cursor=cursor, **query)
            yield from (Game(self._transport, Update(view, ()), key) for view in page.items)
            if (cursor := page.next_cursor) is None:
                return


def _rules(rules: str | Json | None) -> Json | None:
    return {"preset": rules} if isinstance(rules, str) else rules
