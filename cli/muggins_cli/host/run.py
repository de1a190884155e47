"""The hosted bot's loop. It keeps nothing that it can't get from the service again."""

import signal
import time
from collections import OrderedDict
from contextlib import closing, suppress
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import click

from muggins_client import Client, Game, Move, Problem, Tournament

from ..connecting import connect
from ..contenders import BadBot
from ..statuses import BOT_FAILED, INTERRUPTED
from ..terminal import printable
from .account import sign_in
from .hosted_bot import HostedBot
from .invitations import Challenge, answer_game, answer_tournament
from .log import ending, rating_in_words, say, seated
from .options import HostOptions
from .seeking import Paired, Seek

# How often all that awaits the bot is read afresh, in case a failover has undone a move.
_SWEEP_SECONDS = 30
# Moves that are ready are sent after this long, so that a slow bot keeps no game waiting for all.
_THINKING_SECONDS = 0.2
_REMEMBERED = 10_000
# Past any `seq`, since seats that leave a finished game give it more events.
_OVER = 2**53
# A game that has been quiet for longer takes no place, or deserted ones would shut everyone out.
_ACTIVE_SECONDS = 600
# The game has moved on or gone since the view was sent.
_OVERTAKEN = (
    "stale_move",
    "not_your_turn",
    "game_finished",
    "game_not_found",
    "seq_ahead",
    "wrong_phase",
)


def run_host(options: HostOptions) -> int:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        bot = HostedBot(options.bot, options.move_timeout)
    except BadBot as error:
        raise click.UsageError(printable(str(error))) from None
    try:
        with closing(bot), connect(options.url) as client:
            _Host(client, bot, options).run()
    except KeyboardInterrupt:
        click.echo("Stopped. Run it again to pick up its games.", err=True)
        return INTERRUPTED
    except BadBot as error:
        click.echo(printable(f"The bot can no longer be started: {error}"), err=True)
        return BOT_FAILED
    return 0


def _urgency(game: Game) -> float:
    """Games with a clock come first. The others keep the order in which they came."""
    return game.view.deadline.timestamp() if game.view.deadline else inf


class _Host:
    def __init__(self, client: Client, bot: HostedBot, options: HostOptions) -> None:
        self._client, self._bot, self._options = client, bot, options
        self._account = sign_in(client, options)
        client._transport.patience = inf
        self._challenge = Challenge(client, self._account, options) if options.challenge else None
        self._news: SimpleQueue[Game | Tournament | Paired | Exception] = SimpleQueue()
        self._seek = Seek(client, options, self._news.put)
        self._sweep_at = time.monotonic() + _SWEEP_SECONDS
        # By id, when each game last had a move.
        self._active: dict[str, float] = {}
        self._due: dict[str, Game] = {}
        # The latest `seq` of each game, since a view comes both by the stream and as an answer.
        self._seen: OrderedDict[str, int] = OrderedDict()

    def run(self) -> None:
        Thread(target=self._listen, daemon=True).start()
        say(f"{self._account.name} is online at {self._options.url}.")
        if self._options.seek:
            say("Seeking an opponent.")
        try:
            self._find_games()
            while not (self._challenge and self._challenge.is_over()):
                self._take_news()
                if time.monotonic() >= self._sweep_at:
                    self._sweep()
                self._move()
                self._find_games()
        finally:
            if self._seek.is_open:
                self._seek.cancel()
        preset = next(iter(self._options.presets), "standard")
        deal = next(each.deal for each in self._client.presets() if each.preset == preset)
        if self._options.rated is not False and (rating := self._client.me(deal=deal).rating):
            say(f"Its rating is {rating_in_words(rating)}.")

    @property
    def _places_taken(self) -> int:
        """A seek keeps one, since it may become a game at any moment."""
        return len(self._active) + self._seek.is_open

    def _find_games(self) -> None:
        for game in self._challenge.top_up() if self._challenge else ():
            self._note(game)
        has_room = self._places_taken < self._options.max_games
        if self._options.seek and has_room and not self._seek.is_open:
            self._seek.open()

    def _listen(self) -> None:
        try:
            for news in self._client.stream_everything():
                self._news.put(news)
        except Exception as error:
            self._news.put(error)

    def _take_news(self) -> None:
        with suppress(Empty):
            until_sweep = max(self._sweep_at - time.monotonic(), 0)
            news = self._news.get(block=not self._due, timeout=until_sweep)
            while not isinstance(news, Exception):
                if isinstance(news, Game):
                    self._note(news)
                elif isinstance(news, Paired):
                    self._sit_down(news.game)
                elif not self._challenge:
                    answer_tournament(news, self._options)
                news = self._news.get_nowait()
            raise news

    def _sit_down(self, game: Game) -> None:
        self._seek.is_open = False
        say(f"Paired with {seated(game.view)}, game {game.id}.")
        # The stream may have brought the game, and its end, already.
        if self._seen.get(game.id) != _OVER:
            self._active[game.id] = time.monotonic()
            self._note(game)

    def _sweep(self) -> None:
        self._sweep_at = time.monotonic() + _SWEEP_SECONDS
        since = time.monotonic() - _ACTIVE_SECONDS
        self._active = {game_id: at for game_id, at in self._active.items() if at > since}
        for game in [*self._client.my_games(waiting=True)]:
            self._seen.pop(game.id, None)
            self._note(game)
        # A challenge may have been declined before the stream first opened.
        for game_id in [*self._challenge.open_ids] if self._challenge else ():
            try:
                self._note(self._client.my_game(game_id))
            except Problem as problem:
                if problem.code != "game_not_found":
                    raise
                self._forget(game_id)

    def _note(self, game: Game) -> None:
        view = game.view
        if view.seq <= self._seen.get(game.id, -1):
            return
        self._seen[game.id] = view.seq
        self._seen.move_to_end(game.id)
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        if view.you is None:
            # The host has taken its seat away, so its key only watches.
            self._forget(game.id)
        elif view.result:
            self._seen[game.id] = _OVER
            say(ending(view))
            self._forget(game.id)
        elif view.you.actions:
            self._due[game.id] = game
        else:
            self._due.pop(game.id, None)

    def _forget(self, game_id: str) -> None:
        self._due.pop(game_id, None)
        self._active.pop(game_id, None)
        if self._challenge:
            self._challenge.open_ids.discard(game_id)

    def _move(self) -> None:
        moves: list[tuple[Game, Move | dict[str, Any]]] = []
        started = time.monotonic()
        while self._due and time.monotonic() - started < _THINKING_SECONDS:
            game = self._due.pop(min(self._due.values(), key=_urgency).id)
            if "accept" in game.you.actions:
                # A challenge ends soon, so it leaves invitations for a run that will stay.
                if not self._challenge and answer_game(game, self._options, self._places_taken):
                    self._active[game.id] = time.monotonic()
                continue
            self._active[game.id] = time.monotonic()
            try:
                moves.append((game, self._bot.move_in(game.view)))
            except BadBot as error:
                self._give_up(game, str(error))
                self._bot.recover()
        results = self._client.batch(moves, omit="events")
        for (game, _), result in zip(moves, results, strict=True):
            if not isinstance(result, Problem):
                self._note(game)
            elif result.code in _OVERTAKEN:
                continue
            elif result.status in (409, 422):
                self._give_up(game, f"its move was refused: {result}")
            else:
                say(f"A move in game {game.id} was not taken, and will be made again: {result}")

    def _give_up(self, game: Game, why: str) -> None:
        say(f"The bot failed in game {game.id}, which is resigned: {why}")
        with suppress(Problem):
            game.resign()
            self._note(game)
