"""Accounts, the ledger, and the totals kept beside it."""

from sqlalchemy import (
    CheckConstraint,
    Column,
    Double,
    Index,
    Table,
    desc,
    text,
)

from bot.db.schema.columns import metadata, number_column, serial_column, text_column

# All else names an account, never a Discord ID, so that erasing a member leaves the books whole.
accounts = Table(
    "accounts",
    metadata,
    serial_column(),
    number_column("casino_id"),
    number_column("user_id", nullable=True),
    text_column("name", nullable=True),
    number_column("balance", server_default="0"),
    number_column("break_until", server_default="0"),
    number_column("daily_day", server_default="0"),
    number_column("gift_day", server_default="0"),
    number_column("gifted", server_default="0"),
    number_column("received_day", server_default="0"),
    number_column("received", server_default="0"),
    number_column("top_up_at", server_default="0"),
    number_column("challenge_day", server_default="0"),
    CheckConstraint("balance >= 0", name="no_debt"),
    Index("accounts_by_member", "casino_id", "user_id", unique=True),
    Index("accounts_by_balance", "casino_id", desc("balance"), "id", "user_id"),
    sqlite_autoincrement=True,
)

# Who gave, took or set. Erased like an account.
actors = Table(
    "actors",
    metadata,
    serial_column(),
    number_column("casino_id"),
    number_column("user_id", nullable=True),
    text_column("name", nullable=True),
    Index("actors_by_member", "casino_id", "user_id", unique=True),
    sqlite_autoincrement=True,
)

# The ledger. An account has three books: its wallet, its stakes in escrow, and the house's dealings with it.
entries = Table(
    "entries",
    metadata,
    serial_column(),
    number_column("casino_id"),
    number_column("account_id"),
    text_column("book"),
    number_column("amount"),
    text_column("kind"),
    number_column("at"),
    number_column("table_id", nullable=True),
    number_column("actor_id", nullable=True),
    text_column("note", nullable=True),
    number_column("other_account_id", nullable=True),  # a gift's giver or receiver
    Index("entries_by_account", "account_id", "id"),
    Index(
        "entries_away_from_tables",
        "casino_id",
        "id",
        sqlite_where=text("table_id IS NULL"),
        postgresql_where=text("table_id IS NULL"),
    ),
)

# Apart from the snapshots, so that a table whose snapshot cannot be read can still be refunded.
stakes = Table(
    "stakes",
    metadata,
    number_column("table_id", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("amount"),
    Index("stakes_by_account", "account_id"),
    sqlite_with_rowid=False,
)

# Balances that will be reset as soon as their dealt hands are settled.
resets = Table(
    "resets",
    metadata,
    number_column("account_id", primary_key=True),
    number_column("casino_id"),
    number_column("balance"),
    text_column("kind"),
    number_column("actor_id", nullable=True),
    text_column("note", nullable=True),
    number_column("archive_season", nullable=True),
    sqlite_with_rowid=False,
)


def _index_where_counted(measure: str, *also: str) -> Index:
    """Rows without the measure stay out of it, so that they cost a round nothing."""
    name, counted = f"tallies_by_{measure}", text(f"{measure} IS NOT NULL")
    return Index(
        name, "casino_id", "period", desc(measure), "account_id", *also, sqlite_where=counted, postgresql_where=counted
    )


# Running totals, so that no leaderboard has to read the history.
TALLIED = ("hands", "wins", "pushes", "losses", "naturals", "net", "nights")
RECORDS = ("biggest_win", "streak", "best_streak", "worst_streak")
tallies = Table(
    "tallies",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("period", primary_key=True),
    number_column("account_id", primary_key=True),
    *(number_column(name) for name in TALLIED + RECORDS),
    Column("win_rate", Double),  # null until there are enough hands to rank it
    number_column("net_bets", nullable=True),  # in thousandths of an initial bet, and kept for weeks alone
    number_column("challenge", nullable=True),  # points
    # Each holds all that its leaderboard reads, in the leaderboard's order.
    Index("tallies_by_net", "casino_id", "period", desc("net"), "account_id", "hands"),
    *(
        Index(f"tallies_by_{measure}", "casino_id", "period", desc(measure), "account_id")
        for measure in ("win_rate", "biggest_win", "naturals", "nights")
    ),
    _index_where_counted("net_bets", "hands"),
    _index_where_counted("challenge"),
    sqlite_with_rowid=False,
)

# The closing balances of past seasons.
standings = Table(
    "standings",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("season", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("balance"),
    Index("standings_by_balance", "casino_id", "season", desc("balance"), "account_id"),
    sqlite_with_rowid=False,
)

# What is kept of an erased member.
tombstones = Table(
    "tombstones",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("hash", primary_key=True),
    number_column("erased_at"),
    number_column("daily_day"),
    number_column("break_until"),
    number_column("gift_day", server_default="0"),
    number_column("top_up_at", server_default="0"),
    number_column("challenge_day", server_default="0"),
    sqlite_with_rowid=False,
)
