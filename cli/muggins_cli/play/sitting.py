"""One game of `muggins play`, from sitting down to the offer of a rematch."""

import secrets
from collections.abc import Callable
from contextlib import suppress

import click
from msgspec.structs import replace

from muggins_client import Client, Event, Game, Move, MugginsError, Problem, SeatAnalysis, View
from muggins_client._game import POLL_SECONDS

from ..terminal import Terminal, one_line
from .keyboard import QUIT, Keyboard, Leave, Watcher
from .moves import question, read_move
from .own_games import is_invitation
from .phrases import read_phrase
from .resigning import leave_question, resign_question, stakes
from .screen import Screen, before_this_deal, host_name, waiting_for


class Sitting:
    def __init__(
        self,
        client: Client,
        game: Game,
        terminal: Terminal,
        pause: float,
        share_code: Callable[[str], None],
    ) -> None:
        self.game = game
        self.entropy: str | None = None
        self._client, self._terminal = client, terminal
        self._screen, self._keyboard = Screen(terminal, pause), Keyboard(terminal)
        self._watcher = Watcher(client, game) if _has_company(game.view) else None
        self._seat = game.you.seat
        self._share_code = share_code
        self._shared_code: str | None = None
        self._told = 0
        self._events_told: list[Event] = []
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
        self._told = before_this_deal(events)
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
                if problem.status not in (409, 422) and problem.code != "forbidden":
                    raise
                self.game.updates(after=self._told)
                self._check_seated(self.game)
                if problem.code == "stale_move":
                    self._screen.refuse("The game moved on before that arrived")
                elif self.game.view.result is None:
                    self._screen.refuse(problem.detail)
            self._check_seated(self.game)
            self._tell()
        self._screen.result(self.game.view, self._events_told, self._analysis())

    def rematch(self) -> Game | None:
        view = self.game.view
        if view.result is None or view.result.winner is None or view.seats[self._seat].left:
            return None
        if not (self._may_be_rematched(view) and self._wants_rematch()):
            return None
        if not _is_host(view) and not self._hears_of_rematch():
            return None
        following = self.game.rematch()
        self._check_seated(following)
        if is_invitation(following.view):
            following.accept()
        return following

    def why_shut_out(self, refusal: Problem) -> str:
        """For when the service no longer knows the game, or our part in it."""
        if refusal.code == "game_not_found":
            return "the game has been deleted, or has expired"
        return self._how_seat_was_lost() or one_line(str(refusal))

    def _check_seated(self, game: Game) -> None:
        """A player's key that has lost its seat is not refused, but shown the game to watch."""
        if game.view.you is None:
            raise click.ClickException(self._how_seat_was_lost() or "you no longer have a seat")

    def _how_seat_was_lost(self) -> str | None:
        with suppress(MugginsError):
            for event in self._client.game(self.game.id).updates(after=self._told).events:
                if event.seat == self._seat and event.type == "removed":
                    return f"{host_name(self.game.view)} has taken you out of the game"
                if event.seat == self._seat and event.type == "away":
                    token = "" if self._client.key else f" --token {self.game.token}"
                    return (
                        "the others gave your cards to the computer while you were away; to take "
                        f"them back, run this again with --resume {self.game.id}{token}"
                    )
                if event.seat == self._seat and event.type == "left":
                    return "your seat has been given up from somewhere else"
        return None

    def _may_be_rematched(self, view: View) -> bool:
        if _has_host_left(view):
            self._screen.note("The host has left, so there is no rematch.")
        return not _has_host_left(view)

    def _hears_of_rematch(self) -> bool:
        def is_settled(view: View) -> bool:
            return bool(view.rematch_id) or _has_host_left(view)

        if not is_settled(self.game.updates().game):
            self._screen.note(f"Waiting for {host_name(self.game.view)} to start it...")
            # The first watcher's stream may have ended while the result was on show.
            self.close()
            self._watcher = watcher = Watcher(self._client, self.game)
            while (line := self._keyboard.wait(watcher, is_settled)) is not None:
                if line.lower() in QUIT:
                    raise Leave
                if self._talk(line):
                    self._tell(at_once=True)
                else:
                    self._screen.refuse("Type quit to stop waiting")
            self.game.updates()
        if not self.game.view.rematch_id and self._may_be_rematched(self.game.view):
            self._screen.note("No rematch was started.")
        return bool(self.game.view.rematch_id)

    def _tell(self, *, at_once: bool = False) -> None:
        """Every event once: the answer to a move leaves out what others did before it."""
        events = [event for event in self.game.events if event.seq > self._told]
        if len(events) < self.game.view.seq - self._told:
            events = list(self.game.updates(after=self._told).events)
        self._told = self.game.view.seq
        self._events_told += events
        self._screen.tell(events, self.game.view, at_once=at_once)

    def _decide(self, view: View) -> None:
        self._draw(view)
        line = self._keyboard.ask(
            question(view, self._terminal),
            self._watcher,
            lambda later: (
                self._has_heard() or (later.seq > view.seq and _decision(later) != _decision(view))
            ),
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
        # A code can come late, when a seat opens again.
        if view.code and view.code != self._shared_code:
            self._share_code(view.code)
        self._shared_code = view.code
        if self._drawn != (waiting := waiting_for(view)):
            self._drawn = waiting
            self._screen.note(waiting)
        if self._watcher is None:
            self.game.updates(wait=POLL_SECONDS)
            return
        # Kept until the start, a script's `leave` would give up the game instead of the seat.
        urgent = b"leave" if view.phase == "joining" else b""
        if (line := self._keyboard.wait(self._watcher, lambda v: v.seq > view.seq, urgent)) is None:
            self.game.updates()
        elif line and not self._obey(line):
            self._screen.refuse("It is not your turn yet")

    def _obey(self, line: str) -> bool:
        """Whether the line was a command, as opposed to a move."""
        allow = self.game.view.allow
        match command := line.lower():
            case "help" | "?":
                self._screen.help(allow)
            case "hint" | "h" if not allow.hints:
                self._screen.refuse("Hints are off in this game")
            case "auto" if not allow.auto_count:
                self._screen.refuse("Automatic counting is off in this game")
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
                if self._is_sure(resign_question(self.game.view)):
                    self.game.resign()
            case "leave":
                asked = leave_question(self.game.view, is_host=_is_host(self.game.view))
                if asked is None or self._is_sure(asked):
                    self._give_up_seat()
            case _ if command in QUIT:
                raise Leave
            case _:
                return self._talk(line)
        return True

    def _talk(self, line: str) -> bool:
        """Whether the line was a phrase, or about hearing them."""
        if (command := line.lower()) in ("mute", "unmute"):
            self.game.mute(muted=command == "mute")
            self._screen.note(f"The others are {command}d.")
            return True
        try:
            if (phrase := read_phrase(line)) is None:
                return False
            self.game.say(phrase)
        except ValueError as error:
            self._screen.refuse(str(error))
        except Problem as problem:
            if problem.code not in ("rate_limited", "limit_reached"):
                raise
            self._screen.refuse(problem.detail)
        return True

    def _has_heard(self) -> bool:
        """Whether someone has said something that is still to be shown."""
        return self._watcher is not None and self._watcher.heard > self._told

    def _is_sure(self, asked: str) -> bool:
        """A script is not asked: its next line was written for something else."""
        if not self._keyboard.is_live:
            return True
        view = self.game.view
        answer = self._keyboard.ask(
            f"{asked} [y/N]",
            self._watcher,
            lambda later: later.seq > view.seq and stakes(later) != stakes(view),
        )
        if answer is None:
            self.game.updates()
            return False
        if answer.lower() in QUIT:
            raise Leave
        is_sure = answer.lower() in ("y", "yes")
        if not is_sure:
            self._screen.note("The game goes on.")
        return is_sure

    def _give_up_seat(self) -> None:
        """If that ends the game, its result is still to be shown."""
        if self.game.leave().game.you is None:
            self._tell(at_once=True)
            raise Leave

    def _wants_rematch(self) -> bool:
        if self._watcher:
            self._screen.note("Type gg to say good game.")
        while True:
            watcher = self._watcher if self._watcher and not self._watcher.has_ended else None
            line = self._keyboard.ask("Rematch? [y/N]", watcher, lambda _: self._has_heard())
            if line is None or self._talk(line):
                self.game.updates()
                self._tell(at_once=True)
                continue
            answer = line.lower() or "no"
            if answer == "leave":
                self.game.leave()
            if answer in ("y", "yes", "n", "no", "leave", *QUIT):
                return answer.startswith("y")
            self._screen.refuse("Type y or n")

    def _analysis(self) -> tuple[SeatAnalysis, ...]:
        return self.game.analysis() if self.game.view.deal_number else ()


def _is_host(view: View) -> bool:
    return view.app is None and view.you is not None and view.you.seat == 0


def _has_host_left(view: View) -> bool:
    """A house bot in seat 0 has taken over from the host, and starts no rematch."""
    host = view.seats[0]
    return view.app is None and (host.left or host.bot is not None) and not view.rematch_id


def _has_company(view: View) -> bool:
    return sum(seat.bot is None for seat in view.seats) > 1


def _decision(view: View) -> object:
    """What stays the same for as long as one decision of ours is open."""
    assert view.you is not None
    counting = view.show and (view.show.seat, view.show.source)
    return view.deal_number, view.phase, view.you.actions, view.you.hand, counting
