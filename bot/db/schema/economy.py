"""What the economy keeps apart from the ledger."""

from sqlalchemy import Table

from bot.db.schema.columns import metadata, number_column, serial_column, text_column

# The balances that a file would change, between its preview and its confirmation.
imports = Table(
    "imports",
    metadata,
    number_column("import_id", primary_key=True),
    number_column("user_id", primary_key=True),
    number_column("casino_id"),
    text_column("hash"),
    text_column("name", nullable=True),
    number_column("balance"),
    number_column("at"),
    sqlite_with_rowid=False,
)

# The first week that a server with announcements has not had honours for.
honours = Table(
    "honours",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("next_week"),
    sqlite_with_rowid=False,
)

champions = Table(
    "champions",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("week", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("net_bets"),
    number_column("prize"),
    number_column("role_id", nullable=True),  # the role that the bot has given them, until it takes it back
    sqlite_with_rowid=False,
)

# What Discord has still to be told. The columns are explained in `bot.economy.announcements`.
announcements = Table(
    "announcements",
    metadata,
    serial_column(),
    number_column("casino_id"),
    text_column("topic"),
    number_column("number"),
    number_column("channel_id", nullable=True),
    number_column("chips", nullable=True),
    number_column("made_at"),
    number_column("due_at"),
    number_column("tried_at", nullable=True),
    text_column("trouble", nullable=True),
    sqlite_autoincrement=True,
)
