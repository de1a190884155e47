"""Every table, for SQLite and PostgreSQL alike. A change here needs a migration.

Times are milliseconds since 1970. A column called `packed` holds a value of `common/codec.py`.
A person's name is only in `people`, `likenesses`, `accounts` and `blocks`. All else holds their
id, and the foreign keys say what becomes of it when that person is erased.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    text,
)

metadata = MetaData(
    naming_convention={
        "pk": "%(table_name)s_pk",
        "ix": "%(table_name)s_by_%(column_0_name)s",
        "uq": "%(table_name)s_unique_%(column_0_name)s",
        "fk": "%(table_name)s_%(column_0_name)s_fk",
    }
)

# The id of the one person who stands for everyone who has been erased.
ERASED = 0

# What is added up for standings. People are ranked by the first four, each the higher the better.
TOTALS = (
    *("game_points", "wins", "spread", "plus_points", "games", "skunks", "skunked"),
    *("hand_points", "hands", "crib_points", "cribs", "pegging_points", "deals"),
)
# What is added up for a record, which has only two-seat games.
RECORD = ("record_wins", "record_losses", "games_won", "games_lost")

# Sorted by code point, as SQLite and Python sort, whatever the database's locale.
_Text = Text().with_variant(Text(collation="C"), "postgresql")
# SQLite numbers rows by itself only in a column of this very type.
_Id = BigInteger().with_variant(Integer(), "sqlite")


def _column(name: str, kind: Any, *more: Any, null: bool = False, **options: Any) -> Column[Any]:
    return Column(name, kind, *more, nullable=null, **options)


def _part_of(table: str, name: str, kind: Any = _Id, **options: Any) -> Column[Any]:
    """The row is deleted with the one that it points to."""
    return _column(name, kind, ForeignKey(f"{table}.id", ondelete="CASCADE"), **options)


def _outlasts(table: str, name: str, kind: Any = _Id, **options: Any) -> Column[Any]:
    return _column(name, kind, ForeignKey(f"{table}.id", ondelete="SET NULL"), null=True, **options)


def _person_or_erased(name: str, **options: Any) -> Column[Any]:
    person = ForeignKey("people.id", ondelete="SET DEFAULT")
    return _column(name, _Id, person, server_default=text(str(ERASED)), index=True, **options)


def _sums(*names: str) -> list[Column[Any]]:
    return [_column(name, BigInteger) for name in names]


def _where_set(table: str, first: str, *rest: str) -> Index:
    """An index that leaves out the many rows in which its first column is null."""
    where = text(f"{first} IS NOT NULL")
    return Index(f"{table}_by_{first}", first, *rest, sqlite_where=where, postgresql_where=where)


# What the database knows of itself, such as the id by which its Redis knows it.
facts = Table("facts", metadata, _column("name", _Text, primary_key=True), _column("value", _Text))

# Accounts of every kind, guests and house bots.
people = Table(
    "people",
    metadata,
    _column("id", _Id, primary_key=True),
    # How a game in Redis knows them: `Person.id`.
    _column("handle", _Text, unique=True),
    _column("kind", _Text),
    _column("name", _Text),
    _column("folded_name", _Text, index=True),
    # The folded name again, where nobody else may register it.
    _column("reserved_name", _Text, null=True, unique=True),
    _column("house_bot", _Text, null=True),
    # The app or account whose guest they are, and its own id for them.
    _part_of("people", "owner_id", null=True, index=True),
    _column("ref", _Text, null=True),
    _column("is_banned", Boolean, server_default=false()),
    Index("people_by_kind", "kind", "reserved_name"),
    sqlite_autoincrement=True,
)

# What each reserved name looks like, so that nobody may register its double.
likenesses = Table(
    "likenesses",
    metadata,
    _part_of("people", "person_id", primary_key=True),
    _column("skeleton", _Text, primary_key=True, index=True),
    sqlite_with_rowid=False,
)

accounts = Table(
    "accounts",
    metadata,
    _part_of("people", "person_id", primary_key=True),
    # The part of its keys and tickets that says whose they are.
    _column("key_prefix", _Text, unique=True),
    # Raised by each change, so that Redis's copy can only be replaced by a newer one.
    _column("version", Integer),
    _column("created_at", BigInteger),
    _column("packed_webhook", LargeBinary, null=True),
    _column("is_closed", Boolean),
    _column("allowance", Integer, null=True),
    _column("password_hash", _Text, null=True),
    _column("is_password_proven", Boolean),
    _column("recovery_digest", LargeBinary, null=True, unique=True),
    _column("recovery_name", _Text, null=True),
)

keys = Table(
    "keys",
    metadata,
    _column("id", _Id, primary_key=True),
    _part_of("people", "person_id", index=True),
    _column("digest", LargeBinary),
    _column("previous_digest", LargeBinary),
    _column("salt", _Text),
    _column("issued_at", BigInteger),
    _column("request_digest", LargeBinary),
    _column("token_epoch", BigInteger),
    _column("device", _Text, null=True),
    _column("has_set_webhook", Boolean),
    _column("link_digest", LargeBinary),
    _column("link_expires_at", BigInteger),
)

blocks = Table(
    "blocks",
    metadata,
    _part_of("people", "person_id", primary_key=True),
    _column("position", Integer, primary_key=True),
    _column("name", _Text),
    _column("folded_name", _Text, index=True),
)

# Where results are counted together: a club, or all of an owner's games outside clubs.
leagues = Table(
    "leagues",
    metadata,
    _column("id", _Id, primary_key=True),
    _column("handle", _Text, unique=True),
    # The app whose it is. An account that runs a club is among its members instead.
    _part_of("people", "owner_id", null=True, index=True),
    _column("is_homes", Boolean, server_default=false()),
    # The rest are a club's. A release kept only its handle, so they may be null until it is named.
    _column("key", _Text, null=True),
    _column("name", _Text, null=True),
    _column("folded_name", _Text, null=True, index=True),
    _column("link", _Text, null=True, unique=True),
    sqlite_autoincrement=True,
)

members = Table(
    "members",
    metadata,
    _part_of("leagues", "league_id", primary_key=True),
    _part_of("people", "person_id", primary_key=True, index=True),
    _column("role", _Text),
    # The member who gets their results in this club.
    _outlasts("people", "merged_into", index=True),
    Index("members_by_role", "league_id", "role"),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    _column("id", _Text, primary_key=True),
    # Random, and new at each change, so that what is shown of it can be cached.
    _column("version", Integer),
    _column("status", _Text),
    _column("name", _Text),
    # Its format, rules and options.
    _column("packed", LargeBinary),
    _column("packed_webhook", LargeBinary, null=True),
    _outlasts("people", "organiser_id"),
    _part_of("people", "app_id", null=True, index=True),
    _column("token_digest", LargeBinary),
    _column("token_epoch", BigInteger),
    _column("fingerprint", LargeBinary),
    # The handle of its club's league.
    _column("club", _Text, null=True),
    _column("tag", _Text, null=True),
    _column("code", _Text, null=True),
    _column("is_open", Boolean),
    _column("needs_approval", Boolean),
    # In a round robin, unless everyone meets once.
    _column("games_each", Integer, null=True),
    # An entrant's number.
    _column("winner", Integer, null=True),
    _column("created_at", BigInteger),
    _column("finished_at", BigInteger, null=True),
    _column("starts_at", BigInteger, null=True),
    # When it lapses, if it has not been started; or on boards, if no more results come.
    _column("lapses_at", BigInteger),
    _where_set("tournaments", "club", "created_at", "id"),
    _where_set("tournaments", "tag", "organiser_id", "created_at", "id"),
    Index("tournaments_by_status", "status", "finished_at"),
    Index("tournaments_by_organiser_id", "organiser_id", "created_at", "id"),
)

# One side of a tournament's games.
entrants = Table(
    "entrants",
    metadata,
    _part_of("tournaments", "tournament_id", _Text, primary_key=True),
    _column("number", Integer, primary_key=True),
    _column("is_withdrawn", Boolean),
    # Whether a game that was in play at the withdrawal goes on.
    _column("plays_out", Boolean),
    # Whether they would be in, if the organiser approved.
    _column("is_pending", Boolean),
    _column("is_removed", Boolean),
    # Tells the addresses that entered apart, and is too short to say which they were.
    _column("address_mark", Integer, null=True),
    _column("is_in_draw", Boolean),
    # In the knockout, from 0 for the best.
    _column("seed", Integer, null=True),
    _column("is_playing", Boolean),
)

# Who sits for an entrant. There is no row for someone who has been erased.
entrant_seats = Table(
    "entrant_seats",
    metadata,
    _column("tournament_id", _Text, primary_key=True),
    _column("number", Integer, primary_key=True),
    # 1 for a partner.
    _column("position", Integer, primary_key=True),
    _part_of("people", "person_id"),
    _column("is_invited", Boolean),
    _column("entered_at", BigInteger),
    _column("packed", LargeBinary),
    ForeignKeyConstraint(
        ["tournament_id", "number"],
        ["entrants.tournament_id", "entrants.number"],
        ondelete="CASCADE",
    ),
    Index("entrant_seats_by_person_id", "person_id", "entered_at", "tournament_id"),
)

pairings = Table(
    "pairings",
    metadata,
    _part_of("tournaments", "tournament_id", _Text, primary_key=True),
    _column("number", Integer, primary_key=True),
    _column("round", Integer),
    # Entrants' numbers.
    _column("first", Integer, null=True),
    _column("second", Integer, null=True),
    _column("winner", Integer, null=True),
    _column("dealer", Integer, null=True),
    _column("best_of", Integer),
    _column("is_tiebreak", Boolean),
    _column("feeds", Integer, null=True),
    _column("feeds_place", Integer, null=True),
    _column("is_over", Boolean),
    # The game that is due or in play, and whether Redis is known to have it.
    _column("game_id", _Text, null=True),
    _column("is_dealt", Boolean),
    # On boards: where it is played, and the scores that each side has reported for its next game.
    _column("table_number", Integer, null=True),
    _column("reports", JSON(none_as_null=True), null=True),
    _column("is_corrected", Boolean, server_default=false()),
    # The digest of the last request that gave it a result, so that its copy gives no second one.
    _column("request", LargeBinary, null=True),
    Index("pairings_by_first", "tournament_id", "first", "is_over", "number"),
    Index("pairings_by_second", "tournament_id", "second", "is_over", "number"),
    Index("pairings_by_state", "tournament_id", "is_over", "is_dealt", "game_id"),
)

results = Table(
    "results",
    metadata,
    _column("id", _Id, primary_key=True),
    # Null where no game was dealt.
    _column("game_id", _Text, null=True, unique=True),
    _column("source", _Text),
    _outlasts("leagues", "league_id"),
    _column("finished_at", BigInteger, index=True),
    _column("preset", _Text),
    _column("reason", _Text),
    _column("scores", JSON),
    # A side, and its kind of win. Both are null if both sides lost.
    _column("winner", Integer, null=True),
    _column("kind", _Text, null=True),
    # What it was worth to the winner.
    _column("game_points", Integer),
    _column("spread", Integer),
    _column("is_public", Boolean),
    # The pool of ratings that it moved.
    _column("pool", _Text, null=True),
    _outlasts("tournaments", "tournament_id", _Text),
    _column("pairing", Integer, null=True),
    # For one that was entered: its rules, and digests of the request's key and of what it asked.
    _column("packed_rules", LargeBinary, null=True),
    _column("request", LargeBinary, null=True),
    _column("fingerprint", LargeBinary, null=True),
    Index("results_by_league_id", "league_id", "finished_at", "id"),
    _where_set("results", "request"),
    _where_set("results", "tournament_id", "pairing", "id"),
    sqlite_autoincrement=True,
)

result_seats = Table(
    "result_seats",
    metadata,
    _part_of("results", "result_id", primary_key=True),
    _column("seat", Integer, primary_key=True),
    _person_or_erased("person_id"),
    # In millionths of a point, so that they add up exactly.
    _column("value_change", BigInteger, null=True),
    _column("deviation_change", BigInteger, null=True),
    _column("rated_at", BigInteger, null=True),
    # In a rated game, from 0 to 100, once it has been worked out.
    _column("skill", Integer, null=True),
    Index(
        "result_seats_by_rated_at",
        *("person_id", "rated_at"),
        sqlite_where=text("rated_at IS NOT NULL"),
        postgresql_where=text("rated_at IS NOT NULL"),
    ),
    sqlite_with_rowid=False,
)

# What a result was before it was amended or voided. That row of `results` has no league and no
# credits, so nothing else finds it.
corrections = Table(
    "corrections",
    metadata,
    _column("id", _Id, primary_key=True),
    _part_of("leagues", "league_id", null=True),
    _part_of("results", "before_id", index=True),
    # The id that the result had, and still has unless it is void.
    _column("result_id", _Id, index=True),
    _column("is_void", Boolean),
    _column("corrected_at", BigInteger),
    _person_or_erased("corrector_id", null=True),
    Index("corrections_by_league_id", "league_id", "id"),
    sqlite_autoincrement=True,
)

# What a result was worth to one person, in one league. A credit with no result is an opening
# balance: it stands for results that are no longer kept.
credits = Table(
    "credits",
    metadata,
    _column("id", _Id, primary_key=True),
    _part_of("leagues", "league_id", index=True),
    _part_of("people", "person_id"),
    _column("finished_at", BigInteger),
    _part_of("results", "result_id", null=True),
    _column("seat", Integer, null=True),
    # Null unless it is part of a record.
    _person_or_erased("opponent_id", null=True),
    *_sums(*TOTALS, *RECORD),
    Index("credits_by_person_id", "person_id", "league_id", "finished_at", "result_id"),
    Index("credits_by_finished_at", "person_id", "finished_at", "result_id"),
    _where_set("credits", "result_id"),
)

# The next three are sums of the credits, kept for speed.
totals = Table(
    "totals",
    metadata,
    _part_of("leagues", "league_id", primary_key=True),
    _part_of("people", "person_id", primary_key=True, index=True),
    # Outside clubs, guests and visitors have totals, but are in no list.
    _column("is_listed", Boolean),
    _column("last_played", BigInteger),
    *_sums(*TOTALS),
    Index("totals_by_rank", "league_id", "is_listed", *TOTALS[:4]),
    Index("totals_by_last_played", "league_id", "is_listed", "last_played"),
    sqlite_with_rowid=False,
)

# Totals as they stood after each moment at which they changed, so any span of time costs two reads.
running_totals = Table(
    "running_totals",
    metadata,
    _part_of("people", "person_id", primary_key=True),
    _part_of("leagues", "league_id", primary_key=True, index=True),
    _column("finished_at", BigInteger, primary_key=True),
    *_sums(*TOTALS),
    sqlite_with_rowid=False,
)

records = Table(
    "records",
    metadata,
    _part_of("people", "person_id", primary_key=True),
    _part_of("leagues", "league_id", primary_key=True, index=True),
    _part_of("people", "opponent_id", primary_key=True, index=True),
    *_sums(*RECORD),
    sqlite_with_rowid=False,
)

# A rating is its opening balance, plus the changes that are in `result_seats`.
ratings = Table(
    "ratings",
    metadata,
    _part_of("people", "person_id", primary_key=True),
    _column("pool", _Text, primary_key=True),
    _column("kind", _Text),
    _column("is_established", Boolean),
    *_sums("value", "deviation", "games", "opening_value", "opening_deviation", "opening_games"),
    *(
        _column(name, BigInteger, server_default=text("0"))
        for name in ("wins", "losses", "opening_wins", "opening_losses")
    ),
    # The mean of the latest games that have a Skill, and how many those are.
    _column("skill", Float, null=True),
    _column("skill_games", Integer, server_default=text("0")),
    Index("ratings_by_rank", "pool", "is_established", "value", "person_id"),
    Index("ratings_by_kind", "pool", "kind", "is_established", "value", "person_id"),
)

# A finished game, with everyone in it erased. Its `game_seats` put them back.
games = Table(
    "games",
    metadata,
    _column("id", _Text, primary_key=True),
    _column("revision", Integer),
    _column("finished_at", BigInteger),
    # Null for a game that has a result, and lasts as long as that does.
    _column("expires_at", BigInteger, null=True),
    # The app that it is deleted with.
    _part_of("people", "owner_id", null=True),
    # Null for a while after it has been deleted, so that it can't be stored again.
    _column("packed", LargeBinary, null=True),
    _where_set("games", "expires_at"),
    _where_set("games", "owner_id"),
)

# All that a finished game holds of one person: of a seat, a former seat, or its app.
game_seats = Table(
    "game_seats",
    metadata,
    _part_of("games", "game_id", _Text, primary_key=True),
    _column("position", Integer, primary_key=True),
    _part_of("people", "person_id"),
    _column("finished_at", BigInteger),
    # Whether it is among that person's games, as it is not once they have lost their seat.
    _column("is_listed", Boolean),
    _outlasts("people", "app_id"),
    # The host's.
    _column("tag", _Text, null=True),
    _column("packed", LargeBinary),
    Index("game_seats_by_person_id", "person_id", "finished_at", "game_id"),
    _where_set("game_seats", "app_id", "person_id", "finished_at", "game_id"),
    _where_set("game_seats", "tag", "person_id", "finished_at", "game_id"),
)

# What a finished game's requests did, for as long as they may be repeated.
receipts = Table(
    "receipts",
    metadata,
    _part_of("games", "game_id", _Text, primary_key=True),
    _column("expires_at", BigInteger, index=True),
    _column("packed", LargeBinary),
)
