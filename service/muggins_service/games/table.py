"""A table is a hosted game: the engine's position, who sits at it, and its options.

These are stored as they stand. A new field needs a default; see docs/upgrades.md.
"""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from muggins_engine import SEAT_CHANGES, Event, Game, Phase

from ..common.names import ERASED_NAME
from ..common.times import SECOND, now
from ..people.person import HOME, NOBODY, Person
from ..people.rating import Rating
from .options import Options

# The words that the engine uses for these.
WINS = ("win", "lurch", "skunk", "double_skunk")
REASONS = ("target", "resigned", "timeout", "abandoned")
EVENT_TYPES = (
    *("joined", "cut_for_deal", "dealt", "discarded", "starter", "played", "go", "reset"),
    *("shown", "claimed", "scored", "passed", "missed", "timed_out", "finished", "rematch"),
    *SEAT_CHANGES,
    "said",
)
# Stands where a seat's number would, for the game's app when it acts as no seat.
APP = -1
MAX_FORMER_PLAYERS = 100


class Seat(Struct, frozen=True, omit_defaults=True):
    """A person, a house bot, or (with no name) an open seat."""

    name: str | None = None
    bot: str | None = None
    token_digest: bytes | None = None
    player_id: str | None = None
    # By the person's own request: a game that someone never really played stays off their record.
    has_discarded: bool = False
    # A rematch seats people unasked. This is set when one does anything but resign.
    has_accepted: bool = False
    # How often its switches have been set.
    changes: int = 0
    # That of the key which obtained the token, if one did.
    token_epoch: int = 0
    is_apps_guest: bool = False
    is_bot_account: bool = False
    is_invited: bool = False
    # Only once the game is over. Until then, whoever leaves becomes a Former.
    has_left: bool = False
    is_erased: bool = False
    offers_rematch: bool = False
    # A guest whom a rematch seated without their asking.
    is_unasked: bool = False
    # With `away_seconds`: when they last moved, or said that they were here.
    heard_at: int = 0
    # In a rated game: as it was at the start.
    rating: Rating | None = None
    is_visitor: bool = False
    # For a guest who is neither the app's nor the club's: an account's id, HOME or NOBODY.
    owner: str | None = None
    ref: str | None = None
    # The account whose key named this guest, unless it is the game's app.
    named_by: str | None = None
    # How many phrases it has said, and the seats whose phrases it doesn't hear.
    phrases: int = 0
    mutes: tuple[int, ...] = ()

    @property
    def is_registered(self) -> bool:
        return self.player_id is not None and not self.is_visitor

    def erased(self) -> "Seat":
        # Whether a game of the first release counted is known only from its discards.
        return Seat(ERASED_NAME, has_discarded=self.has_discarded, has_left=True, is_erased=True)

    def person(self, app: "App | None", club: str | None) -> Person | None:
        """None for an open seat, a house bot, or someone who has been erased."""
        if self.name is None or self.bot or self.is_erased:
            return None
        if self.owner == NOBODY:
            # Strangers of one name are different people, and each keeps one token.
            return Person(self.name, owner_id=NOBODY, ref=(self.token_digest or b"").hex())
        if self.owner:
            owner_id = None if self.owner == HOME else self.owner
            return Person(self.name, owner_id=owner_id, ref=self.ref)
        app_id = app.id if app and self.is_apps_guest else None
        return Person(self.name, self.player_id, app_id, club, ref=self.ref)


class Former(Struct, frozen=True, omit_defaults=True):
    """Someone who had a seat, or an invitation to it, up to the event `until`."""

    number: int
    until: int
    seat: Seat
    # Why they declined.
    reason: str | None = None
    # Whether they left their cards to a house bot, once the game counted for them.
    answers_for_bot: bool = False
    # The type of the event by which they lost the seat, if that was in play.
    in_play: str | None = None


class App(Struct, frozen=True):
    id: str
    name: str


# In a game that outlasts its app. No key is this one's, so the game has no host.
ERASED_APP = App("", ERASED_NAME)


class Deadline(Struct, frozen=True, omit_defaults=True):
    due: int
    # Outages before this moment have been allowed for.
    counted_from: int
    is_reminded: bool = False


class Table(Struct, frozen=True, omit_defaults=True):
    id: str
    game: Game
    seats: tuple[Seat, ...]
    options: Options
    # The shuffle's seed, from which the bots' random choices also come, so that a game repeats.
    seed: str
    created_at: int
    # Counts commits. It also moves for changes that have no event, and is 0 before the first.
    revision: int = 0
    expires_at: int = 0
    practice: bool = False
    commitment: str | None = None
    # Kept until the start, even while every seat is taken or invited, since one may open again.
    code: str | None = None
    deadline: Deadline | None = None
    finished_at: int | None = None
    # Games won by each side before this one: by their worth, and counted once each.
    earlier_series: tuple[int, ...] = ()
    earlier_wins: tuple[int, ...] = ()
    # While the seats fill: series, of which one goes on if its people sit down.
    carried_series: tuple[dict[str, tuple[int, int]], ...] | None = None
    # Settled at the end.
    is_outside_series: bool = False
    previous_id: str | None = None
    # Set before the next game is stored, so that nobody can leave while it is being seated.
    is_rematching: bool = False
    rematch_id: str | None = None
    # Empty unless a `setup` chose them.
    starting_scores: tuple[int, ...] = ()
    first_dealer: int | None = None
    app: App | None = None
    former: tuple[Former, ...] = ()
    # How often its tag or metadata has been changed.
    tag_changes: int = 0
    # Whether it has a result. It is settled at the end, so that an erasure can't change it.
    # None for a game that the first release finished.
    is_counted: bool | None = None
    tournament_id: str | None = None
    # With `away_seconds`: when the present decision opened.
    waiting_since: int = 0
    # Whether it ended because someone withdrew from its tournament.
    is_withdrawal: bool = False
    # The seats that were waiting when someone else began the game, and have done nothing since.
    unseen_by: tuple[int, ...] = ()
    # By receiver, the `seq` of the last message that a webhook was sent.
    told: dict[int, int] = {}

    @property
    def series(self) -> tuple[int, ...]:
        result = self.game.result
        return self._with_win(self.earlier_series, result.games_won if result else 0)

    @property
    def series_wins(self) -> tuple[int, ...]:
        # The first release kept only the worth of the earlier games.
        return self._with_win(self.earlier_wins or self.earlier_series, 1)

    def _with_win(self, earlier: tuple[int, ...], worth: int) -> tuple[int, ...]:
        series, result = earlier or (0,) * len(self.game.scores), self.game.result
        if result is None or self.is_outside_series:
            return series
        return tuple(won + worth * (side == result.winner) for side, won in enumerate(series))

    @property
    def recorded(self) -> bool:
        return self.options.recorded and not self.practice

    @property
    def is_joining(self) -> bool:
        return self.game.phase is Phase.JOINING

    @property
    def join_by(self) -> int | None:
        """When a game that is still joining is abandoned, if it has such a limit."""
        seconds = self.options.join_seconds
        return self.created_at + seconds * SECOND if seconds and self.is_joining else None

    @property
    def open_seats(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.name is None]

    @property
    def open_code(self) -> str | None:
        """The code, while there is a seat to take with it."""
        has_room = self.code and self.open_seats and len(self.former) < MAX_FORMER_PLAYERS
        return self.code if has_room else None

    @property
    def is_being_rematched(self) -> bool:
        return self.is_rematching and self.rematch_id is None

    @property
    def is_rematch(self) -> bool:
        return bool(self.earlier_series)

    @property
    def all_seats(self) -> tuple[Seat, ...]:
        """Everyone who has or had a seat."""
        return (*self.seats, *(each.seat for each in self.former)) if self.former else self.seats

    @property
    def host_position(self) -> int | None:
        """Whose the tag, metadata and webhook are: APP, or an index into `all_seats`."""
        if self.app or self.tournament_id:
            return APP if self.app else None
        # A house bot may have taken over from the host.
        gone = (index for index, each in enumerate(self.former) if each.number == 0)
        return next((len(self.seats) + index for index in gone), 0)

    @property
    def app_id(self) -> str | None:
        return (self.app.id or None) if self.app else None

    @property
    def has_outsider(self) -> bool:
        """Whether someone sits here who is neither a house bot nor a guest of the game's app."""
        return any(self.person_in(seat) and not seat.is_apps_guest for seat in self.seats)

    @property
    def account_ids(self) -> list[str]:
        """Of its app, and of every registered player who has or had a seat."""
        ids = [self.app_id] if self.app_id else []
        for seat in self.all_seats:
            if seat.player_id and seat.player_id not in ids:
                ids.append(seat.player_id)
        return ids

    def person_in(self, seat: Seat) -> Person | None:
        return seat.person(self.app, self.options.club_key)

    def away_seats(self) -> tuple[int, ...]:
        """Those that the game has waited on for `away_seconds`, with no sign of life."""
        if not (seconds := self.options.away_seconds):
            return ()
        since = now() - seconds * SECOND
        waiting_on = self.game.waiting_on if self.waiting_since <= since else ()
        return tuple(number for number in waiting_on if self.seats[number].heard_at <= since)

    def replaced_in(self, number: int) -> Former | None:
        """The person whose cards the house bot in this seat has taken over, if there is one."""
        if not (self.former and self.seats[number].bot):
            return None
        last = next((each for each in reversed(self.former) if each.number == number), None)
        return last if last and (last.in_play or last.answers_for_bot) else None

    def names_at(self, seq: int) -> list[str | None]:
        """Who each seat's event of this number would be about."""
        names = [seat.name for seat in self.seats]
        for each in reversed(self.former):
            if seq <= each.until:
                names[each.number] = each.seat.name
        return names

    def still_seated(self, number: int | None, since: int) -> int | None:
        """The seat, unless whoever had it at the event `since` has lost it."""
        has_gone = any(each.number == number and each.until > since for each in self.former)
        return None if has_gone else number

    def taking_part(self, seat: Seat) -> Seat:
        """The seat, once its player has shown that they are here and want this game."""
        seat = replace(seat, has_accepted=True) if self.is_rematch else seat
        return replace(seat, heard_at=now()) if self.options.away_seconds else seat

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))


class Logged(NamedTuple):
    """An event, and when it was committed."""

    at: int
    event: Event


class Receipt(NamedTuple):
    """Kept for a request with an `Idempotency-Key`: it made the events past `after`, to `last`."""

    seat: int
    fingerprint: bytes
    after: int
    last: int


class Update(NamedTuple):
    """A game and some of its events, to be shown to a seat, to its APP or to a spectator (None)."""

    table: Table
    viewer: int | None
    events: list[Logged]
