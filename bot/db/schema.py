"""Every table. A change here needs a migration.

Times are Unix seconds. Days and weeks are numbered by the casino's calendar.
"""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    CheckConstraint,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    desc,
    text,
)

metadata = MetaData()


def number_column(name: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, autoincrement=False, **{"nullable": False, **options})


def text_column(name: str, **options: Any) -> Column[str]:
    return Column(name, Text, **{"nullable": False, **options})


def serial_column() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)


# --- The installation and its casinos ---

# What belongs to the installation: the key for tombstones, the commands last synced, the next free identify.
notes = Table("notes", metadata, text_column("name", primary_key=True), text_column("value"))

interactions = Table(
    "interactions", metadata, number_column("id", primary_key=True), number_column("at"), sqlite_with_rowid=False
)

casinos = Table(
    "casinos",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("house", nullable=True),
    number_column("season", server_default="1"),
    number_column("season_began", server_default="0"),
    number_column("removed_at", nullable=True),  # the bot is never in a chat, so there it is the last use
    text_column("calendar", nullable=True),  # null until the zone is first changed
    text_column("founder", nullable=True),  # of a chat's casino: a keyed hash of the member who began it
)


# --- Accounts, the ledger, and the totals kept beside it ---

# All else names an account, never a Discord ID, so that erasing a member leaves the books whole.
accounts = Table(
    "accounts",
    metadata,
    serial_column(),
    number_column("casino_id"),
    number_column("user_id", nullable=True),
    text_column("name", nullable=True),
    number_column("balance", server_default="0"),
    number_column("break_until", server_default="0"),
    number_column("daily_day", server_default="0"),
    number_column("gift_day", server_default="0"),
    number_column("gifted", server_default="0"),
    number_column("received_day", server_default="0"),
    number_column("received", server_default="0"),
    number_column("top_up_at", server_default="0"),
    number_column("challenge_day", server_default="0"),
    *(number_column(name, server_default="0") for name in ("break_from", "break_days")),
    *(number_column(name, server_default="0") for name in ("streak", "streak_day", "forgiven_day", "challenge_bonus")),
    text_column("badge", nullable=True),  # the emoji that the member wears
    CheckConstraint("balance >= 0", name="no_debt"),
    Index("accounts_by_member", "casino_id", "user_id", unique=True),
    Index("accounts_by_user", "user_id"),
    Index("accounts_by_balance", "casino_id", desc("balance"), "id", "user_id"),
    Index(
        "accounts_by_break", "break_from", sqlite_where=text("break_days > 0"), postgresql_where=text("break_days > 0")
    ),
    sqlite_autoincrement=True,
)

# Who gave, took or set. Erased like an account.
actors = Table(
    "actors",
    metadata,
    serial_column(),
    number_column("casino_id"),
    number_column("user_id", nullable=True),
    text_column("name", nullable=True),
    Index("actors_by_member", "casino_id", "user_id", unique=True),
    sqlite_autoincrement=True,
)

# The ledger. An account has three books: its wallet, its stakes in escrow, and the house's dealings with it.
entries = Table(
    "entries",
    metadata,
    serial_column(),
    number_column("casino_id"),
    number_column("account_id"),
    text_column("book"),
    number_column("amount"),
    text_column("kind"),
    number_column("at"),
    number_column("table_id", nullable=True),
    number_column("actor_id", nullable=True),
    text_column("note", nullable=True),
    number_column("other_account_id", nullable=True),  # a gift's giver or receiver
    Index("entries_by_account", "account_id", "id"),
    Index(
        "entries_away_from_tables",
        "casino_id",
        "id",
        sqlite_where=text("table_id IS NULL"),
        postgresql_where=text("table_id IS NULL"),
    ),
)

# Apart from the snapshots, so that a table whose snapshot cannot be read can still be refunded.
stakes = Table(
    "stakes",
    metadata,
    number_column("table_id", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("amount"),
    Index("stakes_by_account", "account_id"),
    sqlite_with_rowid=False,
)

# Balances that will be reset as soon as their dealt hands are settled.
resets = Table(
    "resets",
    metadata,
    number_column("account_id", primary_key=True),
    number_column("casino_id"),
    number_column("balance"),
    text_column("kind"),
    number_column("actor_id", nullable=True),
    text_column("note", nullable=True),
    number_column("archive_season", nullable=True),
    number_column("prize", server_default="0"),  # won meanwhile, and paid after the reset
    sqlite_with_rowid=False,
)


def _index_where_counted(measure: str, *also: str) -> Index:
    """Rows without the measure stay out of it, so that they cost a round nothing."""
    name, counted = f"tallies_by_{measure}", text(f"{measure} IS NOT NULL")
    return Index(
        name, "casino_id", "period", desc(measure), "account_id", *also, sqlite_where=counted, postgresql_where=counted
    )


# Running totals, so that no leaderboard has to read the history.
TALLIED = ("hands", "wins", "pushes", "losses", "naturals", "net", "nights")
RECORDS = ("biggest_win", "streak", "best_streak", "worst_streak")
tallies = Table(
    "tallies",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("period", primary_key=True),
    number_column("account_id", primary_key=True),
    *(number_column(name) for name in TALLIED + RECORDS),
    Column("win_rate", Double),  # null until there are enough hands to rank it
    number_column("net_bets", nullable=True),  # in thousandths of an initial bet, and kept for weeks alone
    number_column("challenge", nullable=True),  # points
    # Each holds all that its leaderboard reads, in the leaderboard's order.
    Index("tallies_by_net", "casino_id", "period", desc("net"), "account_id", "hands"),
    *(
        Index(f"tallies_by_{measure}", "casino_id", "period", desc(measure), "account_id")
        for measure in ("win_rate", "biggest_win", "naturals", "nights")
    ),
    _index_where_counted("net_bets", "hands"),
    _index_where_counted("challenge"),
    sqlite_with_rowid=False,
)

# The closing balances of past seasons.
standings = Table(
    "standings",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("season", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("balance"),
    Index("standings_by_balance", "casino_id", "season", desc("balance"), "account_id"),
    sqlite_with_rowid=False,
)

# What is kept of an erased member.
tombstones = Table(
    "tombstones",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("hash", primary_key=True),
    number_column("erased_at"),
    number_column("daily_day"),
    number_column("break_until"),
    number_column("gift_day", server_default="0"),
    number_column("top_up_at", server_default="0"),
    number_column("challenge_day", server_default="0"),
    *(number_column(name, server_default="0") for name in ("break_from", "break_days")),
    sqlite_with_rowid=False,
)


# --- Open tables, and what they have dealt ---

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
    text_column("game", nullable=True),  # null against the house
    Index("plays_by_account", "account_id", "id"),
)


# --- Tournaments ---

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


ratings = Table(
    "ratings",
    metadata,
    number_column("account_id", primary_key=True),
    number_column("casino_id"),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    number_column("score"),
    number_column("day"),
    text_column("met"),  # how often each other account was played on that day
    Index("ratings_by_score", "casino_id", desc("score"), "account_id"),
)

# Each pair's record has two rows, one from either side.
duels = Table(
    "duels",
    metadata,
    number_column("account_id", primary_key=True),
    number_column("rival_id", primary_key=True),
    number_column("casino_id"),
    *(number_column(name) for name in ("wins", "losses", "draws")),
    Index("duels_by_casino", "casino_id"),
    sqlite_with_rowid=False,
)

# --- Badges and the shop ---

# What a member has earned or bought.
possessions = Table(
    "possessions",
    metadata,
    number_column("account_id", primary_key=True),
    text_column("item", primary_key=True),
    number_column("casino_id"),
    number_column("at"),
    Index("possessions_by_casino", "casino_id"),
    sqlite_with_rowid=False,
)

# What an owner has added to the shop, or has given another price.
goods = Table(
    "goods",
    metadata,
    number_column("casino_id", primary_key=True),
    text_column("item", primary_key=True),
    text_column("name", nullable=True),
    number_column("price"),  # 0 takes it off sale
    sqlite_with_rowid=False,
)

# The roles that the bot has made itself.
roles = Table("roles", metadata, number_column("role_id", primary_key=True), number_column("casino_id"))

# --- Imports, honours and the outbox ---

# The balances that a file would change, between its preview and its confirmation.
imports = Table(
    "imports",
    metadata,
    number_column("import_id", primary_key=True),
    number_column("user_id", primary_key=True),
    number_column("casino_id"),
    text_column("hash"),
    text_column("name", nullable=True),
    number_column("balance"),
    number_column("at"),
    sqlite_with_rowid=False,
)

# What a casino's last import changed, so that it can be undone.
imported = Table(
    "imported",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("import_id"),
    number_column("season"),
    number_column("before", nullable=True),  # null where the import opened the account
    number_column("after"),
    sqlite_with_rowid=False,
)

# A casino's last few exports, by which an import knows the rows that nobody has edited.
exported = Table(
    "exported",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("number", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("balance"),
    number_column("staked"),
    sqlite_with_rowid=False,
)

# The first week that a server with announcements has not had honours for.
honours = Table(
    "honours",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("next_week"),
    sqlite_with_rowid=False,
)

champions = Table(
    "champions",
    metadata,
    number_column("casino_id", primary_key=True),
    number_column("week", primary_key=True),
    number_column("account_id", primary_key=True),
    number_column("net_bets"),
    number_column("prize"),
    number_column("role_id", nullable=True),  # the role that the bot has given them, until it takes it back
    sqlite_with_rowid=False,
)

# What Discord has still to be told. See `bot.outbox`.
outbox = Table(
    "outbox",
    metadata,
    serial_column(),
    number_column("casino_id"),
    text_column("message"),
    number_column("made_at"),
    number_column("due_at"),
    number_column("tried_at", nullable=True),
    text_column("trouble", nullable=True),
    sqlite_autoincrement=True,
)

# --- The daily challenge and practice ---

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
