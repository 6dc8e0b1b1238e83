"""Shoes and rounds that have been dealt."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from sqlalchemy import Connection, and_, bindparam, insert, select, update

from bot.db import prepared
from bot.db.schema import accounts, heat_results, plays, rounds, shoes
from bot.ledger.store import possessions, tallies
from bot.tables.changes import TableChange
from domain.coach.verdicts import Played
from domain.fairness.records import RoundRecord, ShoeRecord, shoe_record
from domain.game.round import Game
from domain.game.rules import Rules
from domain.ids import AccountId, CasinoId, ChannelId, MemberId, TableId
from domain.table.events import HeatEnded, RoundSettled, ShoeOpened, ShoeRetired

Row = dict[str, Any]

_OPEN_SHOE, _ADD_ROUND, _ADD_PLAY = insert(shoes), insert(rounds), insert(plays)
_RETIRE_SHOE = update(shoes).where(shoes.c.table_id == bindparam("table"), shoes.c.number == bindparam("shoe"))


def record(connection: Connection, changes: Sequence[TableChange]) -> None:
    opened: list[Row] = []
    retired: list[Row] = []
    settled: list[Row] = []
    played: list[Row] = []
    counts: list[Row] = []
    for change in changes:
        table_id, casino_id, at = change.place.table_id, change.place.casino_id, int(change.at)
        for event in change.events:
            match event:
                case ShoeOpened():
                    opened.append(_shoe_row(change, event))
                case ShoeRetired(number, secret):
                    retired.append({"table": table_id, "shoe": number, "secret": secret, "retired_at": at})
                case RoundSettled(shoe_number, round):
                    where = {"table_id": table_id, "number": round.number, "shoe_number": shoe_number}
                    settled.append({**where, "at": at, "record": _json(round)})
                    played += _plays(table_id, event) if event.counts or round.game is not Game.HOUSE else ()
                    counts += _counts(casino_id, at, event) if event.counts else ()
                    for account, feat in event.feats:
                        possessions.earn(connection, casino_id, account, feat, at)
                case HeatEnded():
                    ended = {"table_id": table_id, "casino_id": casino_id, "result": _json(event)}
                    connection.execute(insert(heat_results), ended)
    for statement, rows in (_OPEN_SHOE, opened), (_RETIRE_SHOE, retired), (_ADD_ROUND, settled), (_ADD_PLAY, played):
        prepared.execute(connection, statement, rows)
    tallies.add(connection, counts)


def _shoe_row(change: TableChange, shoe: ShoeOpened) -> Row:
    place, table = change.place, change.table
    return {
        "table_id": place.table_id,
        "number": shoe.number,
        "casino_id": place.casino_id,
        "channel_id": place.channel_id,
        "commitment": shoe.commitment,
        "salt": shoe.salt,
        "rules": _json(table.terms.rules),
        "solo_account": table.dealt_in[0].player.account if table.mode.private else None,
    }


def _plays(table_id: TableId, settled: RoundSettled) -> Iterator[Row]:
    """One for each player, and one for each backer."""
    game = None if settled.record.game is Game.HOUSE else settled.record.game.value
    for box, result in enumerate(settled.results):
        where = {"table_id": table_id, "round_number": settled.record.number, "box": box, "game": game}
        yield {**where, "account_id": result.payouts[0].account, "backer": None}
        for backer, payout in enumerate(result.behind):
            yield {**where, "account_id": payout.account, "backer": backer}


def _counts(casino_id: CasinoId, at: int, settled: RoundSettled) -> Iterator[Row]:
    for box, result in enumerate(settled.results):
        yield from tallies.of_round(casino_id, result.payouts[0].account, at, result, settled.record.bets[box])
        for payout in result.behind:
            yield from tallies.of_backing(casino_id, payout.account, at, payout.net)


def _json(value: msgspec.Struct) -> str:
    return msgspec.json.encode(value).decode()


def recent_rounds(connection: Connection, account_id: AccountId, most: int, *, versus: bool = False) -> list[Played]:
    """Newest first. Those against other members come only with `versus`."""
    query = (
        select(plays.c.id, rounds.c.at, shoes.c.rules, rounds.c.record, plays.c.box, plays.c.backer)
        .select_from(plays)
        .join(rounds, and_(rounds.c.table_id == plays.c.table_id, rounds.c.number == plays.c.round_number))
        .join(shoes, and_(shoes.c.table_id == rounds.c.table_id, shoes.c.number == rounds.c.shoe_number))
        .where(plays.c.account_id == account_id, *([] if versus else [plays.c.game.is_(None)]))
        .order_by(plays.c.id.desc())
        .limit(most)
    )
    return [
        Played(id, at, msgspec.json.decode(rules, type=Rules), msgspec.json.decode(record, type=RoundRecord), *part)
        for id, at, rules, record, *part in connection.execute(query)
    ]


def retired_shoe(
    connection: Connection,
    casino_id: CasinoId,
    channel_id: ChannelId,
    prefix: str | None,
    asker: MemberId | None = None,
) -> ShoeRecord | None:
    """The server's retired shoe whose commitment begins so; with no prefix, the channel's latest.

    Others' solo tables do not count as the channel's.
    """
    query = select(shoes).where(shoes.c.casino_id == casino_id, shoes.c.retired_at.is_not(None))
    if prefix:
        query = query.where(shoes.c.commitment.between(prefix.ljust(64, "0"), prefix.ljust(64, "f")))
    else:
        own = select(accounts.c.id).where(accounts.c.casino_id == casino_id, accounts.c.user_id == asker)
        seen = shoes.c.solo_account.is_(None) | shoes.c.solo_account.in_(own)
        query = query.where(shoes.c.channel_id == channel_id, seen)
    newest = query.order_by(shoes.c.retired_at.desc(), shoes.c.table_id.desc(), shoes.c.number.desc()).limit(1)
    if (shoe := connection.execute(newest).first()) is None:
        return None
    dealt = select(rounds.c.record).where(rounds.c.table_id == shoe.table_id, rounds.c.shoe_number == shoe.number)
    records = (msgspec.json.decode(row, type=RoundRecord) for row in connection.scalars(dealt.order_by("number")))
    rules = msgspec.json.decode(shoe.rules, type=Rules)
    return shoe_record(shoe.commitment, shoe.secret, shoe.salt, rules, tuple(records))
