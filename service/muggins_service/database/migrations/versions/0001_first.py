"""The first schema, as Alembic wrote it from `tables.py`."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0001", None

_Text = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")
_Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "facts",
        sa.Column("name", _Text, nullable=False),
        sa.Column("value", _Text, nullable=False),
        sa.PrimaryKeyConstraint("name", name="facts_pk"),
    )
    op.create_table(
        "people",
        sa.Column("id", _Id, nullable=False),
        sa.Column("handle", _Text, nullable=False),
        sa.Column("kind", _Text, nullable=False),
        sa.Column("name", _Text, nullable=False),
        sa.Column("folded_name", _Text, nullable=False),
        sa.Column("reserved_name", _Text, nullable=True),
        sa.Column("house_bot", _Text, nullable=True),
        sa.Column("owner_id", _Id, nullable=True),
        sa.Column("ref", _Text, nullable=True),
        sa.Column("is_banned", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["people.id"], name="people_owner_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="people_pk"),
        sa.UniqueConstraint("handle", name="people_unique_handle"),
        sa.UniqueConstraint("reserved_name", name="people_unique_reserved_name"),
        sqlite_autoincrement=True,
    )
    op.create_index("people_by_folded_name", "people", ["folded_name"])
    op.create_index("people_by_kind", "people", ["kind", "reserved_name"])
    op.create_index("people_by_owner_id", "people", ["owner_id"])
    op.create_table(
        "accounts",
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("key_prefix", _Text, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("packed_webhook", sa.LargeBinary(), nullable=True),
        sa.Column("is_closed", sa.Boolean(), nullable=False),
        sa.Column("allowance", sa.Integer(), nullable=True),
        sa.Column("password_hash", _Text, nullable=True),
        sa.Column("is_password_proven", sa.Boolean(), nullable=False),
        sa.Column("recovery_digest", sa.LargeBinary(), nullable=True),
        sa.Column("recovery_name", _Text, nullable=True),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="accounts_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", name="accounts_pk"),
        sa.UniqueConstraint("key_prefix", name="accounts_unique_key_prefix"),
        sa.UniqueConstraint("recovery_digest", name="accounts_unique_recovery_digest"),
    )
    op.create_table(
        "blocks",
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("name", _Text, nullable=False),
        sa.Column("folded_name", _Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="blocks_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", "position", name="blocks_pk"),
    )
    op.create_index("blocks_by_folded_name", "blocks", ["folded_name"])
    op.create_table(
        "games",
        sa.Column("id", _Text, nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=True),
        sa.Column("owner_id", _Id, nullable=True),
        sa.Column("packed", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["people.id"], name="games_owner_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="games_pk"),
    )
    op.create_index(
        "games_by_expires_at",
        "games",
        ["expires_at"],
        sqlite_where=sa.text("expires_at IS NOT NULL"),
        postgresql_where=sa.text("expires_at IS NOT NULL"),
    )
    op.create_index(
        "games_by_owner_id",
        "games",
        ["owner_id"],
        sqlite_where=sa.text("owner_id IS NOT NULL"),
        postgresql_where=sa.text("owner_id IS NOT NULL"),
    )
    op.create_table(
        "keys",
        sa.Column("id", _Id, nullable=False),
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("digest", sa.LargeBinary(), nullable=False),
        sa.Column("previous_digest", sa.LargeBinary(), nullable=False),
        sa.Column("salt", _Text, nullable=False),
        sa.Column("issued_at", sa.BigInteger(), nullable=False),
        sa.Column("request_digest", sa.LargeBinary(), nullable=False),
        sa.Column("token_epoch", sa.BigInteger(), nullable=False),
        sa.Column("device", _Text, nullable=True),
        sa.Column("has_set_webhook", sa.Boolean(), nullable=False),
        sa.Column("link_digest", sa.LargeBinary(), nullable=False),
        sa.Column("link_expires_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="keys_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="keys_pk"),
    )
    op.create_index("keys_by_person_id", "keys", ["person_id"])
    op.create_table(
        "leagues",
        sa.Column("id", _Id, nullable=False),
        sa.Column("handle", _Text, nullable=False),
        sa.Column("owner_id", _Id, nullable=True),
        sa.Column("is_homes", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("key", _Text, nullable=True),
        sa.Column("name", _Text, nullable=True),
        sa.Column("folded_name", _Text, nullable=True),
        sa.Column("link", _Text, nullable=True),
        sa.ForeignKeyConstraint(
            ["owner_id"], ["people.id"], name="leagues_owner_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="leagues_pk"),
        sa.UniqueConstraint("handle", name="leagues_unique_handle"),
        sa.UniqueConstraint("link", name="leagues_unique_link"),
        sqlite_autoincrement=True,
    )
    op.create_index("leagues_by_folded_name", "leagues", ["folded_name"])
    op.create_index("leagues_by_owner_id", "leagues", ["owner_id"])
    op.create_table(
        "likenesses",
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("skeleton", _Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="likenesses_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", "skeleton", name="likenesses_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("likenesses_by_skeleton", "likenesses", ["skeleton"])
    op.create_table(
        "ratings",
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("pool", _Text, nullable=False),
        sa.Column("kind", _Text, nullable=False),
        sa.Column("is_established", sa.Boolean(), nullable=False),
        sa.Column("value", sa.BigInteger(), nullable=False),
        sa.Column("deviation", sa.BigInteger(), nullable=False),
        sa.Column("games", sa.BigInteger(), nullable=False),
        sa.Column("opening_value", sa.BigInteger(), nullable=False),
        sa.Column("opening_deviation", sa.BigInteger(), nullable=False),
        sa.Column("opening_games", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.BigInteger(), server_default=sa.text("0"), nullable=False),
        sa.Column("losses", sa.BigInteger(), server_default=sa.text("0"), nullable=False),
        sa.Column("opening_wins", sa.BigInteger(), server_default=sa.text("0"), nullable=False),
        sa.Column("opening_losses", sa.BigInteger(), server_default=sa.text("0"), nullable=False),
        sa.Column("skill", sa.Float(), nullable=True),
        sa.Column("skill_games", sa.Integer(), server_default=sa.text("0"), nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="ratings_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", "pool", name="ratings_pk"),
    )
    op.create_index(
        "ratings_by_kind", "ratings", ["pool", "kind", "is_established", "value", "person_id"]
    )
    op.create_index("ratings_by_rank", "ratings", ["pool", "is_established", "value", "person_id"])
    op.create_table(
        "tournaments",
        sa.Column("id", _Text, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("status", _Text, nullable=False),
        sa.Column("name", _Text, nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.Column("packed_webhook", sa.LargeBinary(), nullable=True),
        sa.Column("organiser_id", _Id, nullable=True),
        sa.Column("app_id", _Id, nullable=True),
        sa.Column("token_digest", sa.LargeBinary(), nullable=False),
        sa.Column("token_epoch", sa.BigInteger(), nullable=False),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=False),
        sa.Column("club", _Text, nullable=True),
        sa.Column("tag", _Text, nullable=True),
        sa.Column("code", _Text, nullable=True),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("needs_approval", sa.Boolean(), nullable=False),
        sa.Column("games_each", sa.Integer(), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=True),
        sa.Column("starts_at", sa.BigInteger(), nullable=True),
        sa.Column("lapses_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["app_id"], ["people.id"], name="tournaments_app_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["organiser_id"], ["people.id"], name="tournaments_organiser_id_fk", ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name="tournaments_pk"),
    )
    op.create_index("tournaments_by_app_id", "tournaments", ["app_id"])
    op.create_index(
        "tournaments_by_club",
        "tournaments",
        ["club", "created_at", "id"],
        sqlite_where=sa.text("club IS NOT NULL"),
        postgresql_where=sa.text("club IS NOT NULL"),
    )
    op.create_index(
        "tournaments_by_organiser_id", "tournaments", ["organiser_id", "created_at", "id"]
    )
    op.create_index("tournaments_by_status", "tournaments", ["status", "finished_at"])
    op.create_index(
        "tournaments_by_tag",
        "tournaments",
        ["tag", "organiser_id", "created_at", "id"],
        sqlite_where=sa.text("tag IS NOT NULL"),
        postgresql_where=sa.text("tag IS NOT NULL"),
    )
    op.create_table(
        "entrants",
        sa.Column("tournament_id", _Text, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("is_withdrawn", sa.Boolean(), nullable=False),
        sa.Column("plays_out", sa.Boolean(), nullable=False),
        sa.Column("is_pending", sa.Boolean(), nullable=False),
        sa.Column("is_removed", sa.Boolean(), nullable=False),
        sa.Column("address_mark", sa.Integer(), nullable=True),
        sa.Column("is_in_draw", sa.Boolean(), nullable=False),
        sa.Column("seed", sa.Integer(), nullable=True),
        sa.Column("is_playing", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["tournaments.id"],
            name="entrants_tournament_id_fk",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("tournament_id", "number", name="entrants_pk"),
    )
    op.create_table(
        "game_seats",
        sa.Column("game_id", _Text, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("is_listed", sa.Boolean(), nullable=False),
        sa.Column("app_id", _Id, nullable=True),
        sa.Column("tag", _Text, nullable=True),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["app_id"], ["people.id"], name="game_seats_app_id_fk", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="game_seats_game_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="game_seats_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "position", name="game_seats_pk"),
    )
    op.create_index(
        "game_seats_by_app_id",
        "game_seats",
        ["app_id", "person_id", "finished_at", "game_id"],
        sqlite_where=sa.text("app_id IS NOT NULL"),
        postgresql_where=sa.text("app_id IS NOT NULL"),
    )
    op.create_index(
        "game_seats_by_person_id", "game_seats", ["person_id", "finished_at", "game_id"]
    )
    op.create_index(
        "game_seats_by_tag",
        "game_seats",
        ["tag", "person_id", "finished_at", "game_id"],
        sqlite_where=sa.text("tag IS NOT NULL"),
        postgresql_where=sa.text("tag IS NOT NULL"),
    )
    op.create_table(
        "members",
        sa.Column("league_id", _Id, nullable=False),
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("role", _Text, nullable=False),
        sa.Column("merged_into", _Id, nullable=True),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="members_league_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["merged_into"], ["people.id"], name="members_merged_into_fk", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="members_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("league_id", "person_id", name="members_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("members_by_merged_into", "members", ["merged_into"])
    op.create_index("members_by_person_id", "members", ["person_id"])
    op.create_index("members_by_role", "members", ["league_id", "role"])
    op.create_table(
        "pairings",
        sa.Column("tournament_id", _Text, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=True),
        sa.Column("second", sa.Integer(), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("dealer", sa.Integer(), nullable=True),
        sa.Column("best_of", sa.Integer(), nullable=False),
        sa.Column("is_tiebreak", sa.Boolean(), nullable=False),
        sa.Column("feeds", sa.Integer(), nullable=True),
        sa.Column("feeds_place", sa.Integer(), nullable=True),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.Column("game_id", _Text, nullable=True),
        sa.Column("is_dealt", sa.Boolean(), nullable=False),
        sa.Column("table_number", sa.Integer(), nullable=True),
        sa.Column("reports", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("is_corrected", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("request", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["tournaments.id"],
            name="pairings_tournament_id_fk",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("tournament_id", "number", name="pairings_pk"),
    )
    op.create_index(
        "pairings_by_first", "pairings", ["tournament_id", "first", "is_over", "number"]
    )
    op.create_index(
        "pairings_by_second", "pairings", ["tournament_id", "second", "is_over", "number"]
    )
    op.create_index(
        "pairings_by_state", "pairings", ["tournament_id", "is_over", "is_dealt", "game_id"]
    )
    op.create_table(
        "receipts",
        sa.Column("game_id", _Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="receipts_game_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", name="receipts_pk"),
    )
    op.create_index("receipts_by_expires_at", "receipts", ["expires_at"])
    op.create_table(
        "records",
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("league_id", _Id, nullable=False),
        sa.Column("opponent_id", _Id, nullable=False),
        sa.Column("record_wins", sa.BigInteger(), nullable=False),
        sa.Column("record_losses", sa.BigInteger(), nullable=False),
        sa.Column("games_won", sa.BigInteger(), nullable=False),
        sa.Column("games_lost", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="records_league_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["opponent_id"], ["people.id"], name="records_opponent_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="records_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", "league_id", "opponent_id", name="records_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("records_by_league_id", "records", ["league_id"])
    op.create_index("records_by_opponent_id", "records", ["opponent_id"])
    op.create_table(
        "results",
        sa.Column("id", _Id, nullable=False),
        sa.Column("game_id", _Text, nullable=True),
        sa.Column("source", _Text, nullable=False),
        sa.Column("league_id", _Id, nullable=True),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("preset", _Text, nullable=False),
        sa.Column("reason", _Text, nullable=False),
        sa.Column("scores", sa.JSON(), nullable=False),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("kind", _Text, nullable=True),
        sa.Column("game_points", sa.Integer(), nullable=False),
        sa.Column("spread", sa.Integer(), nullable=False),
        sa.Column("is_public", sa.Boolean(), nullable=False),
        sa.Column("pool", _Text, nullable=True),
        sa.Column("tournament_id", _Text, nullable=True),
        sa.Column("pairing", sa.Integer(), nullable=True),
        sa.Column("packed_rules", sa.LargeBinary(), nullable=True),
        sa.Column("request", sa.LargeBinary(), nullable=True),
        sa.Column("fingerprint", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="results_league_id_fk", ondelete="SET NULL"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id"],
            ["tournaments.id"],
            name="results_tournament_id_fk",
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("id", name="results_pk"),
        sa.UniqueConstraint("game_id", name="results_unique_game_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("results_by_finished_at", "results", ["finished_at"])
    op.create_index("results_by_league_id", "results", ["league_id", "finished_at", "id"])
    op.create_index(
        "results_by_request",
        "results",
        ["request"],
        sqlite_where=sa.text("request IS NOT NULL"),
        postgresql_where=sa.text("request IS NOT NULL"),
    )
    op.create_index(
        "results_by_tournament_id",
        "results",
        ["tournament_id", "pairing", "id"],
        sqlite_where=sa.text("tournament_id IS NOT NULL"),
        postgresql_where=sa.text("tournament_id IS NOT NULL"),
    )
    op.create_table(
        "running_totals",
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("league_id", _Id, nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("game_points", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.BigInteger(), nullable=False),
        sa.Column("spread", sa.BigInteger(), nullable=False),
        sa.Column("plus_points", sa.BigInteger(), nullable=False),
        sa.Column("games", sa.BigInteger(), nullable=False),
        sa.Column("skunks", sa.BigInteger(), nullable=False),
        sa.Column("skunked", sa.BigInteger(), nullable=False),
        sa.Column("hand_points", sa.BigInteger(), nullable=False),
        sa.Column("hands", sa.BigInteger(), nullable=False),
        sa.Column("crib_points", sa.BigInteger(), nullable=False),
        sa.Column("cribs", sa.BigInteger(), nullable=False),
        sa.Column("pegging_points", sa.BigInteger(), nullable=False),
        sa.Column("deals", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="running_totals_league_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="running_totals_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("person_id", "league_id", "finished_at", name="running_totals_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("running_totals_by_league_id", "running_totals", ["league_id"])
    op.create_table(
        "totals",
        sa.Column("league_id", _Id, nullable=False),
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("is_listed", sa.Boolean(), nullable=False),
        sa.Column("last_played", sa.BigInteger(), nullable=False),
        sa.Column("game_points", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.BigInteger(), nullable=False),
        sa.Column("spread", sa.BigInteger(), nullable=False),
        sa.Column("plus_points", sa.BigInteger(), nullable=False),
        sa.Column("games", sa.BigInteger(), nullable=False),
        sa.Column("skunks", sa.BigInteger(), nullable=False),
        sa.Column("skunked", sa.BigInteger(), nullable=False),
        sa.Column("hand_points", sa.BigInteger(), nullable=False),
        sa.Column("hands", sa.BigInteger(), nullable=False),
        sa.Column("crib_points", sa.BigInteger(), nullable=False),
        sa.Column("cribs", sa.BigInteger(), nullable=False),
        sa.Column("pegging_points", sa.BigInteger(), nullable=False),
        sa.Column("deals", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="totals_league_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="totals_person_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("league_id", "person_id", name="totals_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("totals_by_last_played", "totals", ["league_id", "is_listed", "last_played"])
    op.create_index("totals_by_person_id", "totals", ["person_id"])
    op.create_index(
        "totals_by_rank",
        "totals",
        ["league_id", "is_listed", "game_points", "wins", "spread", "plus_points"],
    )
    op.create_table(
        "corrections",
        sa.Column("id", _Id, nullable=False),
        sa.Column("league_id", _Id, nullable=True),
        sa.Column("before_id", _Id, nullable=False),
        sa.Column("result_id", _Id, nullable=False),
        sa.Column("is_void", sa.Boolean(), nullable=False),
        sa.Column("corrected_at", sa.BigInteger(), nullable=False),
        sa.Column("corrector_id", _Id, server_default=sa.text("0"), nullable=True),
        sa.ForeignKeyConstraint(
            ["before_id"], ["results.id"], name="corrections_before_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["corrector_id"],
            ["people.id"],
            name="corrections_corrector_id_fk",
            ondelete="SET DEFAULT",
        ),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="corrections_league_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="corrections_pk"),
        sqlite_autoincrement=True,
    )
    op.create_index("corrections_by_before_id", "corrections", ["before_id"])
    op.create_index("corrections_by_corrector_id", "corrections", ["corrector_id"])
    op.create_index("corrections_by_league_id", "corrections", ["league_id", "id"])
    op.create_index("corrections_by_result_id", "corrections", ["result_id"])
    op.create_table(
        "credits",
        sa.Column("id", _Id, nullable=False),
        sa.Column("league_id", _Id, nullable=False),
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("finished_at", sa.BigInteger(), nullable=False),
        sa.Column("result_id", _Id, nullable=True),
        sa.Column("seat", sa.Integer(), nullable=True),
        sa.Column("opponent_id", _Id, server_default=sa.text("0"), nullable=True),
        sa.Column("game_points", sa.BigInteger(), nullable=False),
        sa.Column("wins", sa.BigInteger(), nullable=False),
        sa.Column("spread", sa.BigInteger(), nullable=False),
        sa.Column("plus_points", sa.BigInteger(), nullable=False),
        sa.Column("games", sa.BigInteger(), nullable=False),
        sa.Column("skunks", sa.BigInteger(), nullable=False),
        sa.Column("skunked", sa.BigInteger(), nullable=False),
        sa.Column("hand_points", sa.BigInteger(), nullable=False),
        sa.Column("hands", sa.BigInteger(), nullable=False),
        sa.Column("crib_points", sa.BigInteger(), nullable=False),
        sa.Column("cribs", sa.BigInteger(), nullable=False),
        sa.Column("pegging_points", sa.BigInteger(), nullable=False),
        sa.Column("deals", sa.BigInteger(), nullable=False),
        sa.Column("record_wins", sa.BigInteger(), nullable=False),
        sa.Column("record_losses", sa.BigInteger(), nullable=False),
        sa.Column("games_won", sa.BigInteger(), nullable=False),
        sa.Column("games_lost", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="credits_league_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["opponent_id"], ["people.id"], name="credits_opponent_id_fk", ondelete="SET DEFAULT"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="credits_person_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["result_id"], ["results.id"], name="credits_result_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="credits_pk"),
    )
    op.create_index("credits_by_finished_at", "credits", ["person_id", "finished_at", "result_id"])
    op.create_index("credits_by_league_id", "credits", ["league_id"])
    op.create_index("credits_by_opponent_id", "credits", ["opponent_id"])
    op.create_index(
        "credits_by_person_id", "credits", ["person_id", "league_id", "finished_at", "result_id"]
    )
    op.create_index(
        "credits_by_result_id",
        "credits",
        ["result_id"],
        sqlite_where=sa.text("result_id IS NOT NULL"),
        postgresql_where=sa.text("result_id IS NOT NULL"),
    )
    op.create_table(
        "entrant_seats",
        sa.Column("tournament_id", _Text, nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("person_id", _Id, nullable=False),
        sa.Column("is_invited", sa.Boolean(), nullable=False),
        sa.Column("entered_at", sa.BigInteger(), nullable=False),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="entrant_seats_person_id_fk", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["tournament_id", "number"],
            ["entrants.tournament_id", "entrants.number"],
            name="entrant_seats_tournament_id_fk",
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("tournament_id", "number", "position", name="entrant_seats_pk"),
    )
    op.create_index(
        "entrant_seats_by_person_id", "entrant_seats", ["person_id", "entered_at", "tournament_id"]
    )
    op.create_table(
        "result_seats",
        sa.Column("result_id", _Id, nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("person_id", _Id, server_default=sa.text("0"), nullable=False),
        sa.Column("value_change", sa.BigInteger(), nullable=True),
        sa.Column("deviation_change", sa.BigInteger(), nullable=True),
        sa.Column("rated_at", sa.BigInteger(), nullable=True),
        sa.Column("skill", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name="result_seats_person_id_fk", ondelete="SET DEFAULT"
        ),
        sa.ForeignKeyConstraint(
            ["result_id"], ["results.id"], name="result_seats_result_id_fk", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("result_id", "seat", name="result_seats_pk"),
        sqlite_with_rowid=False,
    )
    op.create_index("result_seats_by_person_id", "result_seats", ["person_id"])
    op.create_index(
        "result_seats_by_rated_at",
        "result_seats",
        ["person_id", "rated_at"],
        sqlite_where=sa.text("rated_at IS NOT NULL"),
        postgresql_where=sa.text("rated_at IS NOT NULL"),
    )
    op.execute(
        "INSERT INTO people (id, handle, kind, name, folded_name) "
        "VALUES (0, 'erased', 'erased', 'Deleted player', 'deleted player')"
    )
