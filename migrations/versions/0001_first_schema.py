"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "accounts",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("balance", sa.BigInteger(), server_default="0", autoincrement=False, nullable=False),
        sa.Column("break_until", sa.BigInteger(), server_default="0", autoincrement=False, nullable=False),
        sa.Column("daily_day", sa.BigInteger(), server_default="0", autoincrement=False, nullable=False),
        sa.Column("gift_day", sa.BigInteger(), server_default="0", autoincrement=False, nullable=False),
        sa.Column("gifted", sa.BigInteger(), server_default="0", autoincrement=False, nullable=False),
        sa.CheckConstraint("balance >= 0", name="no_debt"),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("accounts_by_balance", "accounts", ["guild_id", sa.desc("balance"), "id", "user_id"])
    op.create_index("accounts_by_member", "accounts", ["guild_id", "user_id"], unique=True)
    op.create_table(
        "actors",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("name", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    op.create_index("actors_by_member", "actors", ["guild_id", "user_id"], unique=True)
    op.create_table(
        "entries",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("book", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("actor_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "entries_away_from_tables",
        "entries",
        ["guild_id", "id"],
        unique=False,
        sqlite_where=sa.text("table_id IS NULL"),
        postgresql_where=sa.text("table_id IS NULL"),
    )
    op.create_index("entries_by_account", "entries", ["account_id", "id"], unique=False)
    op.create_table(
        "imports",
        sa.Column("import_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=True),
        sa.Column("balance", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("import_id", "user_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "interactions",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "notes",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name"),
    )
    op.create_table(
        "overwrites",
        sa.Column("account_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("balance", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("actor_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        sa.Column("archive_season", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.PrimaryKeyConstraint("account_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "plays",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("account_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("round_number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("box", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index("plays_by_account", "plays", ["account_id", "id"], unique=False)
    op.create_table(
        "rounds",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("shoe_number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("record", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("table_id", "number"),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("house", sa.Text(), nullable=True),
        sa.Column("season", sa.BigInteger(), server_default="1", autoincrement=False, nullable=False),
        sa.Column("season_began", sa.BigInteger(), server_default="0", autoincrement=False, nullable=False),
        sa.Column("removed_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.PrimaryKeyConstraint("guild_id"),
    )
    op.create_table(
        "shoes",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("number", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("commitment", sa.Text(), nullable=False),
        sa.Column("salt", sa.Text(), nullable=False),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("secret", sa.Text(), nullable=True),
        sa.Column("retired_at", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.PrimaryKeyConstraint("table_id", "number"),
    )
    op.create_index("shoes_by_channel", "shoes", ["guild_id", "channel_id", "retired_at"], unique=False)
    op.create_index("shoes_by_commitment", "shoes", ["commitment"], unique=False)
    op.create_table(
        "stakes",
        sa.Column("table_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("amount", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("table_id", "account_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("stakes_by_account", "stakes", ["account_id"], unique=False)
    op.create_table(
        "standings",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("season", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("account_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("balance", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "season", "account_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("standings_by_balance", "standings", ["guild_id", "season", sa.desc("balance"), "account_id"])
    op.create_table(
        "tables",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False, nullable=False),
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("locale", sa.Text(), nullable=False),
        sa.Column("version", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("nudge_id", sa.BigInteger(), autoincrement=False, nullable=True),
        sa.Column("snapshot", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("id"),
    )
    op.create_index(
        "one_table_a_channel",
        "tables",
        ["channel_id"],
        unique=True,
        sqlite_where=sa.text("NOT closed"),
        postgresql_where=sa.text("NOT closed"),
    )
    op.create_index("tables_by_guild", "tables", ["guild_id"], unique=False)
    op.create_table(
        "tallies",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("period", sa.Text(), nullable=False),
        sa.Column("account_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hands", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("wins", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("pushes", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("losses", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("naturals", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("net", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("nights", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("biggest_win", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("best_streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("worst_streak", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("win_rate", sa.Double(), nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "period", "account_id"),
        sqlite_with_rowid=False,
    )
    op.create_index("tallies_by_net", "tallies", ["guild_id", "period", sa.desc("net"), "account_id", "hands"])
    for measure in "win_rate", "biggest_win", "naturals", "nights":
        op.create_index(f"tallies_by_{measure}", "tallies", ["guild_id", "period", sa.desc(measure), "account_id"])
    op.create_table(
        "tombstones",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("erased_at", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("daily_day", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("break_until", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "hash"),
        sqlite_with_rowid=False,
    )
