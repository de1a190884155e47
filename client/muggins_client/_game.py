"""One game, as a seat, its app or a spectator has it."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar
from urllib.parse import quote

from ._answers import (
    Advice,
    Analysis,
    Choice,
    FilledSeat,
    GameResult,
    JoinedGame,
    Replay,
    Result,
    SeatAnalysis,
    Ticket,
    Update,
    View,
    You,
)
from ._errors import Problem, Unreachable
from ._moves import AnyMove, Bot, Move, as_player, fields_of
from ._transport import Backoff, Credential, Guest, Json, NoContent, TransientFailure, Transport

T = TypeVar("T")

# Well under the 30 seconds after which routers such as Heroku's give up on a request.
POLL_SECONDS = 25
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
        *,
        guest: int | None = None,
    ) -> None:
        self._transport = transport
        self._path = _path_of(update.game.id)
        self.view, self.events = update.game, update.events
        self.token = token
        # By seat: those that creating the game, accepting or filling a seat has brought.
        self.tokens = tokens
        # The seat that an app acts as, when `token` is its key.
        self._guest = guest

    @property
    def id(self) -> str:
        return self.view.id

    @property
    def you(self) -> You:
        """`view.you`, for a game that is known to have a seat."""
        return as_player(self.view).you

    def __repr__(self) -> str:
        return f"<Game {self.id} {self.view.phase} seq={self.view.seq}>"

    def move(self, move: AnyMove) -> Update:
        fields = fields_of(move)
        action = fields.pop("action")
        if action in ("accept", "decline") and not fields:
            return self.accept() if action == "accept" else self.decline()
        seen = None if action == "resign" else self.view.seq
        return self._take(self._post(Update, quote(action, safe=""), seen=seen, **fields))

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

    def done(self, *, claim_all: bool = False) -> Update:
        """With `claim_all`, the service first finds all that is left in this one count."""
        return self.move(Move("done", claim_all=claim_all))

    def resign(self) -> Update:
        return self.move(Move("resign"))

    def set_auto(
        self,
        *,
        cut: bool | None = None,
        go: bool | None = None,
        count: bool | None = None,
        play: bool | None = None,
    ) -> Update:
        switches = {"cut": cut, "go": go, "count": count, "play": play}
        body = {"auto": {name: value for name, value in switches.items() if value is not None}}
        path = f"{self._path}/seat"
        return self._take(self._transport.send(Update, "PATCH", path, self._credential, body=body))

    def accept(self, *, auto: Json | None = None) -> Update:
        """Take the seat that this player is invited to. Its token goes into `tokens`."""
        joined = self._post(JoinedGame, "accept", auto=auto)
        if joined.game.you:
            self._keep_token(joined.game.you.seat, joined.token)
        return self._take(Update(joined.game, joined.events))

    def decline(self, reason: str | None = None) -> Update:
        return self._step_back(self._post(Update, "decline", reason=reason))

    def leave(self) -> Update:
        """Give up the seat. It is refused as `stale_move` if the game has started unseen."""
        seen = self.view.seq if self.view.phase == "joining" else None
        return self._step_back(self._post(Update, "leave", seen=seen))

    def replace_away(self) -> Update:
        """Give the seats that are away to a house bot."""
        return self._take(self._post(Update, "replace_away"))

    def call_off(self) -> Update:
        """End a game that waits on a seat that is away. It counts for nobody."""
        return self._take(self._post(Update, "call_off"))

    def come_back(self, *, auto: Json | None = None) -> Update:
        """Say that this seat is here, and take its cards back if a house bot has them."""
        return self._take(self._post(Update, "return", auto=auto))

    def offer_rematch(self) -> Update:
        return self._take(self._post(Update, "offer_rematch"))

    def say(self, phrase: str) -> Update:
        """One of the engine's `PHRASES`, such as "good_game". It doesn't wait out a refusal."""
        sent = f"{self._path}/say", self._credential
        body = {"phrase": phrase}
        return self._take(self._transport.send(Update, "POST", *sent, body=body, retry=False))

    def mute(self, *, muted: bool = True) -> Update:
        return self._take(self._post(Update, "mute", muted=muted))

    def fill_seat(self, seat: int, occupant: str | Json, *, seen: int | None = None) -> Update:
        """As the host, put `{}`, a bot, an invitation or an app's guest in a seat.

        With `seen`, it is refused if the seat is taken and anything has happened since that `seq`.
        """
        path, body = f"{self._path}/seats/{seat:d}", {**seat_json(occupant), "seen": seen}
        filled = self._transport.send(FilledSeat, "PUT", path, self.token, body=body)
        if filled.token or filled.events:
            self._keep_token(seat, filled.token)
        if self._guest not in (None, seat):
            return self.updates()  # The answer is the app's, and lacks the guest's cards.
        self._guest = None
        return self._take(Update(filled.game, filled.events))

    def retag(self, *, tag: str | None = None, metadata: Json | None = None) -> Update:
        """As the host, replace the game's tag or its metadata."""
        body = {"tag": tag, "metadata": metadata}
        update = self._transport.send(Update, "PATCH", self._path, self.token, body=body)
        # The answer is the app's, and lacks a guest's cards.
        return self._take(update) if self._guest is None else self.updates()

    def as_seat(self, seat: int) -> "Game":
        """An app's game, as its guest in that seat sees and plays it."""
        return open_game(self._transport, self.id, self.token, seat)

    def delete(self) -> None:
        self._transport.fetch("DELETE", self._path, self.token)

    def updates(self, *, after: int | None = None, wait: int = 0) -> Update:
        """The events past `after`, or past the view; waits up to `wait` seconds for one."""
        after = self.view.seq if after is None else after
        return self._take(self._get(Update, "events", after=after, wait=wait))

    def stream(self, *, after: int | None = None) -> Iterator[Update]:
        """Updates as they happen, with no gap or repeat, until the service ends the stream.

        That is after a `rematch` event, or ten minutes after the game's end.
        """
        after = self.view.seq if after is None else after
        path, backoff, is_first = f"{self._path}/stream", Backoff(self._transport.patience), True
        while True:
            try:
                for line in self._transport.lines(path, self._credential, after=after):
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
        """Let the bot make this seat's moves, waiting for the others', until the game is over.

        An invitation is accepted first.
        """
        while self.view.result is None:
            if not self.you.actions:
                self.updates(wait=POLL_SECONDS)
                continue
            try:
                is_invited = "accept" in self.you.actions
                self.move(Move("accept") if is_invited else bot(as_player(self.view)))
            except Problem as problem:
                if problem.code not in _OVERTAKEN or not self.updates().events:
                    raise
        return self.view.result

    def rematch(self) -> "Game":
        """Start the next game as the host, or go to it once `view.rematch_id` names it."""
        if self.view.rematch_id:
            return self._follow_to(self.view.rematch_id)
        update = self._post(Update, "rematch")
        if self._guest is not None:
            return self._follow_to(update.game.id)
        return Game(self._transport, update, self.token, self.tokens)

    def hint(self) -> tuple[Choice, ...]:
        return self._get(Advice, "hint").choices

    def result(self) -> GameResult:
        return self._get(GameResult, "result")

    def analysis(self) -> tuple[SeatAnalysis, ...]:
        return self._get(Analysis, "analysis").seats

    def transcript(self) -> str:
        return self._get(bytes, "transcript.txt").decode()

    def replay(self) -> Replay:
        return self._get(Replay, "replay")

    def board_svg(self, *, seq: int | None = None) -> str:
        return self._get(bytes, "board.svg", seq=seq).decode()

    def board_png(self, *, seq: int | None = None) -> bytes:
        return self._get(bytes, "board.png", seq=seq)

    def board_text(self, *, seq: int | None = None) -> str:
        return self._get(bytes, "board.txt", seq=seq).decode()

    def ticket(self) -> str:
        return self._get(Ticket, "ticket").ticket

    @property
    def _credential(self) -> Credential:
        return _credential_of(self.token, self._guest)

    def _get(self, answer: type[T], route: str, **query: Any) -> T:
        return self._transport.get(answer, f"{self._path}/{route}", self._credential, **query)

    def _post(self, answer: type[T], route: str, **body: Any) -> T:
        return self._transport.post(answer, f"{self._path}/{route}", self._credential, **body)

    def _follow_to(self, game_id: str) -> "Game":
        following = open_game(self._transport, game_id, self.token, self._guest)
        following.tokens = self.tokens
        return following

    def _keep_token(self, seat: int, token: str | None) -> None:
        known = self.tokens or (None,) * len(self.view.seats)
        self.tokens = (*known[:seat], token, *known[seat + 1 :])

    def _step_back(self, update: Update) -> Update:
        """Go on as the app, or as a spectator, once the credential opens no seat."""
        if self._guest is None and update.game.you is None:
            self.token = None
        self._guest = None
        return self._take(update)

    def _take(self, update: Update) -> Update:
        if update.game.seq >= self.view.seq:
            self.view = update.game
        self.events = update.events
        return update


def _path_of(game_id: str) -> str:
    return f"/v1/games/{quote(game_id, safe='')}"


def _credential_of(token: str | None, guest: int | None) -> Credential:
    if guest is None:
        return token
    if token is None:
        raise ValueError("acting as a guest's seat takes an app's key")
    return Guest(token, guest)


def seat_json(seat: str | Json) -> Json:
    return {"name": seat} if isinstance(seat, str) else seat


def open_game(
    transport: Transport, game_id: str, token: str | None, guest: int | None = None
) -> Game:
    view = transport.get(View, _path_of(game_id), _credential_of(token, guest))
    if guest is not None and (view.you is None or view.you.seat != guest):
        # The service ignores the seat unless an app asks, and the moves would be another's.
        raise ValueError(f"only the key of the game's app can act as seat {guest}")
    return Game(transport, Update(view, ()), token, guest=guest)
