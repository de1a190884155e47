"""What a seat can ask of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from ._cards import RANK, Card, check_cards, parse_card
from ._rules import Auto
from ._scoring import HAND_KINDS
from ._shuffle import check_utf8


@dataclass(frozen=True, slots=True)
class Cut:
    """Cut for deal or for the starter. Only a seat's first cut for deal may carry `entropy`."""

    position: int = 0
    entropy: str | None = None

    def __post_init__(self) -> None:
        if self.entropy is not None:
            check_utf8("entropy", self.entropy)


@dataclass(frozen=True, slots=True)
class Discard:
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        check_cards(self.cards)


@dataclass(frozen=True, slots=True)
class Play:
    card: Card

    def __post_init__(self) -> None:
        if self.card not in RANK:
            check_cards((self.card,))


@dataclass(frozen=True, slots=True)
class Go:
    """Say that no card fits."""


@dataclass(frozen=True, slots=True)
class Group:
    cards: tuple[Card, ...]
    kind: str | None = None

    def __post_init__(self) -> None:
        check_cards(self.cards)
        if not self.cards:
            raise ValueError("a group needs at least one card")
        if self.kind is not None and self.kind not in HAND_KINDS:
            raise ValueError(f"kind must be one of {', '.join(HAND_KINDS)}, not {self.kind!r}")


@dataclass(frozen=True, slots=True)
class Claim(Group):
    """Claim a group in one's own hand or crib; with `kind`, for that kind alone."""


@dataclass(frozen=True, slots=True)
class Muggins(Group):
    """Call a group that the counter missed."""


@dataclass(frozen=True, slots=True)
class Done:
    """End a count or a muggins turn, and peg what was found."""


@dataclass(frozen=True, slots=True)
class ClaimAll:
    """End a count or a muggins turn as an automatic one does: with all that is left."""


@dataclass(frozen=True, slots=True)
class Resign:
    """Give up. Before the first deal this abandons the game."""


@dataclass(frozen=True, slots=True)
class SetAuto:
    auto: Auto


@dataclass(frozen=True, slots=True)
class Join:
    """Take an open seat."""

    auto: Auto


Action: TypeAlias = (
    Cut | Discard | Play | Go | Claim | Muggins | Done | ClaimAll | Resign | SetAuto | Join
)


class NamedMove(Protocol):
    """Such as the client's `Move`."""

    @property
    def action(self) -> str: ...


def action_of(move: object) -> Action:
    """The action for a move of the API: its JSON, or an object with those fields."""

    def field(name: str) -> Any:
        return move.get(name) if isinstance(move, Mapping) else getattr(move, name, None)

    cards = tuple(map(parse_card, field("cards") or ()))
    match field("action"):
        case "cut":
            return Cut(field("position") or 0, field("entropy"))
        case "discard":
            return Discard(cards)
        case "play":
            return Play(parse_card(field("card") or ""))
        case "go":
            return Go()
        case "claim":
            return Claim(cards, field("kind"))
        case "muggins":
            return Muggins(cards, field("kind"))
        case "done":
            return ClaimAll() if field("claim_all") else Done()
        case "resign":
            return Resign()
    raise TypeError(f"{move!r:.200} is not an action, or a move as the API takes it")
