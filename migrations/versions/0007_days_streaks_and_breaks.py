"""Each casino's calendar, the streak of daily chips, when a break began, and prizes that wait for a reset."""

import time

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_NUMBERS = {
    "accounts": ("break_from", "break_days", "streak", "streak_day", "forgiven_day", "challenge_bonus"),
    "tombstones": ("break_from", "break_days"),
    "resets": ("prize",),
}
_YEAR = 365 * 86_400


def upgrade() -> None:
    op.add_column("casinos", sa.Column("calendar", sa.Text(), nullable=True))
    for table, names in _NUMBERS.items():
        for name in names:
            op.add_column(table, sa.Column(name, sa.BigInteger(), server_default="0", nullable=False))
    taken = sa.text("break_days > 0")
    op.create_index("accounts_by_break", "accounts", ["break_from"], sqlite_where=taken, postgresql_where=taken)
    # A break with over a year to run was taken while the clock was wrong. It gets the longest length.
    for table in "accounts", "tombstones":
        stretched = f"break_until > {int(time.time()) + _YEAR}"
        op.execute(f"UPDATE {table} SET break_days = 365, break_from = break_until - {_YEAR} WHERE {stretched}")
