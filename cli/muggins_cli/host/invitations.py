"""Answering invitations to games and tournaments, and making a challenge."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from muggins_client import Account, Allow, Client, Game, Problem, Tournament
from muggins_service.common.names import name_in_text

from .hosted_bot import SWITCHES
from .log import say, seated
from .options import HostOptions


def answer_game(game: Game, options: HostOptions, in_play: int) -> bool:
    """Whether it was accepted."""
    with _unless_too_late():
        if objection := options.objection_to_game(game.view, in_play):
            others = seated(game.view)
            game.decline(objection)
            say(f"Declined {others}: {objection}.")
        else:
            game.accept(auto=_switches(game.view.allow))
            say(f"Accepted {seated(game.view)}, game {game.id}.")
            return True
    return False


def answer_tournament(tournament: Tournament, options: HostOptions) -> None:
    with _unless_too_late():
        if objection := options.objection_to_tournament(tournament.view):
            tournament.withdraw()
            say(f"Declined the tournament {name_in_text(tournament.view.name)}: {objection}.")
        else:
            tournament.accept(auto=_switches(tournament.view.allow))
            say(f"Entered the tournament {name_in_text(tournament.view.name)}.")


class Challenge:
    """A few games at a time, so that stopping leaves few to pick up."""

    _AT_ONCE = 10

    def __init__(self, client: Client, account: Account, options: HostOptions) -> None:
        self._client, self._options = client, options
        opponent = (options.challenge or "").strip()
        is_house_bot = opponent.lower() in {bot.name for bot in client.bots()}
        own = {"name": account.name, "auto": SWITCHES}
        other = {"bot" if is_house_bot else "invite": opponent}
        self._seats: list[dict[str, Any]] = [own, other]
        self._left = options.games or 1
        self.open_ids: set[str] = set()

    def is_over(self) -> bool:
        return not (self._left or self.open_ids)

    def top_up(self) -> Iterator[Game]:
        options = self._options
        while self._left and len(self.open_ids) < min(self._AT_ONCE, options.max_games):
            rules, rated = next(iter(options.presets), None), options.rated is not False
            game = self._client.create_game(self._seats, rules=rules, rated=rated)
            self._left -= 1
            self.open_ids.add(game.id)
            yield game


def _switches(allow: Allow) -> dict[str, bool]:
    return SWITCHES | {"count": allow.auto_count}


@contextmanager
def _unless_too_late() -> Iterator[None]:
    """It may have been called off, or answered already."""
    try:
        yield
    except Problem as problem:
        if problem.status not in (403, 404, 409):
            raise
