"""Shoes and rounds that have been dealt."""

from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, and_, bindparam, insert, select, update

from bot.db import prepared
from bot.db.schema import accounts, heat_results, plays, rounds, shoes
from bot.ledger.store import tallies
from bot.tables.changes import Change
from domain.coach.verdicts import Played
from domain.fairness.records import RoundRecord, ShoeRecord, shoe_record
from domain.game.rules import Rules
from domain.ids import AccountId, ChannelId, MemberId, ServerId
from domain.table.events import HeatEnded, RoundSettled, ShoeOpened, ShoeRetired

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
                    where: dict[str, Any] = {
                        "table_id": table_id,
                        "number": number,
                        "guild_id": guild_id,
                        "channel_id": channel_id,
                    }
                    terms, rules = change.table.terms, _json(change.table.terms.rules)
                    where["solo_account"] = change.table.dealt_in[0].player.account if terms.solo else None
                    opened.append({**where, "commitment": commitment, "salt": salt, "rules": rules})
                case ShoeRetired(number, secret):
                    retired.append({"table": table_id, "shoe": number, "secret": secret, "retired_at": at})
                case RoundSettled(shoe_number, round, results):
                    where = {"table_id": table_id, "number": round.number, "shoe_number": shoe_number}
                    settled.append({**where, "at": at, "record": _json(round)})
                    for box, result in enumerate(results):
                        play = {"table_id": table_id, "round_number": round.number, "box": box}
                        account = result.payouts[0].account
                        played.append({**play, "account_id": account, "backer": None})
                        counts += tallies.of_round(guild_id, account, at, result, round.bets[box])
                        for backer, payout in enumerate(result.behind):
                            played.append({**play, "account_id": payout.account, "backer": backer})
                            counts += tallies.of_backing(guild_id, payout.account, at, payout.net)
                case HeatEnded():
                    ended = {"table_id": table_id, "guild_id": guild_id, "result": _json(event)}
                    connection.execute(insert(heat_results), ended)
    for statement, rows in (_OPEN_SHOE, opened), (_RETIRE_SHOE, retired), (_ADD_ROUND, settled), (_ADD_PLAY, played):
        prepared.execute(connection, statement, rows)
    tallies.add(connection, counts)


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()


def recent_rounds(connection: Connection, account_id: AccountId, most: int | None) -> list[Played]:
    """Newest first."""
    query = (
        select(plays.c.id, rounds.c.at, shoes.c.rules, rounds.c.record, plays.c.box, plays.c.backer)
        .select_from(plays)
        .join(rounds, and_(rounds.c.table_id == plays.c.table_id, rounds.c.number == plays.c.round_number))
        .join(shoes, and_(shoes.c.table_id == rounds.c.table_id, shoes.c.number == rounds.c.shoe_number))
        .where(plays.c.account_id == account_id)
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [
        Played(id, at, msgspec.json.decode(rules, type=Rules), msgspec.json.decode(record, type=RoundRecord), *part)
        for id, at, rules, record, *part in connection.execute(query)
    ]


def retired_shoe(
    connection: Connection, guild_id: ServerId, channel_id: ChannelId, prefix: str | None, asker: MemberId | None = None
) -> ShoeRecord | None:
    """The server's retired shoe whose commitment begins so; with no prefix, the channel's latest.

    Others' solo tables do not count as the channel's.
    """
    query = select(shoes).where(shoes.c.guild_id == guild_id, shoes.c.retired_at.is_not(None))
    if prefix:
        query = query.where(shoes.c.commitment.between(prefix.ljust(64, "0"), prefix.ljust(64, "f")))
    else:
        own = select(accounts.c.id).where(accounts.c.guild_id == guild_id, accounts.c.user_id == asker)
        seen = shoes.c.solo_account.is_(None) | shoes.c.solo_account.in_(own)
        query = query.where(shoes.c.channel_id == channel_id, seen)
    newest = query.order_by(shoes.c.retired_at.desc(), shoes.c.table_id.desc(), shoes.c.number.desc()).limit(1)
    if (shoe := connection.execute(newest).first()) is None:
        return None
    dealt = select(rounds.c.record).where(rounds.c.table_id == shoe.table_id, rounds.c.shoe_number == shoe.number)
    records = (msgspec.json.decode(row, type=RoundRecord) for row in connection.scalars(dealt.order_by("number")))
    rules = msgspec.json.decode(shoe.rules, type=Rules)
    return shoe_record(shoe.commitment, shoe.secret, shoe.salt, rules, tuple(records))
