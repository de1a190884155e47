"""What a seat can ask of a game."""

from dataclasses import dataclass
from typing import TypeAlias

from ._cards import Card, check_cards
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
