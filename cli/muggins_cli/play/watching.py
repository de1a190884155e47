"""Listing the games in play, and following one as a spectator."""

from itertools import islice

from muggins_client import Client, Game, View

from ..terminal import Terminal
from .choosing import choose
from .options import PlayOptions
from .screen import Screen, before_this_deal, scores, summary

_MOST_LISTED = 20


def watch(client: Client, options: PlayOptions, terminal: Terminal) -> None:
    game = client.game(options.watch) if options.watch else _choose(client, options, terminal)
    if game is None:
        return
    screen, events = Screen(terminal, options.pause), game.updates(after=0).events
    terminal.paragraph(summary(game.view), bold=True)
    screen.tell(events[before_this_deal(events) :], game.view, at_once=True)
    if game.view.result is None:
        screen.board(game.view)
        screen.note("You are watching. Ctrl-C stops.")
        for update in game.stream():
            events += update.events
            screen.tell(update.events, update.game)
            if update.game.result:
                break
            if any(event.type == "dealt" for event in update.events):
                screen.board(update.game)
    screen.result(game.view, events, game.analysis() if game.view.deal_number else ())


def _choose(client: Client, options: PlayOptions, terminal: Terminal) -> Game | None:
    asked = {
        "rated": options.rated or None,
        "preset": options.preset,
        "min_rating": options.min_rating,
        "max_rating": options.max_rating,
    }
    if games := [*islice(client.games_in_play(**asked), _MOST_LISTED)]:  # type: ignore[arg-type]
        return choose(games, _describe, terminal)
    terminal.write("There are no such games to watch just now.")
    return None


def _describe(view: View) -> str:
    return f"{scores(view)}. {summary(view)}"
