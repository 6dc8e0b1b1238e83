"""The daily challenge and practice."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _number(name: str, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=nullable)


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False)


def upgrade() -> None:
    op.create_table(
        "challenges",
        _number("guild_id"),
        _number("day"),
        _text("challenge"),
        sa.PrimaryKeyConstraint("guild_id", "day"),
    )
    op.create_table(
        "attempts",
        _number("account_id"),
        _number("guild_id"),
        _number("day"),
        _text("moves"),
        sa.Column("answered_at", sa.Double(), nullable=False),
        _number("points", nullable=True),
        _text("streak"),
        sa.PrimaryKeyConstraint("account_id"),
    )
    op.create_index("attempts_by_points", "attempts", ["guild_id", "day", "points"])
    op.create_table(
        "learners", _number("account_id"), _number("guild_id"), _text("learner"), sa.PrimaryKeyConstraint("account_id")
    )
    op.create_index("learners_by_guild", "learners", ["guild_id"])
