"""Tournaments that are to come or in play."""

from sqlalchemy import Index, Table

from bot.db.schema.columns import metadata, number_column, text_column

# A row stays until the tournament's end has been shown, and for a day at most.
tournaments = Table(
    "tournaments",
    metadata,
    number_column("id", primary_key=True),
    number_column("casino_id"),
    number_column("channel_id"),
    text_column("locale"),
    number_column("version"),
    number_column("message_id", nullable=True),
    text_column("snapshot"),
    Index("tournaments_by_casino", "casino_id"),
)

# Written in the transaction that closes a heat's table, and deleted in the one that gives it to the tournament.
heat_results = Table(
    "heat_results",
    metadata,
    number_column("table_id", primary_key=True),
    number_column("casino_id"),
    text_column("result"),
)
