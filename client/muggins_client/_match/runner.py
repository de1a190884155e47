"""Playing many games at once. Bots think in this thread while other threads wait on the service."""

import random
import traceback
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from dataclasses import dataclass
from itertools import islice
from queue import SimpleQueue
from threading import Thread
from typing import Any

import msgspec

from .._answers.games import View
from .._client import Client
from .._errors import Problem
from .._game import Game
from .._moves import as_player, fields_of
from .contenders import BadBot, Contender, TimeIsUp, time_limits, within
from .games import MatchGame, Outcome, Terms

# Enough requests in flight to keep a few workers busy while the bots think.
_LANES = 4
_LANE_SIZE = 100
# New games are opened a few at a time, so that the first results come early and steadily.
_OPENED_A_TURN = 10
# The service has lost moves, or someone else has made one.
_NOT_THE_BOTS_FAULT = ("seq_ahead", "stale_move", "game_finished", "idempotency_key_reused")


@dataclass
class BotFailure(Exception):
    contender: Contender
    game: MatchGame
    view: View
    what: str


@dataclass
class _Turn:
    """A seat's part in a batch: its move, or None to catch up with the other seat's."""

    game: MatchGame
    seat: Game
    contender: Contender
    move: dict[str, Any] | None


def play_match(client: Client, terms: Terms, numbers: range) -> Generator[Outcome, None, None]:
    """The outcomes in order, so that a match which is stopped early is a fair sample."""
    unopened, due = iter(numbers), numbers.start
    finished: dict[int, Outcome] = {}
    returned: SimpleQueue[Future[list[MatchGame]]] = SimpleQueue()

    def send(games: list[MatchGame]) -> bool:
        fresh = list(islice(unopened, min(_LANE_SIZE - len(games), _OPENED_A_TURN)))
        turns = [turn for game in games for turn in _turns_in(game, terms)]
        if turns or fresh:
            _in_background(lambda: _exchange(client, terms, games, turns, fresh), returned)
        return bool(turns or fresh)

    with time_limits():
        in_flight = sum(send([]) for _ in range(_LANES))
        while in_flight:
            games = returned.get().result()
            finished |= {each.number: each.outcome() for each in games if each.host.view.result}
            in_flight += send([each for each in games if not each.host.view.result]) - 1
            while due in finished:
                yield finished.pop(due)
                due += 1


def _turns_in(game: MatchGame, terms: Terms) -> Iterator[_Turn]:
    """One seat moves, and any other local seat then catches up."""
    mover, contender = next(seat for seat in game.seats if seat[0].you.actions)
    yield _Turn(game, mover, contender, _ask(contender, mover.view, game, terms.move_timeout))
    for seat, other in game.seats:
        if seat is not mover:
            yield _Turn(game, seat, other, None)


def _ask(contender: Contender, view: View, game: MatchGame, seconds: float) -> dict[str, Any]:
    assert contender.choose is not None
    position = as_player(view)
    # Games take their turns in no fixed order, so a bot's own seeding could not make them repeat.
    random.seed(f"{game.seed}:{game.first_dealer}:{position.you.seat}:{view.seq}")
    try:
        answer = within(seconds, contender.choose, position)
    except TimeIsUp:
        what = f"it gave no move in {seconds:g} s"
    except BadBot as error:
        what = str(error)
    except (Exception, SystemExit) as error:
        # Without the runner's own two frames.
        frames = traceback.format_list(traceback.extract_tb(error.__traceback__)[2:])
        what = "it crashed:\n" + "".join(frames + traceback.format_exception_only(error)).rstrip()
    else:
        try:
            move = fields_of(answer)
        except ValueError as error:
            what = str(error)
        else:
            # The service would take a resignation, which would spoil margins and lurches.
            if move["action"] in position.you.actions:
                return move
            what = f"its move {_as_json(move)} is not a {' or '.join(position.you.actions)}"
    raise BotFailure(contender, game, view, what)


def _as_json(move: object) -> str:
    return msgspec.json.encode(move).decode()


def _exchange(
    client: Client, terms: Terms, games: list[MatchGame], turns: list[_Turn], fresh: list[int]
) -> list[MatchGame]:
    asked_at = [turn.seat.view for turn in turns]
    results = client.batch([(turn.seat, turn.move) for turn in turns])
    for turn, view, result in zip(turns, asked_at, results, strict=True):
        if isinstance(result, Problem):
            if turn.move and result.status in (409, 422) and result.code not in _NOT_THE_BOTS_FAULT:
                what = f"its move {_as_json(turn.move)} was refused: {result}"
                raise BotFailure(turn.contender, turn.game, view, what)
            raise result
        if turn.seat is turn.game.host:
            turn.game.note(result)
    return games + [MatchGame(client, terms, number) for number in fresh]


def _in_background(
    work: Callable[[], list[MatchGame]], returned: "SimpleQueue[Future[list[MatchGame]]]"
) -> None:
    """Not on an executor, whose threads would hold up the exit after Ctrl-C while they retry."""

    def run() -> None:
        future: Future[list[MatchGame]] = Future()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        returned.put(future)

    Thread(target=run, daemon=True).start()
