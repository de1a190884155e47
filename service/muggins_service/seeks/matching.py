"""Who suits whom, and from when."""

from collections.abc import Iterable
from typing import NamedTuple

from muggins_engine import Auto, Rules

from ..common.codec import encode
from ..common.ids import digest
from ..games.options import Options

# How far from their own rating a seeker looks at first, and how long each point more takes.
FIRST_REACH, MILLISECONDS_A_POINT = 100, 100


class Terms(NamedTuple):
    """What both must have asked for."""

    rules: Rules
    options: Options

    @property
    def pool(self) -> str:
        return digest(encode(self).hex())[:12].hex()


class Seeker(NamedTuple):
    account_id: str
    since: int
    rating: int
    # The opponent's rating must be within these.
    lowest: int
    highest: int
    is_bot: bool
    meets_bots: bool
    is_public: bool
    auto: Auto

    def accepts_from(self, other: "Seeker") -> int | None:
        """When its range will have widened enough. None if it never will."""
        if not self.lowest <= other.rating <= self.highest or other.is_bot > self.meets_bots:
            return None
        centre = min(max(self.rating, self.lowest), self.highest)
        return self.since + max(abs(other.rating - centre) - FIRST_REACH, 0) * MILLISECONDS_A_POINT


class Pairing(NamedTuple):
    game_id: str
    terms: Terms
    # By seat.
    seekers: tuple[Seeker, Seeker]


def suitable(own: Seeker, pool: Iterable[Seeker], moment: int) -> tuple[list[Seeker], int | None]:
    """Those who suit now, the nearest in rating first; and when the next one will."""
    found, later = [], []
    for other in pool:
        if other.account_id == own.account_id or (theirs := other.accepts_from(own)) is None:
            continue
        if (mine := own.accepts_from(other)) is not None:
            # Workers' clocks differ a little, so someone may seem to have come in the future.
            due = max(mine, theirs)
            if due <= max(moment, own.since, other.since):
                found.append(other)
            else:
                later.append(due)
    found.sort(key=lambda other: (abs(other.rating - own.rating), other.since))
    return found, min(later, default=None)
