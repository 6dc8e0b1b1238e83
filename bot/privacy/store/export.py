"""All that the ledger and the history hold about a member. Tables in play are left out: they hold secrets."""

from typing import Any

import msgspec
from sqlalchemy import Connection, Select, and_, select

from bot.db import schema as s
from bot.ledger.members import Member
from bot.ledger.postings import Book
from bot.ledger.store import accounts
from domain.fairness.records import RoundRecord
from domain.game.rules import Rules

Json = dict[str, Any]
Part = dict[int, Json]
"""Some rows of a long list, by their IDs, oldest first."""

_ROWS_AT_ONCE = 250
_KEYS = "id", "casino_id", "account_id", "user_id", "hash", "rival_id", "met", "import_id"
_BY_ACCOUNT = {
    "statistics": s.tallies,
    "seasons": s.standings,
    "weeks_won": s.champions,
    "resets_due": s.resets,
    "rating": s.ratings,
    "duels": s.duels,
    "possessions": s.possessions,
    "last_import": s.imported,
    "last_exports": s.exported,
}


def summary(connection: Connection, member: Member) -> Json:
    """All but the lists that grow with every round."""
    data: Json = {"server_id": str(member.casino_id), "user_id": str(member.user_id)}
    if name := accounts.actor_name(connection, member):
        data["name_in_the_ledger"] = name
    if erased := accounts.tombstone(connection, member):
        data["erased"] = _without_keys(erased._asdict())
    if anywhere := accounts.tombstone(connection, member._replace(casino_id=accounts.EVERY_CHAT)):
        data["break_in_every_chat_until"] = anywhere.break_until
    listed = s.imports.c.casino_id == member.casino_id, s.imports.c.user_id == member.user_id
    if row := connection.execute(select(s.imports.c.name, s.imports.c.balance).where(*listed)).first():
        data["unconfirmed_import"] = row._asdict()
    if account := accounts.find(connection, member):
        data["account"] = _without_keys(account._asdict())
        for title, table in _BY_ACCOUNT.items():
            theirs = select(table).where(table.c.casino_id == member.casino_id, table.c.account_id == account.id)
            data[title] = [_without_keys(row._asdict()) for row in connection.execute(theirs)]
    return data


def _without_keys(row: Json) -> Json:
    return {name: value for name, value in row.items() if name not in _KEYS}


def ledger(connection: Connection, member: Member, after: int) -> Part:
    if (account := accounts.find(connection, member)) is None:
        return {}
    by = select(s.actors.c.name).where(s.actors.c.id == s.entries.c.actor_id).scalar_subquery()
    return _part(connection, _entries().add_columns(by.label("by")).where(s.entries.c.account_id == account.id), after)


def changes_made(connection: Connection, member: Member, after: int) -> Part:
    """What the member did to balances, as a moderator or by a gift."""
    if (actor_id := accounts.find_actor(connection, member)) is None:
        return {}
    entry = s.entries.c
    whose = select(s.accounts.c.name).where(s.accounts.c.id == entry.account_id).scalar_subquery()
    made = entry.casino_id == member.casino_id, entry.table_id.is_(None), entry.actor_id == actor_id
    return _part(connection, _entries().add_columns(whose.label("member")).where(*made), after)


def rounds(connection: Connection, member: Member, after: int) -> Part:
    if (account := accounts.find(connection, member)) is None:
        return {}
    play, round = s.plays.c, s.rounds.c
    query = (
        select(play.id, round.at, play.box.label("seat"), play.backer, round.record)
        .join_from(s.plays, s.rounds, and_(round.table_id == play.table_id, round.number == play.round_number))
        .where(play.account_id == account.id)
    )
    part = _part(connection, query, after)
    for row in part.values():
        record = msgspec.json.decode(row.pop("record"))
        row.update(_own_hand(record, row["seat"]) if "game" in record else record)
    return part


def _own_hand(stored: Json, box: int) -> Json:
    """Of a round between members, whose record has cards that were never shown."""
    record = msgspec.convert(stored, RoundRecord)
    cards = " ".join(record.as_it_ended(Rules()).hand(box).cards)
    return {"game": record.game, "number": record.number, "cards": cards, "net": record.nets[box]}


def _entries() -> Select[Any, Any, Any, Any, Any]:
    entry = s.entries.c
    return select(entry.id, entry.at, entry.kind, entry.amount, entry.note).where(entry.book == Book.WALLET.value)


def _part(connection: Connection, query: Any, after: int) -> Part:
    key = query.selected_columns.id
    rows = connection.execute(query.where(key > after).order_by(key).limit(_ROWS_AT_ONCE))
    return {row.id: _without_keys(row._asdict()) for row in rows}
