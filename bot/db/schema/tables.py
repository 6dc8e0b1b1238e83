"""Open tables, and what they have dealt."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Index,
    Integer,
    Table,
    text,
)

from bot.db.schema.columns import metadata, number_column, serial_column, text_column

tables = Table(
    "tables",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=False),
    number_column("casino_id"),
    number_column("channel_id"),
    text_column("locale"),
    number_column("version"),
    # A closed table's row stays until its message says so.
    Column("closed", Boolean, nullable=False),
    number_column("message_id", nullable=True),
    number_column("nudge_id", nullable=True),
    text_column("snapshot"),
    number_column("solo_member", nullable=True),  # while a solo table is open
    Index("tables_by_casino", "casino_id"),
    Index("one_solo_table_each", "casino_id", "solo_member", unique=True),
    Index(
        "one_table_a_channel",
        "channel_id",
        unique=True,
        sqlite_where=text("NOT closed AND solo_member IS NULL"),
        postgresql_where=text("NOT closed AND solo_member IS NULL"),
    ),
)

# Snapshots that could not be read or played on. Their stakes were handed back; they are kept to find out why.
damaged_tables = Table(
    "damaged_tables",
    metadata,
    number_column("id", primary_key=True),
    number_column("casino_id"),
    number_column("found_at"),
    text_column("snapshot"),
)

# A live shoe's secret is in its table's snapshot alone. It comes here when the shoe is retired.
shoes = Table(
    "shoes",
    metadata,
    number_column("table_id", primary_key=True),
    number_column("number", primary_key=True),
    number_column("casino_id"),
    number_column("channel_id"),
    text_column("commitment"),
    text_column("salt"),
    text_column("rules"),
    text_column("secret", nullable=True),
    number_column("retired_at", nullable=True),
    number_column("solo_account", nullable=True),
    Index("shoes_by_channel", "casino_id", "channel_id", "retired_at"),
    Index("shoes_by_commitment", "commitment"),
)

rounds = Table(
    "rounds",
    metadata,
    number_column("table_id", primary_key=True),
    number_column("number", primary_key=True),
    number_column("shoe_number"),
    number_column("at"),
    text_column("record"),
)

plays = Table(
    "plays",
    metadata,
    serial_column(),
    number_column("account_id"),
    number_column("table_id"),
    number_column("round_number"),
    number_column("box"),
    number_column("backer", nullable=True),  # which of the box's backers this is, if not its player
    Index("plays_by_account", "account_id", "id"),
)
