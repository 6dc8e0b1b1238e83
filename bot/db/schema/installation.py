"""The tables that belong to no server."""

from sqlalchemy import (
    Table,
)

from bot.db.schema.columns import metadata, number_column, text_column

# What belongs to the installation: the key for tombstones, the commands last synced, the next free identify.
notes = Table("notes", metadata, text_column("name", primary_key=True), text_column("value"))

interactions = Table(
    "interactions", metadata, number_column("id", primary_key=True), number_column("at"), sqlite_with_rowid=False
)
