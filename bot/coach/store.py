"""The coach's SQL: each day's challenge and the attempts at it, what learners know, and past play."""

from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from bot.casinos import store as casinos
from bot.db import schema
from bot.db.schema import attempts, challenges, learners
from bot.ledger.members import Chips, Member
from bot.ledger.postings import Book, Tally
from bot.ledger.store import accounts, tallies
from bot.tables.store import history
from domain.coach.challenge import Attempt, Challenge, Streak
from domain.coach.practice import Learner
from domain.coach.verdicts import Played
from domain.game.hand import Move
from domain.ids import AccountId, CasinoId

DAYS_AHEAD = 2
"""How far a change of time zone can leave a stored day ahead of today. Only a wrong clock stores a later one."""
CHART_POINTS = 500

_SAME_DAY = and_(challenges.c.casino_id == attempts.c.casino_id, challenges.c.day == attempts.c.day)
_LATEST_ENTRY = (
    select(attempts.c.account_id, challenges.c.challenge, attempts.c.moves, attempts.c.streak)
    .select_from(
        schema.accounts.join(attempts, attempts.c.account_id == schema.accounts.c.id).join(challenges, _SAME_DAY)
    )
    .where(schema.accounts.c.casino_id == bindparam("guild"), schema.accounts.c.user_id == bindparam("user"))
)
_SAVE_ENTRY = update(attempts).where(attempts.c.account_id == bindparam("account"))
_LOAD_LEARNER = select(learners.c.learner).where(learners.c.account_id == bindparam("account"))
_SAVE_LEARNER = update(learners).where(learners.c.account_id == bindparam("account"))


class Record(NamedTuple):
    """What `/stats` knows of a member."""

    chips: Chips
    tally: Tally
    bankroll: list[tuple[float, int]]
    """Free and staked chips together, after each of the latest changes, oldest first."""
    rounds: list[Played]
    timezone: str = "UTC"


class Entry(NamedTuple):
    account_id: AccountId
    attempt: Attempt
    streak: Streak


def find_challenge(connection: Connection, casino_id: CasinoId, day: int) -> Challenge | None:
    query = select(challenges.c.challenge).where(challenges.c.casino_id == casino_id, challenges.c.day == day)
    stored = connection.scalar(query)
    return msgspec.json.decode(stored, type=Challenge) if stored else None


def add_challenge(connection: Connection, casino_id: CasinoId, challenge: Challenge) -> None:
    """The one before it stays, for whoever has yet to finish that. Those that a wrong clock set for later go."""
    here, day = challenges.c.casino_id == casino_id, challenges.c.day
    previous = connection.scalar(select(func.max(day)).where(here, day < challenge.day)) or 0
    connection.execute(delete(challenges).where(here, (day < previous) | (day > challenge.day + DAYS_AHEAD)))
    connection.execute(
        insert(challenges), {"casino_id": casino_id, "day": challenge.day, "challenge": _json(challenge)}
    )


def latest_entry(connection: Connection, member: Member) -> Entry | None:
    """None also once its challenge is no longer kept."""
    row = connection.execute(_LATEST_ENTRY, {"guild": member.casino_id, "user": member.user_id}).first()
    if row is None:
        return None
    attempt = Attempt(msgspec.json.decode(row.challenge, type=Challenge), tuple(map(Move, row.moves.split())))
    return Entry(row.account_id, attempt, msgspec.json.decode(row.streak, type=Streak))


def begin_entry(connection: Connection, casino_id: CasinoId, account_id: AccountId, challenge: Challenge) -> Entry:
    """In place of the member's last attempt, whose streak it takes over."""
    ended = connection.scalar(delete(attempts).where(attempts.c.account_id == account_id).returning(attempts.c.streak))
    entry = Entry(account_id, Attempt(challenge), msgspec.json.decode(ended, type=Streak) if ended else Streak())
    whose = {"account_id": account_id, "casino_id": casino_id, "day": challenge.day}
    connection.execute(insert(attempts), whose | _columns(entry))
    return entry


def save_entry(connection: Connection, entry: Entry) -> None:
    connection.execute(_SAVE_ENTRY, {"account": entry.account_id, **_columns(entry)})


def place(connection: Connection, casino_id: CasinoId, attempt: Attempt) -> tuple[int, int]:
    """A finished attempt's place, and how many have finished that day's challenge so far."""
    points = attempts.c.points
    query = select(func.count().filter(points > attempt.points), func.count(points))
    ahead, finished = connection.execute(
        query.where(attempts.c.casino_id == casino_id, attempts.c.day == attempt.challenge.day)
    ).one()
    return ahead + 1, finished


def _columns(entry: Entry) -> dict[str, object]:
    attempt = entry.attempt
    return {
        "moves": " ".join(attempt.moves),
        "points": None if attempt.question else attempt.points,
        "streak": _json(entry.streak),
    }


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()


def load_learner(connection: Connection, account_id: AccountId) -> Learner:
    stored = connection.scalar(_LOAD_LEARNER, {"account": account_id})
    return msgspec.json.decode(stored, type=Learner) if stored else Learner()


def save_learner(connection: Connection, casino_id: CasinoId, account_id: AccountId, learner: Learner) -> None:
    stored = msgspec.json.encode(learner).decode()
    if not connection.execute(_SAVE_LEARNER, {"account": account_id, "learner": stored}).rowcount:
        connection.execute(insert(learners), {"account_id": account_id, "casino_id": casino_id, "learner": stored})


def member_record(connection: Connection, member: Member, rounds: int) -> Record:
    chips = accounts.chips(connection, member)
    if (account := accounts.find(connection, member)) is None:
        return Record(chips, Tally(), [], [])
    entry = schema.entries.c
    gains = select(entry.at, -entry.amount).where(entry.account_id == account.id, entry.book == Book.HOUSE.value)
    bankroll, held = [], chips.free + chips.staked
    for at, gain in connection.execute(gains.order_by(entry.id.desc()).limit(CHART_POINTS)):
        bankroll.append((at, held))
        held -= gain
    tally = tallies.load(connection, member.casino_id, account.id)
    timezone = casinos.calendar(connection, member.casino_id).zone
    return Record(chips, tally, bankroll[::-1], history.recent_rounds(connection, account.id, rounds), timezone)


def recent_rounds(connection: Connection, member: Member, most: int, *, versus: bool = False) -> list[Played]:
    account = accounts.find(connection, member)
    return history.recent_rounds(connection, account.id, most, versus=versus) if account else []


def export(connection: Connection, account_id: AccountId | None) -> dict[str, Any]:
    """The hand that is waiting in practice is part of it. The challenge's hands belong to the server."""
    data: dict[str, Any] = {}
    if attempt := connection.execute(select(attempts).where(attempts.c.account_id == account_id)).first():
        data["challenge"] = {
            "day": attempt.day,
            "moves": attempt.moves.split(),
            "points": attempt.points,
            "streak": msgspec.json.decode(attempt.streak),
        }
    if learner := connection.scalar(select(learners.c.learner).where(learners.c.account_id == account_id)):
        data["practice"] = msgspec.json.decode(learner)
    return data


def erase(connection: Connection, account_id: AccountId) -> None:
    for table in attempts, learners:
        connection.execute(delete(table).where(table.c.account_id == account_id))
