"""What a hosted bot was asked to be, and so which invitations it takes."""

from typing import NamedTuple

from muggins_client import TournamentView, View
from muggins_service.common.names import fold_name


class HostOptions(NamedTuple):
    bot: str
    url: str
    name: str | None
    key: str | None
    presets: tuple[str, ...]
    rated: bool | None
    hosts: tuple[str, ...]
    players: int
    min_seconds: int
    max_games: int
    tournaments: bool
    move_timeout: float
    challenge: str | None
    games: int | None
    seek: bool
    bots: bool | None

    def objection_to_game(self, game: View, in_play: int) -> str | None:
        """The reason that its host is given for a refusal."""
        if objection := self._objection_to_host(game.app or game.seats[0].name):
            return objection
        if len(game.seats) > self.players:
            return f"I play at tables of at most {self.players}"
        if in_play >= self.max_games:
            return "I have too many games just now"
        return self._objection_to_terms(game)

    def objection_to_tournament(self, tournament: TournamentView) -> str | None:
        if not self.tournaments:
            return "I enter no tournaments"
        return self._objection_to_host(tournament.organiser) or self._objection_to_terms(tournament)

    def _objection_to_host(self, name: str | None) -> str | None:
        if self.hosts and fold_name(name or "") not in map(fold_name, self.hosts):
            return "I play only with people I know"
        return None

    def _objection_to_terms(self, terms: View | TournamentView) -> str | None:
        if self.presets and terms.rules.preset not in self.presets:
            return f"I play only the {' and '.join(self.presets)} rules"
        if self.rated not in (None, terms.rated):
            return f"I play only {'rated' if self.rated else 'casual'} games"
        if terms.clock and terms.clock.seconds < self.min_seconds:
            return f"I need {self.min_seconds} seconds for a move"
        return None
