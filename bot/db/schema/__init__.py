"""Every table, in a module for each feature. A change here needs a migration."""

from bot.db.schema.casinos import casinos
from bot.db.schema.coach import attempts, challenges, learners
from bot.db.schema.columns import metadata
from bot.db.schema.economy import announcements, champions, honours, imports
from bot.db.schema.installation import interactions, notes
from bot.db.schema.ledger import (
    RECORDS,
    TALLIED,
    accounts,
    actors,
    entries,
    resets,
    stakes,
    standings,
    tallies,
    tombstones,
)
from bot.db.schema.tables import damaged_tables, plays, rounds, shoes, tables
from bot.db.schema.tournaments import heat_results, tournaments

__all__ = [
    "RECORDS",
    "TALLIED",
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
    "interactions",
    "learners",
    "metadata",
    "notes",
    "plays",
    "resets",
    "rounds",
    "shoes",
    "stakes",
    "standings",
    "tables",
    "tallies",
    "tombstones",
    "tournaments",
]
