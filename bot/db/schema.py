"""The tables. Every change here needs a migration. Times are Unix seconds, and days are UTC days since 1970."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    desc,
    text,
)

metadata = MetaData()


def _number(name: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, autoincrement=False, **{"nullable": False, **options})


def _text(name: str, **options: Any) -> Column[str]:
    return Column(name, Text, **{"nullable": False, **options})


def _serial() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


# What belongs to the installation: the key for tombstones, the commands last synced, the next free identify.
notes = Table("notes", metadata, _text("name", primary_key=True), _text("value"))

servers = Table(
    "servers",
    metadata,
    _number("guild_id", primary_key=True),
    _text("house", nullable=True),
    _number("season", server_default="1"),
    _number("season_began", server_default="0"),
    _number("removed_at", nullable=True),
)

# All else names an account, never a Discord ID, so that erasing a member leaves the books whole.
accounts = Table(
    "accounts",
    metadata,
    _serial(),
    _number("guild_id"),
    _number("user_id", nullable=True),
    _text("name", nullable=True),
    _number("balance", server_default="0"),
    _number("break_until", server_default="0"),
    _number("daily_day", server_default="0"),
    _number("gift_day", server_default="0"),
    _number("gifted", server_default="0"),
    CheckConstraint("balance >= 0", name="no_debt"),
    Index("accounts_by_member", "guild_id", "user_id", unique=True),
    Index("accounts_by_balance", "guild_id", desc("balance"), "id", "user_id"),
    sqlite_autoincrement=True,
)

# Who gave, took or set. Erased like an account.
actors = Table(
    "actors",
    metadata,
    _serial(),
    _number("guild_id"),
    _number("user_id", nullable=True),
    _text("name", nullable=True),
    Index("actors_by_member", "guild_id", "user_id", unique=True),
    sqlite_autoincrement=True,
)

# The ledger. An account has three books: its wallet, its stakes in escrow, and the house's dealings with it.
entries = Table(
    "entries",
    metadata,
    _serial(),
    _number("guild_id"),
    _number("account_id"),
    _text("book"),
    _number("amount"),
    _text("kind"),
    _number("at"),
    _number("table_id", nullable=True),
    _number("actor_id", nullable=True),
    _text("note", nullable=True),
    Index("entries_by_account", "account_id", "id"),
    Index(
        "entries_away_from_tables",
        "guild_id",
        "id",
        sqlite_where=text("table_id IS NULL"),
        postgresql_where=text("table_id IS NULL"),
    ),
)

# Apart from the snapshots, so that a table whose snapshot cannot be read can still be refunded.
stakes = Table(
    "stakes",
    metadata,
    _number("table_id", primary_key=True),
    _number("account_id", primary_key=True),
    _number("amount"),
    Index("stakes_by_account", "account_id"),
    sqlite_with_rowid=False,
)

# Balances that will be overwritten as soon as their dealt hands are settled.
overwrites = Table(
    "overwrites",
    metadata,
    _number("account_id", primary_key=True),
    _number("guild_id"),
    _number("balance"),
    _text("kind"),
    _number("actor_id", nullable=True),
    _text("note", nullable=True),
    _number("archive_season", nullable=True),
    sqlite_with_rowid=False,
)

tables = Table(
    "tables",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    _number("guild_id"),
    _number("channel_id"),
    _text("locale"),
    _number("version"),
    # A closed table's row stays until its message says so.
    Column("closed", Boolean, nullable=False),
    _number("message_id", nullable=True),
    _number("nudge_id", nullable=True),
    _text("snapshot"),
    Index("tables_by_guild", "guild_id"),
    Index(
        "one_table_a_channel",
        "channel_id",
        unique=True,
        sqlite_where=text("NOT closed"),
        postgresql_where=text("NOT closed"),
    ),
)

interactions = Table("interactions", metadata, _number("id", primary_key=True), _number("at"), sqlite_with_rowid=False)

# A live shoe's secret is in its table's snapshot alone. It comes here when the shoe is retired.
shoes = Table(
    "shoes",
    metadata,
    _number("table_id", primary_key=True),
    _number("number", primary_key=True),
    _number("guild_id"),
    _number("channel_id"),
    _text("commitment"),
    _text("salt"),
    _text("rules"),
    _text("secret", nullable=True),
    _number("retired_at", nullable=True),
    Index("shoes_by_channel", "guild_id", "channel_id", "retired_at"),
    Index("shoes_by_commitment", "commitment"),
)

rounds = Table(
    "rounds",
    metadata,
    _number("table_id", primary_key=True),
    _number("number", primary_key=True),
    _number("shoe_number"),
    _number("at"),
    _text("record"),
)

plays = Table(
    "plays",
    metadata,
    _serial(),
    _number("account_id"),
    _number("table_id"),
    _number("round_number"),
    _number("box"),
    Index("plays_by_account", "account_id", "id"),
)

# Running totals, so that no leaderboard has to read the history.
TALLIED = ("hands", "wins", "pushes", "losses", "naturals", "net", "nights")
RECORDS = ("biggest_win", "streak", "best_streak", "worst_streak")
tallies = Table(
    "tallies",
    metadata,
    _number("guild_id", primary_key=True),
    _text("period", primary_key=True),
    _number("account_id", primary_key=True),
    *(_number(name) for name in TALLIED + RECORDS),
    Column("win_rate", Double),  # null until there are enough hands to rank it
    # Each holds all that its leaderboard reads, in the leaderboard's order.
    Index("tallies_by_net", "guild_id", "period", desc("net"), "account_id", "hands"),
    *(
        Index(f"tallies_by_{measure}", "guild_id", "period", desc(measure), "account_id")
        for measure in ("win_rate", "biggest_win", "naturals", "nights")
    ),
    sqlite_with_rowid=False,
)

# The closing balances of past seasons.
standings = Table(
    "standings",
    metadata,
    _number("guild_id", primary_key=True),
    _number("season", primary_key=True),
    _number("account_id", primary_key=True),
    _number("balance"),
    Index("standings_by_balance", "guild_id", "season", desc("balance"), "account_id"),
    sqlite_with_rowid=False,
)

# What is kept of an erased member.
tombstones = Table(
    "tombstones",
    metadata,
    _number("guild_id", primary_key=True),
    _text("hash", primary_key=True),
    _number("erased_at"),
    _number("daily_day"),
    _number("break_until"),
    sqlite_with_rowid=False,
)

# The rows of a CSV file, between its reading and its confirmation.
imports = Table(
    "imports",
    metadata,
    _number("import_id", primary_key=True),
    _number("user_id", primary_key=True),
    _number("guild_id"),
    _text("hash"),
    _text("name", nullable=True),
    _number("balance"),
    _number("at"),
    sqlite_with_rowid=False,
)
