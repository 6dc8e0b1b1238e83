"""Chips and settings belong to a casino, which need not be a server."""

from alembic import op

revision = "0006"
down_revision = "0005"

_KEYED = (
    "accounts",
    "actors",
    "announcements",
    "attempts",
    "casinos",
    "challenges",
    "champions",
    "damaged_tables",
    "entries",
    "heat_results",
    "honours",
    "imports",
    "learners",
    "resets",
    "shoes",
    "standings",
    "tables",
    "tallies",
    "tombstones",
    "tournaments",
)


def upgrade() -> None:
    op.rename_table("servers", "casinos")
    for table in _KEYED:
        op.execute(f"ALTER TABLE {table} RENAME COLUMN guild_id TO casino_id")
    for table in "learners", "tables", "tournaments":
        op.drop_index(f"{table}_by_guild", table)
        op.create_index(f"{table}_by_casino", table, ["casino_id"])
