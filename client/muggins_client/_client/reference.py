"""What needs no game and no account: scoring, advice, the presets, the bots and health."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from .._answers import (
    Advice,
    Bots,
    Choice,
    HandScore,
    HouseBot,
    PlayScore,
    Preset,
    Presets,
    ServiceInfo,
    TranscriptAnalysis,
)
from .._errors import MugginsError
from .._transport import Json
from .connection import Connection, rules_json


class ReferenceRoutes(Connection):
    def score_hand(
        self,
        cards: Iterable[str],
        starter: str | None = None,
        *,
        crib: bool = False,
        rules: str | Json | None = None,
    ) -> HandScore:
        return self._transport.post(
            HandScore,
            "/v1/score/hand",
            cards=_cards_json(cards),
            starter=starter,
            crib=crib,
            rules=rules_json(rules),
        )

    def score_play(self, cards: Iterable[str]) -> PlayScore:
        return self._transport.post(PlayScore, "/v1/score/play", cards=_cards_json(cards))

    def analyse(self, transcript: str) -> TranscriptAnalysis:
        """Luck & Skill for the seats whose cards it has, and notes on the rest."""
        return self._transport.post(TranscriptAnalysis, "/v1/analysis", transcript=transcript)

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
        return self._transport.get(Presets, "/v1/rules").presets

    def bots(self) -> tuple[HouseBot, ...]:
        return self._transport.get(Bots, "/v1/bots").bots

    def service(self) -> ServiceInfo:
        """Whether this client is at home there, and whether it has a database and registration."""
        return self._transport.get(ServiceInfo, "/v1/service")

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
        body = {"hand": _cards_json(hand), "rules": rules_json(rules), **position}
        advice = self._transport.post(Advice, f"/v1/advice/{route}", None, **body)
        return tuple(replace(choice, note=advice.note) for choice in advice.choices)


def _cards_json(cards: Iterable[str]) -> str | list[str]:
    """One string, such as "5-5-J-Q", is left for the service to read."""
    return str(cards) if isinstance(cards, str) else [*cards]
