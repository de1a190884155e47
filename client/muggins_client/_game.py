"""One seat at one game, or a spectator."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar
from urllib.parse import quote

from ._answers import Choice, GameResult, Result, SeatAnalysis, Update, View, You
from ._envelopes import Advice, Analysis, Ticket
from ._errors import Problem, Unreachable
from ._moves import Bot, Move, as_player, fields_of
from ._transport import Backoff, NoContent, TransientFailure, Transport

T = TypeVar("T")

# The game moved on between the view and the move: a clock ran out, or someone resigned.
_OVERTAKEN = ("stale_move", "game_finished", "wrong_phase", "not_your_turn")


class Game:
    """Made by a `Client`. `view` is the latest that any call has brought, and never goes back.

    `events` are those of the latest update. Each move is sent with that view's `seq` as `seen`.
    """

    def __init__(
        self,
        transport: Transport,
        update: Update,
        token: str | None,
        tokens: tuple[str | None, ...] = (),
    ) -> None:
        self._transport = transport
        self._path = _path_of(update.game.id)
        self.view, self.events = update.game, update.events
        self.token = token
        # By seat, for the host of a game that was just created.
        self.tokens = tokens

    @property
    def id(self) -> str:
        return self.view.id

    @property
    def you(self) -> You:
        """`view.you`, for a game that is known to have a seat."""
        return as_player(self.view).you

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.view.phase} seq={self.view.seq}>"

    def move(self, move: Move | Mapping[str, Any]) -> Update:
        fields = fields_of(move)
        action = fields.pop("action")
        path = f"{self._path}/{quote(action, safe='')}"
        seen = None if action == "resign" else self.view.seq
        return self._take(self._transport.post(Update, path, self.token, seen=seen, **fields))

    def cut(self, position: int | None = None, *, entropy: str | None = None) -> Update:
        return self.move(Move("cut", position=position, entropy=entropy))

    def discard(self, cards: Iterable[str]) -> Update:
        return self.move(Move.discard(cards))

    def play(self, card: str) -> Update:
        return self.move(Move.play(card))

    def go(self) -> Update:
        return self.move(Move("go"))

    def claim(self, cards: Iterable[str], kind: str | None = None) -> Update:
        return self.move(Move("claim", cards=tuple(cards), kind=kind))

    def muggins(self, cards: Iterable[str], kind: str | None = None) -> Update:
        return self.move(Move("muggins", cards=tuple(cards), kind=kind))

    def done(self) -> Update:
        return self.move(Move("done"))

    def resign(self) -> Update:
        return self.move(Move("resign"))

    def set_auto(
        self, *, cut: bool | None = None, go: bool | None = None, count: bool | None = None
    ) -> Update:
        body = {"auto": {"cut": cut, "go": go, "count": count}}
        path = f"{self._path}/seat"
        return self._take(self._transport.send(Update, "PATCH", path, self.token, body=body))

    def updates(self, *, after: int | None = None, wait: int = 0) -> Update:
        """The events past `after`, or past the view; waits up to `wait` seconds for one."""
        after = self.view.seq if after is None else after
        path = f"{self._path}/events"
        return self._take(self._transport.get(Update, path, self.token, after=after, wait=wait))

    def stream(self, *, after: int | None = None) -> Iterator[Update]:
        """Updates as they happen, with no gap or repeat, until the service ends the stream.

        That is after a `rematch` event, or ten minutes after the game's end.
        """
        after = self.view.seq if after is None else after
        backoff, is_first = Backoff(self._transport.patience), True
        while True:
            try:
                for line in self._transport.lines(f"{self._path}/stream", self.token, after=after):
                    if line.startswith(b"data:"):
                        update = self._transport.decode(Update, line.removeprefix(b"data:"))
                        backoff, after = Backoff(self._transport.patience), update.game.seq
                        if update.events or is_first:
                            yield self._take(update)
                        is_first = False
                raise TransientFailure(Unreachable("the stream keeps closing"))
            except NoContent:
                return
            except TransientFailure as failure:
                backoff.pause_after(failure)

    def run(self, bot: Bot) -> Result:
        """Let the bot make this seat's moves, waiting for the others', until the game is over."""
        while self.view.result is None:
            if not self.you.actions:
                self.updates(wait=30)
                continue
            try:
                self.move(bot(as_player(self.view)))
            except Problem as problem:
                if problem.code not in _OVERTAKEN or not self.updates().events:
                    raise
        return self.view.result

    def rematch(self) -> "Game":
        """Start the next game as the host, or go to it once `view.rematch_id` names it."""
        if self.view.rematch_id:
            following = open_game(self._transport, self.view.rematch_id, self.token)
            following.tokens = self.tokens
            return following
        update = self._transport.post(Update, f"{self._path}/rematch", self.token)
        return Game(self._transport, update, self.token, self.tokens)

    def hint(self) -> tuple[Choice, ...]:
        return self._get(Advice, "hint").choices

    def result(self) -> GameResult:
        return self._get(GameResult, "result")

    def analysis(self) -> tuple[SeatAnalysis, ...]:
        return self._get(Analysis, "analysis").seats

    def board_svg(self) -> str:
        return self._get(bytes, "board.svg").decode()

    def ticket(self) -> str:
        return self._get(Ticket, "ticket").ticket

    def _get(self, answer: type[T], route: str) -> T:
        return self._transport.get(answer, f"{self._path}/{route}", self.token)

    def _take(self, update: Update) -> Update:
        if update.game.seq >= self.view.seq:
            self.view = update.game
        self.events = update.events
        return update


def _path_of(game_id: str) -> str:
    return f"/v1/games/{quote(game_id, safe='')}"


def open_game(transport: Transport, game_id: str, token: str | None) -> Game:
    return Game(transport, Update(transport.get(View, _path_of(game_id), token), ()), token)
