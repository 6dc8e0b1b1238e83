"""One outbox for every post and role; ratings, duels, badges and the shop; chats; and what undoes an import."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def _number(name: str, *, key: bool = False, nullable: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), autoincrement=False, primary_key=key, nullable=nullable)


def _text(name: str, *, key: bool = False, nullable: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), primary_key=key, nullable=nullable)


def upgrade() -> None:
    op.add_column("casinos", _text("founder", nullable=True))
    op.add_column("accounts", _text("badge", nullable=True))
    op.add_column("plays", _text("game", nullable=True))
    op.drop_column("attempts", "answered_at")
    op.create_index("accounts_by_user", "accounts", ["user_id"])
    _rivals()
    _shop()
    _imports()
    _outbox()


def _rivals() -> None:
    op.create_table(
        "ratings",
        _number("account_id", key=True),
        _number("casino_id"),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        _number("score"),
        _number("day"),
        _text("met"),
    )
    op.create_index("ratings_by_score", "ratings", ["casino_id", sa.text("score DESC"), "account_id"])
    op.create_table(
        "duels",
        _number("account_id", key=True),
        _number("rival_id", key=True),
        *map(_number, ("casino_id", "wins", "losses", "draws")),
        sqlite_with_rowid=False,
    )
    op.create_index("duels_by_casino", "duels", ["casino_id"])


def _shop() -> None:
    op.create_table(
        "possessions",
        _number("account_id", key=True),
        _text("item", key=True),
        _number("casino_id"),
        _number("at"),
        sqlite_with_rowid=False,
    )
    op.create_index("possessions_by_casino", "possessions", ["casino_id"])
    op.create_table(
        "goods",
        _number("casino_id", key=True),
        _text("item", key=True),
        _text("name", nullable=True),
        _number("price"),
        sqlite_with_rowid=False,
    )
    op.create_table("roles", _number("role_id", key=True), _number("casino_id"))


def _imports() -> None:
    op.create_table(
        "imported",
        _number("casino_id", key=True),
        _number("account_id", key=True),
        _number("import_id"),
        _number("season"),
        _number("before", nullable=True),
        _number("after"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "exported",
        *(_number(name, key=True) for name in ("casino_id", "number", "account_id")),
        _number("balance"),
        _number("staked"),
        sqlite_with_rowid=False,
    )


def _outbox() -> None:
    outbox = op.create_table(
        "outbox",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        _number("casino_id"),
        _text("message"),
        _number("made_at"),
        _number("due_at"),
        _number("tried_at", nullable=True),
        _text("trouble", nullable=True),
        sqlite_autoincrement=True,
    )
    for old in op.get_bind().execute(sa.text("SELECT * FROM announcements ORDER BY id")).mappings().all():
        fields = {"week": ["number"], "season": ["number", "chips", "channel_id"], "role": []}[old["topic"]]
        message = json.dumps({"kind": old["topic"], **{name: old[name] for name in fields}}, separators=(",", ":"))
        kept = {name: old[name] for name in ("casino_id", "made_at", "due_at", "tried_at", "trouble")}
        op.execute(outbox.insert().values(message=message, **kept))
    op.drop_table("announcements")
