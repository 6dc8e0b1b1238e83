"""Shoes and rounds that have been dealt."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, and_, bindparam, insert, select, update

from bot.db.schema import plays, rounds, shoes
from bot.ledger.store import tallies
from bot.tables.changes import Change
from domain.coach.verdicts import Played
from domain.fairness.records import RoundRecord, ShoeRecord
from domain.game.rules import Rules
from domain.ids import AccountId, ChannelId, ServerId
from domain.table.events import NightWon, RoundSettled, ShoeOpened, ShoeRetired

_OPEN_SHOE, _ADD_ROUND, _ADD_PLAY = insert(shoes), insert(rounds), insert(plays)
_RETIRE_SHOE = update(shoes).where(shoes.c.table_id == bindparam("table"), shoes.c.number == bindparam("shoe"))


def record(connection: Connection, changes: Sequence[Change]) -> None:
    opened: list[dict[str, Any]] = []
    retired: list[dict[str, Any]] = []
    settled: list[dict[str, Any]] = []
    played: list[dict[str, Any]] = []
    counts: list[dict[str, Any]] = []
    for change in changes:
        (table_id, guild_id, channel_id, _), at = change.place, int(change.at)
        for event in change.events:
            match event:
                case ShoeOpened(number, commitment, salt):
                    where = {"table_id": table_id, "number": number, "guild_id": guild_id, "channel_id": channel_id}
                    rules = _json(change.table.terms.rules)
                    opened.append({**where, "commitment": commitment, "salt": salt, "rules": rules})
                case ShoeRetired(number, secret):
                    retired.append({"table": table_id, "shoe": number, "secret": secret, "retired_at": at})
                case RoundSettled(shoe_number, round, results):
                    where = {"table_id": table_id, "number": round.number, "shoe_number": shoe_number}
                    settled.append({**where, "at": at, "record": _json(round)})
                    for box, (account, result) in enumerate(results):
                        played.append(
                            {"account_id": account, "table_id": table_id, "round_number": round.number, "box": box}
                        )
                        counts += tallies.of_round(guild_id, account, at, result, round.bets[box])
                case NightWon(accounts):
                    counts += (row for account in accounts for row in tallies.of_night(guild_id, account, at))
    for statement, rows in (_OPEN_SHOE, opened), (_RETIRE_SHOE, retired), (_ADD_ROUND, settled), (_ADD_PLAY, played):
        if rows:
            connection.execute(statement, rows)
    tallies.add(connection, counts)


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()


def recent_rounds(connection: Connection, account_id: AccountId, most: int | None) -> list[Played]:
    """Newest first."""
    query = (
        select(rounds.c.at, shoes.c.rules, rounds.c.record, plays.c.box)
        .select_from(plays)
        .join(rounds, and_(rounds.c.table_id == plays.c.table_id, rounds.c.number == plays.c.round_number))
        .join(shoes, and_(shoes.c.table_id == rounds.c.table_id, shoes.c.number == rounds.c.shoe_number))
        .where(plays.c.account_id == account_id)
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [
        Played(at, msgspec.json.decode(rules, type=Rules), msgspec.json.decode(record, type=RoundRecord), box)
        for at, rules, record, box in connection.execute(query)
    ]


def retired_shoe(
    connection: Connection, guild_id: ServerId, channel_id: ChannelId, prefix: str | None
) -> ShoeRecord | None:
    """The server's retired shoe whose commitment begins so; with no prefix, the channel's latest."""
    query = select(shoes).where(shoes.c.guild_id == guild_id, shoes.c.retired_at.is_not(None))
    if prefix:
        query = query.where(shoes.c.commitment.between(prefix.ljust(64, "0"), prefix.ljust(64, "f")))
    else:
        query = query.where(shoes.c.channel_id == channel_id)
    newest = query.order_by(shoes.c.retired_at.desc(), shoes.c.table_id.desc(), shoes.c.number.desc()).limit(1)
    if (shoe := connection.execute(newest).first()) is None:
        return None
    dealt = select(rounds.c.record).where(rounds.c.table_id == shoe.table_id, rounds.c.shoe_number == shoe.number)
    records = (msgspec.json.decode(row, type=RoundRecord) for row in connection.scalars(dealt.order_by("number")))
    rules = msgspec.json.decode(shoe.rules, type=Rules)
    return ShoeRecord("holecard-shoe-1", shoe.commitment, shoe.secret, shoe.salt, rules, tuple(records))
