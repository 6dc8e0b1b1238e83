"""Reading a member's past play."""

from sqlalchemy import Connection, select

from bot.coach.record import Record
from bot.db import schema as s
from bot.ledger.members import Member
from bot.ledger.postings import Book
from bot.ledger.store import accounts, tallies
from bot.ledger.tally import Tally
from bot.tables.store import history
from domain.coach.verdicts import Played

CHART_POINTS = 500


def member_record(connection: Connection, member: Member, rounds: int) -> Record:
    chips = accounts.chips(connection, member)
    if (account := accounts.find(connection, member)) is None:
        return Record(chips, Tally(), [], [])
    entry = s.entries.c
    gains = select(entry.at, -entry.amount).where(entry.account_id == account.id, entry.book == Book.HOUSE.value)
    bankroll, held = [], chips.free + chips.staked
    for at, gain in connection.execute(gains.order_by(entry.id.desc()).limit(CHART_POINTS)):
        bankroll.append((at, held))
        held -= gain
    tally = tallies.load(connection, member.casino_id, account.id)
    return Record(chips, tally, bankroll[::-1], history.recent_rounds(connection, account.id, rounds))


def recent_rounds(connection: Connection, member: Member, most: int) -> list[Played]:
    account = accounts.find(connection, member)
    return history.recent_rounds(connection, account.id, most) if account else []
