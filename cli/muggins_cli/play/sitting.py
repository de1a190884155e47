"""One game of `muggins play`, from sitting down to the offer of a rematch."""

import secrets

from msgspec.structs import replace

from muggins_client import Client, Game, Move, Problem, SeatAnalysis, View

from ..terminal import Terminal
from .keyboard import Keyboard, Leave, Watcher
from .moves import question, read_move
from .screen import Screen, seat_name, waiting_for

_QUIT = ("quit", "exit")


class Sitting:
    def __init__(self, client: Client, game: Game, terminal: Terminal, pause: float) -> None:
        self.game = game
        self.entropy: str | None = None
        self._client, self._terminal = client, terminal
        self._screen, self._keyboard = Screen(terminal, pause), Keyboard(terminal)
        self._watcher = Watcher(client, game) if _has_company(game.view) else None
        self._told = 0
        self._verdict = ""
        self._has_cut = False
        self._drawn: object = None
        self._pegs: object = None

    def close(self) -> None:
        if self._watcher:
            self._watcher.close()

    def introduce(self) -> None:
        self._screen.introduce(self.game.view)

    def play(self) -> None:
        """Until the game is over and its result shown."""
        events = self.game.updates(after=0).events
        # Someone who comes back needs only the deal in progress.
        deals = [event.seq for event in events if event.type == "dealt"]
        self._told = deals[-1] - 1 if len(deals) > 1 else 0
        self._has_cut = any(
            event.type == "cut_for_deal" and event.seat == self._seat for event in events
        )
        self._tell(at_once=True)
        while (view := self.game.view).result is None:
            try:
                if view.you and view.you.actions:
                    self._decide(view)
                else:
                    self._wait(view)
            except Problem as problem:
                if problem.status not in (409, 422):
                    raise
                self.game.updates(after=self._told)
                if problem.code == "stale_move":
                    self._screen.refuse("The game moved on before that arrived")
                elif self.game.view.result is None:
                    self._screen.refuse(problem.detail)
            self._tell()
        self._screen.result(self.game.view, self._verdict, self._analysis())

    def rematch(self) -> Game | None:
        view = self.game.view
        if view.result is None or view.result.winner is None or not self._agrees("Rematch?"):
            return None
        if self._seat != 0 and not self.game.updates().game.rematch_id:
            self._screen.note(f"Waiting for {seat_name(view, 0)} to start it...")
            # The first watcher's stream may have ended while the result was on show.
            self.close()
            self._watcher = watcher = Watcher(self._client, self.game)
            while (line := self._keyboard.wait(watcher, lambda v: bool(v.rematch_id))) is not None:
                if line.lower() in _QUIT:
                    raise Leave
                self._screen.refuse("Type quit to stop waiting")
            if not self.game.updates().game.rematch_id:
                self._screen.note("No rematch was started.")
                return None
        return self.game.rematch()

    @property
    def _seat(self) -> int:
        assert self.game.view.you is not None
        return self.game.view.you.seat

    def _tell(self, *, at_once: bool = False) -> None:
        """Every event once: the answer to a move leaves out what others did before it."""
        events = [event for event in self.game.events if event.seq > self._told]
        if len(events) < self.game.view.seq - self._told:
            events = list(self.game.updates(after=self._told).events)
        self._told = self.game.view.seq
        self._verdict = next((e.say for e in events if e.type == "finished"), self._verdict)
        self._screen.tell(events, self.game.view, at_once=at_once)

    def _decide(self, view: View) -> None:
        self._draw(view)
        line = self._keyboard.ask(
            question(view, self._terminal),
            self._watcher,
            lambda later: later.seq > view.seq and _decision(later) != _decision(view),
        )
        if line is None:
            self.game.updates()
        elif not self._obey(line):
            try:
                move = read_move(line, view)
            except ValueError as error:
                self._screen.refuse(str(error))
            else:
                self._make(move)

    def _draw(self, view: View) -> None:
        """Once for each decision, and the board only when a peg has moved or a deal begun."""
        if self._drawn == _decision(view) or view.phase.startswith("cut"):
            return
        self._drawn = _decision(view)
        if self._pegs != (pegs := (view.deal_number, view.sides)) and not view.show:
            self._pegs = pegs
            self._screen.board(view)
        self._screen.table(view)

    def _make(self, move: Move) -> None:
        if self.game.view.phase == "cut_for_deal" and not self._has_cut:
            # Text of our own keeps the service from choosing the deals; a seed is to repeat them.
            entropy = None if self.game.view.practice else secrets.token_hex(8)
            self.game.move(replace(move, entropy=entropy))
            self.entropy, self._has_cut = entropy, True
        else:
            self.game.move(move)

    def _wait(self, view: View) -> None:
        if self._drawn != (waiting := waiting_for(view)):
            self._drawn = waiting
            self._screen.note(waiting)
        if self._watcher is None:
            self.game.updates(wait=30)
        elif (line := self._keyboard.wait(self._watcher, lambda v: v.seq > view.seq)) is None:
            self.game.updates()
        elif line and not self._obey(line):
            self._screen.refuse("It is not your turn yet")

    def _obey(self, line: str) -> bool:
        """Whether the line was a command, as opposed to a move."""
        match command := line.lower():
            case "help" | "?":
                self._screen.help()
            case "hint" | "h":
                self._screen.hint(self.game.hint())
            case "board" | "b":
                self._screen.board(self.game.view)
                self._screen.table(self.game.view)
            case "auto" | "manual":
                self.game.set_auto(count=command == "auto")
                how = "are counted for you" if command == "auto" else "are yours to count"
                self._screen.note(f"From now on your hands {how}.")
            case "resign":
                self.game.resign()
            case _ if command in _QUIT:
                raise Leave
            case _:
                return False
        return True

    def _agrees(self, what: str) -> bool:
        while True:
            answer = (self._keyboard.ask(f"{what} [y/N]") or "no").lower()
            if answer in ("y", "yes", "n", "no", *_QUIT):
                return answer.startswith("y")
            self._screen.refuse("Type y or n")

    def _analysis(self) -> tuple[SeatAnalysis, ...]:
        return self.game.analysis() if self.game.view.deal_number else ()


def _has_company(view: View) -> bool:
    return sum(seat.bot is None for seat in view.seats) > 1


def _decision(view: View) -> object:
    """What stays the same for as long as one decision of ours is open."""
    assert view.you is not None
    counting = view.show and (view.show.seat, view.show.source)
    return view.deal_number, view.phase, view.you.actions, view.you.hand, counting
