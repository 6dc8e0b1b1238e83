"""Each member's running totals, for this week, this season and all time."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Double, Executable, case, cast, delete, select

from bot.db.database import upsert
from bot.db.schema import RECORDS, TALLIED, tallies
from bot.ledger.tally import HANDS_FOR_A_WIN_RATE, Tally
from bot.runtime.days import DAY_SECONDS
from domain.game.settlement import Outcome, Result
from domain.ids import AccountId, ServerId

ALL_TIME, SEASON = "all", "season"


def week(at: float) -> str:
    """Weeks begin on Monday, UTC. The first day of 1970 was a Thursday."""
    return f"week{(int(at) // DAY_SECONDS + 3) // 7}"


def past_season(number: int) -> str:
    return f"season{number}"


def of_round(guild_id: ServerId, account_id: AccountId, at: float, result: Result) -> list[dict[str, Any]]:
    hands, net = len(result.outcomes), result.net
    wins = result.outcomes.count(Outcome.WIN) + result.outcomes.count(Outcome.NATURAL)
    pushes = result.outcomes.count(Outcome.PUSH)
    won, lost = int(net > 0), int(net < 0)
    losses = hands - wins - pushes
    tally = Tally(hands, wins, pushes, losses, int(result.natural), net, 0, max(net, 0), won - lost, won, lost)
    return _rows(guild_id, account_id, at, tally)


def of_night(guild_id: ServerId, account_id: AccountId, at: float) -> list[dict[str, Any]]:
    return _rows(guild_id, account_id, at, Tally(nights=1))


def _rows(guild_id: ServerId, account_id: AccountId, at: float, tally: Tally) -> list[dict[str, Any]]:
    row = {"guild_id": guild_id, "account_id": account_id, **tally._asdict()}
    return [{**row, "period": period} for period in (ALL_TIME, SEASON, week(at))]


def add(connection: Connection, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        connection.execute(_add(connection.dialect.name), rows)


@cache
def _add(dialect: str) -> Executable:
    statement = upsert(dialect, tallies)
    old, new = tallies.c, statement.excluded
    streak = case((old.streak * new.streak >= 0, old.streak + new.streak), else_=new.streak)
    records = {
        "biggest_win": _greater(old.biggest_win, new.biggest_win),
        "streak": streak,
        "best_streak": _greater(old.best_streak, streak),
        "worst_streak": _greater(old.worst_streak, -streak),
    }
    totals = {name: old[name] + new[name] for name in TALLIED}
    hands = totals["hands"]
    totals["win_rate"] = case((hands >= HANDS_FOR_A_WIN_RATE, cast(totals["wins"], Double) / cast(hands, Double)))
    return statement.on_conflict_do_update(index_elements=list(tallies.primary_key), set_={**totals, **records})


def _greater(one: ColumnElement[int], other: ColumnElement[int]) -> ColumnElement[int]:
    return case((one > other, one), else_=other)


def load(connection: Connection, guild_id: ServerId, account_id: AccountId) -> Tally:
    mine = tallies.c.guild_id == guild_id, tallies.c.period == ALL_TIME, tallies.c.account_id == account_id
    row = connection.execute(select(*(tallies.c[name] for name in TALLIED + RECORDS)).where(*mine)).first()
    return Tally(*row) if row else Tally()


def prune(connection: Connection, now: float) -> None:
    """Past weeks are never shown."""
    connection.execute(delete(tallies).where(tallies.c.period.startswith("week"), tallies.c.period < week(now)))
