"""The week's honours, top-ups, both sides of a gift, and the challenge's leaderboard."""

import json
from collections import Counter
from itertools import pairwise

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _number(name: str, *, nullable: bool = False, default: str | None = None) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), autoincrement=False, nullable=nullable, server_default=default)


def upgrade() -> None:
    for name in "received_day", "received", "top_up_at", "challenge_day":
        op.add_column("accounts", _number(name, default="0"))
    for name in "gift_day", "top_up_at", "challenge_day":
        op.add_column("tombstones", _number(name, default="0"))
    op.add_column("entries", _number("other_account_id", nullable=True))
    for name, also in ("net_bets", ["hands"]), ("challenge", []):
        op.add_column("tallies", _number(name, nullable=True))
        ranked = sa.text(f"{name} IS NOT NULL")
        columns: list[str | sa.ColumnElement[int]] = ["guild_id", "period", sa.desc(name), "account_id", *also]
        op.create_index(f"tallies_by_{name}", "tallies", columns, sqlite_where=ranked, postgresql_where=ranked)

    op.create_table(
        "resets",
        _number("account_id"),
        _number("guild_id"),
        _number("balance"),
        sa.Column("kind", sa.Text(), nullable=False),
        _number("actor_id", nullable=True),
        sa.Column("note", sa.Text(), nullable=True),
        _number("archive_season", nullable=True),
        sa.PrimaryKeyConstraint("account_id"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO resets SELECT account_id, guild_id, balance, kind, actor_id, note, archive_season FROM overwrites"
    )
    op.drop_table("overwrites")
    op.execute("DELETE FROM imports")  # they hold rows that their previews did not list

    op.create_table(
        "honours",
        _number("guild_id"),
        _number("next_week"),
        sa.PrimaryKeyConstraint("guild_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "champions",
        *map(_number, ("guild_id", "week", "account_id", "net_bets", "prize")),
        _number("role_id", nullable=True),
        sa.PrimaryKeyConstraint("guild_id", "week", "account_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "announcements",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        _number("guild_id"),
        sa.Column("topic", sa.Text(), nullable=False),
        _number("number"),
        _number("channel_id", nullable=True),
        _number("chips", nullable=True),
        _number("made_at"),
        _number("due_at"),
        _number("tried_at", nullable=True),
        sa.Column("trouble", sa.Text(), nullable=True),
        sa.PrimaryKeyConstraint("id"),
        sqlite_autoincrement=True,
    )
    _pair_gifts(op.get_bind())
    _count_weeks_in_bets(op.get_bind())


def _pair_gifts(connection: sa.Connection) -> None:
    """One process writes a server's entries, so a gift's two sides follow each other, unless a purge has taken one."""
    query = sa.text(
        "SELECT id, account_id, amount, guild_id, actor_id, at FROM entries "
        "WHERE table_id IS NULL AND kind = 'gift' AND book = 'wallet' ORDER BY guild_id, id"
    )
    pairs = []
    for given, received in pairwise(connection.execute(query).all()):
        is_same_act = (given.guild_id, given.actor_id, given.at) == (received.guild_id, received.actor_id, received.at)
        if is_same_act and received.amount == -given.amount > 0:
            pairs += [{"id": given.id, "other": received.account_id}, {"id": received.id, "other": given.account_id}]
    if pairs:
        connection.execute(sa.text("UPDATE entries SET other_account_id = :other WHERE id = :id"), pairs)


def _count_weeks_in_bets(connection: sa.Connection) -> None:
    """Without this, the first champion would be chosen by a part of the week."""
    oldest = connection.scalar(sa.text("SELECT min(period) FROM tallies WHERE period LIKE 'week%'"))
    if oldest is None:
        return
    query = sa.text(
        "SELECT guild_id, account_id, at, box, record FROM plays JOIN accounts ON accounts.id = account_id "
        "JOIN rounds ON rounds.table_id = plays.table_id AND number = round_number WHERE at >= :monday"
    )
    monday = (int(oldest.removeprefix("week")) * 7 - 3) * 86_400
    totals = Counter[tuple[int, str, int]]()
    for guild_id, account_id, at, box, record in connection.execute(query, {"monday": monday}):
        round_ = json.loads(record)
        week = f"week{(at // 86_400 + 3) // 7}"
        totals[guild_id, week, account_id] += round(1000 * round_["nets"][box] / round_["bets"][box])
    if totals:
        connection.execute(
            sa.text("UPDATE tallies SET net_bets = :net WHERE guild_id = :g AND period = :p AND account_id = :a"),
            [{"g": guild, "p": week, "a": account, "net": net} for (guild, week, account), net in totals.items()],
        )
