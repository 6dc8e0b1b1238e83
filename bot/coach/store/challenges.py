"""Each day's challenge, and each member's attempt at it."""

from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, and_, bindparam, delete, func, insert, select, update

from bot.db.schema import accounts, attempts, challenges
from bot.ledger.members import Member
from domain.coach.challenge import Attempt, Challenge, Streak
from domain.game.hand import Move
from domain.ids import AccountId, CasinoId

_SAME_DAY = and_(challenges.c.casino_id == attempts.c.casino_id, challenges.c.day == attempts.c.day)
_LATEST = (
    select(attempts.c.account_id, challenges.c.challenge, attempts.c.moves, attempts.c.answered_at, attempts.c.streak)
    .select_from(accounts.join(attempts, attempts.c.account_id == accounts.c.id).join(challenges, _SAME_DAY))
    .where(accounts.c.casino_id == bindparam("guild"), accounts.c.user_id == bindparam("user"))
)
_SAVE = update(attempts).where(attempts.c.account_id == bindparam("account"))


class Entry(NamedTuple):
    account_id: AccountId
    attempt: Attempt
    answered_at: float
    streak: Streak


def find(connection: Connection, casino_id: CasinoId, day: int) -> Challenge | None:
    query = select(challenges.c.challenge).where(challenges.c.casino_id == casino_id, challenges.c.day == day)
    stored = connection.scalar(query)
    return msgspec.json.decode(stored, type=Challenge) if stored else None


def add(connection: Connection, casino_id: CasinoId, challenge: Challenge) -> None:
    """Yesterday's stays, for whoever began it just before midnight."""
    connection.execute(
        delete(challenges).where(challenges.c.casino_id == casino_id, challenges.c.day < challenge.day - 1)
    )
    connection.execute(
        insert(challenges), {"casino_id": casino_id, "day": challenge.day, "challenge": _json(challenge)}
    )


def latest_entry(connection: Connection, member: Member) -> Entry | None:
    """None also once its challenge is no longer kept."""
    row = connection.execute(_LATEST, {"guild": member.casino_id, "user": member.user_id}).first()
    if row is None:
        return None
    attempt = Attempt(msgspec.json.decode(row.challenge, type=Challenge), tuple(map(Move, row.moves.split())))
    return Entry(row.account_id, attempt, row.answered_at, msgspec.json.decode(row.streak, type=Streak))


def begin(connection: Connection, casino_id: CasinoId, account_id: AccountId, challenge: Challenge) -> Entry:
    """In place of the member's last attempt, whose streak it takes over."""
    ended = connection.scalar(delete(attempts).where(attempts.c.account_id == account_id).returning(attempts.c.streak))
    entry = Entry(account_id, Attempt(challenge), 0, msgspec.json.decode(ended, type=Streak) if ended else Streak())
    whose = {"account_id": account_id, "casino_id": casino_id, "day": challenge.day}
    connection.execute(insert(attempts), whose | _columns(entry))
    return entry


def save(connection: Connection, entry: Entry) -> None:
    connection.execute(_SAVE, {"account": entry.account_id, **_columns(entry)})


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
        "answered_at": entry.answered_at,
        "points": None if attempt.question else attempt.points,
        "streak": _json(entry.streak),
    }


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()
