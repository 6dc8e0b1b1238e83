"""Servers and their settings."""

from sqlalchemy import (
    Table,
)

from bot.db.schema.columns import metadata, number_column, text_column

casinos = Table(
    "casinos",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("house", nullable=True),
    number_column("season", server_default="1"),
    number_column("season_began", server_default="0"),
    number_column("removed_at", nullable=True),
)
