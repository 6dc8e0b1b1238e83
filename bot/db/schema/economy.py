"""What the economy keeps apart from the ledger."""

from sqlalchemy import (
    Table,
)

from bot.db.schema.columns import metadata, number_column, text_column

# The rows of a CSV file, between its reading and its confirmation.
imports = Table(
    "imports",
    metadata,
    number_column("import_id", primary_key=True),
    number_column("user_id", primary_key=True),
    number_column("guild_id"),
    text_column("hash"),
    text_column("name", nullable=True),
    number_column("balance"),
    number_column("at"),
    sqlite_with_rowid=False,
)
