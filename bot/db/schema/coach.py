"""The daily challenge and practice."""

from sqlalchemy import Column, Double, Index, Table

from bot.db.schema.columns import metadata, number_column, text_column

# A day's questions with their figures, so that nothing can change them. Only a server's last two days are kept.
challenges = Table(
    "challenges",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("day", primary_key=True),
    text_column("challenge"),
)

# Each member's latest attempt.
attempts = Table(
    "attempts",
    metadata,
    number_column("account_id", primary_key=True),
    number_column("casino_id"),
    number_column("day"),
    text_column("moves"),
    Column("answered_at", Double, nullable=False),
    number_column("points", nullable=True),  # null until it is finished
    text_column("streak"),
    Index("attempts_by_points", "casino_id", "day", "points"),
)

learners = Table(
    "learners",
    metadata,
    number_column("account_id", primary_key=True),
    number_column("casino_id"),
    text_column("learner"),
    Index("learners_by_casino", "casino_id"),
)
