"""A tournament as it is read from the database."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from muggins_engine import Auto, Rules

from ..common.names import name_in_text
from ..common.times import SECOND
from ..games.options import Options
from ..games.table import App, Seat
from ..people.person import Person
from ..settings import Settings
from .rules.progress import Draw, Playoff

ROUND_ROBIN, KNOCKOUT = FORMATS = "round_robin", "knockout"
TIEBREAK = "tiebreak"
ENTERING, PLAYING, FINISHED = STATUSES = "entering", "playing", "finished"
ONLINE, BOARDS = PLAYS = "online", "boards"
INVITED, PENDING, ENTERED, WITHDRAWN = ENTRANT_STATUSES = (
    "invited",
    "pending",
    "entered",
    "withdrawn",
)
MAX_ENTRANTS, MAX_PAIRINGS = 256, 5000
# Longer than a game's, since it is open for days.
CODE_LENGTH = 6


class Sitter(Struct, frozen=True, omit_defaults=True):
    """One person or bot of an entrant. It is stored as one value, but for the name."""

    # As it will be in each of their games.
    seat: Seat
    auto: Auto
    # Whether someone else gave their name, and they can take the place with the code.
    is_held: bool = False
    # On boards: that of the token which they got by doing so.
    claim_digest: bytes | None = None


class Entrant(Struct, frozen=True):
    """One side of the games: a player, or a pair."""

    sitters: tuple[Sitter, ...]
    is_withdrawn: bool = False
    # Whether a game that was in play at the withdrawal goes on, instead of being resigned.
    plays_out: bool = False
    # Whether they would be in, if the organiser approved.
    is_pending: bool = False
    is_removed: bool = False
    # Of the address that entered them, unless that was the organiser's.
    address_mark: int | None = None
    is_in_draw: bool = False

    @property
    def seats(self) -> tuple[Seat, ...]:
        return tuple(sitter.seat for sitter in self.sitters)

    @property
    def name(self) -> str:
        names = [seat.name or "" for seat in self.seats]
        return " & ".join(map(name_in_text, names)) if len(names) > 1 else names[0]

    @property
    def status(self) -> str:
        if self.is_withdrawn or self.is_pending:
            return WITHDRAWN if self.is_withdrawn else PENDING
        return INVITED if any(seat.is_invited for seat in self.seats) else ENTERED

    def with_sitter(self, position: int, sitter: Sitter) -> "Entrant":
        sitters = (*self.sitters[:position], sitter, *self.sitters[position + 1 :])
        return replace(self, sitters=sitters)


def at_one_table(sides: Iterable[Entrant]) -> list[Sitter]:
    """By seat, so that partners sit opposite each other."""
    return [each for row in zip(*(side.sitters for side in sides), strict=True) for each in row]


class Terms(Struct, frozen=True, omit_defaults=True):
    """What never changes. It is stored as one value, so a new field needs a default."""

    format: str
    rules: Rules
    options: Options
    best_of: int = 1
    playoff: Playoff | None = None
    play: str = ONLINE
    partners: bool = False

    @property
    def is_on_boards(self) -> bool:
        return self.play == BOARDS


class Tournament(Struct, frozen=True):
    id: str
    name: str
    terms: Terms
    token_digest: bytes
    created_at: int
    lapses_at: int
    # Of the request that created it.
    fingerprint: bytes
    # The account that created it, if one did, with its name and its key's `token_epoch`.
    organiser_id: str | None
    organiser_name: str | None
    token_epoch: int
    app: App | None
    # In a round robin, unless everyone meets once.
    games: int | None
    entrants: tuple[Entrant, ...] = ()
    # It leads to the tournament, for those who would enter and for a television.
    code: str | None = None
    is_open: bool = False
    needs_approval: bool = False
    starts_at: int | None = None
    status: str = ENTERING
    winner: int | None = None
    finished_at: int | None = None
    version: int = 0
    # The id of the game that each entrant has to play now.
    games_in_play: dict[int, str] = {}
    # The accounts that run its club, and so run it too; and whether that club is home's.
    runners: frozenset[str] = frozenset()
    is_homes: bool = False
    # Whether the account that created it no longer runs its club.
    has_lost_club: bool = False
    # Read only when it is asked for, since it may be long.
    draw: Draw | None = None

    @property
    def withdrawn(self) -> set[int]:
        return {number for number, each in enumerate(self.entrants) if each.is_withdrawn}

    @property
    def app_id(self) -> str | None:
        return self.app.id if self.app else None

    @property
    def takes_entries(self) -> bool:
        is_late = self.status == PLAYING and self.terms.format == ROUND_ROBIN
        return self.status == ENTERING or is_late

    @property
    def games_each(self) -> int | None:
        """In a round robin. It may not be known until the start."""
        drawn = sum(each.is_in_draw for each in self.entrants)
        return self.games or (drawn - 1 if drawn and self.terms.format == ROUND_ROBIN else None)

    def expires_at(self, settings: Settings) -> int | None:
        if self.finished_at:
            return self.finished_at + settings.keep_history_seconds * SECOND
        return self.lapses_at if self.status == ENTERING else None

    def person_in(self, seat: Seat) -> Person | None:
        return seat.person(self.app, self.terms.options.club_key)

    def with_entrant(self, number: int, entrant: Entrant) -> "Tournament":
        """One past the last is added."""
        entrants = (*self.entrants[:number], entrant, *self.entrants[number + 1 :])
        return replace(self, entrants=entrants)
