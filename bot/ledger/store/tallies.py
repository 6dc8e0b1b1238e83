"""Each member's running totals, for this week, this season and all time."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Double, Executable, case, cast, delete, func, select, update

from bot.casinos import store as casinos
from bot.db import prepared
from bot.db.database import upsert
from bot.db.schema import RECORDS, TALLIED, accounts, tallies
from bot.ledger.postings import HANDS_COUNTED, HANDS_TO_RANK, PARTS_OF_A_BET, Tally
from bot.runtime.days import DAY_SECONDS, Calendar
from domain.game.settlement import BoxResult, Outcome
from domain.ids import AccountId, CasinoId

ALL_TIME, SEASON = "all", "season"
# A backer has a net but no hands. A tournament or a challenge gives neither.
HAS_PLAYED = (tallies.c.hands > 0) | (tallies.c.net != 0)


def week(number: int) -> str:
    return f"week{number}"


def past_season(number: int) -> str:
    return f"season{number}"


def of_round(
    casino_id: CasinoId, account_id: AccountId, at: float, result: BoxResult, bet: int
) -> list[dict[str, Any]]:
    """`bet` is the initial one, before any double or split."""
    hands, net = len(result.outcomes), result.net
    wins = result.outcomes.count(Outcome.WIN) + result.outcomes.count(Outcome.NATURAL)
    pushes = result.outcomes.count(Outcome.PUSH)
    won, lost = int(net > 0), int(net < 0)
    losses = hands - wins - pushes
    tally = Tally(hands, wins, pushes, losses, int(result.natural), net, 0, max(net, 0), won - lost, won, lost)
    # Side bets are left out, or one lucky pair would outweigh a week of good play.
    net_bets = round(PARTS_OF_A_BET * (sum(result.hand_nets) + result.insurance_net) / bet)
    return _rows(casino_id, account_id, at, tally, net_bets)


def of_backing(casino_id: CasinoId, account_id: AccountId, at: float, net: int) -> list[dict[str, Any]]:
    return _rows(casino_id, account_id, at, Tally(net=net))


def of_tournament_win(casino_id: CasinoId, account_id: AccountId, at: float) -> list[dict[str, Any]]:
    return _rows(casino_id, account_id, at, Tally(nights=1))


def _rows(
    casino_id: CasinoId, account_id: AccountId, at: float, tally: Tally, net_bets: int = 0
) -> list[dict[str, Any]]:
    return [{"casino_id": casino_id, "account_id": account_id, "at": at, "net_bets": net_bets, **tally._asdict()}]


def _in_each_period(count: dict[str, Any], week_number: int) -> list[dict[str, Any]]:
    row = {name: value for name, value in count.items() if name != "at"}
    periods = {ALL_TIME: None, SEASON: None, week(week_number): count["net_bets"]}
    return [{**row, "period": period, "net_bets": net} for period, net in periods.items()]


def finish_challenge(connection: Connection, casino_id: CasinoId, account_id: AccountId, day: int, points: int) -> None:
    """Count a day's points in that day's week, and add the challenge's bonus to the member's next daily chips."""
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(challenge_bonus=1))
    [count], number = _rows(casino_id, account_id, 0, Tally()), casinos.calendar(connection, casino_id).week_of(day)
    statement = upsert(connection.dialect.name, tallies)
    total = {"challenge": func.coalesce(tallies.c.challenge, 0) + statement.excluded.challenge}
    rows = [row | {"challenge": points} for row in _in_each_period(count, number)]
    connection.execute(statement.on_conflict_do_update(index_elements=list(tallies.primary_key), set_=total), rows)


def add(connection: Connection, counts: Sequence[dict[str, Any]]) -> None:
    calendars = {casino_id: casinos.calendar(connection, casino_id) for casino_id in {c["casino_id"] for c in counts}}
    rows = [row for c in counts for row in _in_each_period(c, calendars[c["casino_id"]].week(c["at"]))]
    prepared.execute(connection, _add(connection.dialect.name), rows)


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
    counted = func.coalesce(old.net_bets + new.net_bets, new.net_bets)
    totals["net_bets"] = case((old.hands < HANDS_COUNTED, counted), else_=old.net_bets)
    hands = totals["hands"]
    totals["win_rate"] = case((hands >= HANDS_TO_RANK, cast(totals["wins"], Double) / cast(hands, Double)))
    return statement.on_conflict_do_update(index_elements=list(tallies.primary_key), set_={**totals, **records})


def _greater(one: ColumnElement[int], other: ColumnElement[int]) -> ColumnElement[int]:
    return case((one > other, one), else_=other)


def load(connection: Connection, casino_id: CasinoId, account_id: AccountId) -> Tally:
    mine = tallies.c.casino_id == casino_id, tallies.c.period == ALL_TIME, tallies.c.account_id == account_id
    row = connection.execute(select(*(tallies.c[name] for name in TALLIED + RECORDS)).where(*mine)).first()
    return Tally(*row) if row else Tally()


def prune(connection: Connection, now: float, spared: Collection[CasinoId]) -> None:
    """Weeks before the last are never shown, unless a server has yet to have their honours."""
    earliest_week = Calendar().week(now - 2 * DAY_SECONDS)  # in any time zone
    old = tallies.c.period.startswith("week"), tallies.c.period < week(earliest_week - 1)
    connection.execute(delete(tallies).where(*old, tallies.c.casino_id.not_in(spared)))
