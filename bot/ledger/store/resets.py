"""Resetting balances: a new season, `set`, an import, an erasure.

Chips on a table must not outlive a reset, and a dealt hand is never refunded. So the reset is written down,
and carried out in the transaction that settles the account's last stake, or at once if it has none.

A large server's are written down in one transaction, which makes them all or nothing, and carried out in several.
Until its turn comes, an account can do nothing but finish a dealt hand.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import BigInteger, Connection, Select, bindparam, delete, exists, func, insert, literal, select, update

from bot.db import prepared
from bot.db.database import publish, upsert
from bot.db.schema import (
    accounts,
    duels,
    entries,
    exported,
    imported,
    plays,
    possessions,
    ratings,
    resets,
    stakes,
    standings,
    tallies,
)
from bot.ledger.postings import BalanceChanged, Book, EntryKind, Posting
from bot.ledger.store import ledger
from bot.ledger.store.tallies import HAS_PLAYED, SEASON, past_season
from domain.ids import AccountId, CasinoId

APPLIED_AT_ONCE = 1000

_STAKED = exists().where(stakes.c.account_id == resets.c.account_id)
_PLANNED = select(resets.c.casino_id, resets.c.account_id).where(
    resets.c.account_id.in_(bindparam("ids", expanding=True))
)


def plan(
    connection: Connection,
    targets: Select[Any, Any, Any],
    kind: EntryKind,
    actor_id: int | None = None,
    note: str | None = None,
    archive_season: int | None = None,
) -> None:
    """`targets` selects an account's ID, its server and its new balance. Call `begin_resets` next."""
    details = (kind.value, "kind"), (actor_id, "actor_id"), (note, "note"), (archive_season, "archive_season")
    rows = targets.add_columns(*(literal(value, resets.c[name].type) for value, name in details))
    statement = upsert(connection.dialect.name, resets).from_select([c for c in resets.c if c.name != "prize"], rows)
    later = {name: statement.excluded[name] for name in ("balance", "kind", "actor_id", "note")}
    season = func.coalesce(resets.c.archive_season, statement.excluded.archive_season)
    connection.execute(
        statement.on_conflict_do_update(index_elements=["account_id"], set_={**later, "archive_season": season})
    )


def plan_one(
    connection: Connection,
    account_id: AccountId,
    balance: int,
    kind: EntryKind,
    actor_id: int | None = None,
    note: str | None = None,
) -> None:
    plan(connection, _to(balance).where(accounts.c.id == account_id), kind, actor_id, note)


def plan_season(connection: Connection, casino_id: CasinoId, season: int, balance: int, actor_id: int) -> None:
    everyone = _to(balance).where(accounts.c.casino_id == casino_id, accounts.c.user_id.is_not(None))
    plan(connection, everyone, EntryKind.SEASON, actor_id, archive_season=season)


def _to(balance: int) -> Select[Any, Any, Any]:
    return select(accounts.c.id, accounts.c.casino_id, literal(balance, BigInteger))


def apply_to(connection: Connection, account_ids: Collection[AccountId], now: float) -> None:
    """Carry out the resets of those of these accounts that have no stake left."""
    planned = defaultdict[CasinoId, list[AccountId]](list)
    for casino_id, account_id in prepared.select_in(connection, _PLANNED, list(account_ids)):
        planned[casino_id].append(account_id)
    for casino_id, accounts_there in planned.items():
        _apply(connection, casino_id, accounts_there, int(now))


def apply_some(connection: Connection, casino_id: CasinoId, now: float) -> bool:
    """Carry out a part of what is due in a server, small enough not to hold up play. True when none is left."""
    due = select(resets.c.account_id).where(resets.c.casino_id == casino_id, ~_STAKED)
    if account_ids := connection.scalars(due.order_by(resets.c.account_id).limit(APPLIED_AT_ONCE)).all():
        _apply(connection, casino_id, account_ids, int(now))
    return len(account_ids) < APPLIED_AT_ONCE


def servers_with_work(connection: Connection) -> list[CasinoId]:
    return list(connection.scalars(select(resets.c.casino_id).where(~_STAKED).distinct()))


def _apply(connection: Connection, casino_id: CasinoId, account_ids: Collection[AccountId], now: int) -> None:
    ledger.lock(connection, account_ids)
    chosen = resets.c.account_id.in_(account_ids)
    due = chosen, resets.c.account_id == accounts.c.id, ~_STAKED

    # A member's season ends here, not when the moderator said so, so that their last hand counts towards it.
    ended = select(resets.c.archive_season).where(chosen, resets.c.archive_season.is_not(None)).limit(1)
    if season := connection.scalar(ended):
        closing = (*due, resets.c.archive_season == season, accounts.c.user_id.is_not(None))
        final = select(accounts.c.casino_id, resets.c.archive_season, accounts.c.id, accounts.c.balance)
        running = tallies.c.casino_id == casino_id, tallies.c.period == SEASON
        played = exists().where(*running, tallies.c.account_id == accounts.c.id, HAS_PLAYED)
        connection.execute(insert(standings).from_select(list(standings.c), final.where(*closing, played)))
        theirs = tallies.c.account_id.in_(select(accounts.c.id).where(*closing))
        connection.execute(update(tallies).where(*running, theirs).values(period=past_season(season)))

    gain = resets.c.balance - accounts.c.balance
    for book, amount in (Book.WALLET, gain), (Book.HOUSE, -gain):
        columns = {
            "casino_id": accounts.c.casino_id,
            "account_id": accounts.c.id,
            "book": literal(book.value),
            "amount": amount,
            "kind": resets.c.kind,
            "at": literal(now, BigInteger),
            "actor_id": resets.c.actor_id,
            "note": resets.c.note,
        }
        # A moderator's reason is kept even if the balance was that already.
        rows = select(*columns.values()).where(*due, (gain != 0) | resets.c.note.is_not(None))
        connection.execute(insert(entries).from_select(list(columns), rows))
    reset = update(accounts).where(*due, gain != 0).values(balance=resets.c.balance).returning(accounts.c.id)
    publish(connection, [BalanceChanged(casino_id, account_id, None) for account_id in connection.scalars(reset)])

    won = select(resets.c.account_id, resets.c.prize).where(*due, resets.c.prize > 0, accounts.c.user_id.is_not(None))
    prizes = connection.execute(won).all()
    ledger.record(connection, [Posting(casino_id, winner, EntryKind.PRIZE, now, chips) for winner, chips in prizes])

    # Settling an erased member's hand, their last or not, has just given them a history again.
    erased = select(accounts.c.id).where(accounts.c.id.in_(account_ids), accounts.c.user_id.is_(None))
    for account_id in connection.scalars(erased).all():
        wipe_history(connection, casino_id, account_id)
    connection.execute(delete(resets).where(chosen, ~_STAKED))


def wipe_history(connection: Connection, casino_id: CasinoId, account_id: AccountId) -> None:
    connection.execute(delete(duels).where(duels.c.casino_id == casino_id, duels.c.rival_id == account_id))
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(badge=None))
    connection.execute(delete(plays).where(plays.c.account_id == account_id))
    for table in tallies, standings, ratings, duels, possessions, imported, exported:
        connection.execute(delete(table).where(table.c.casino_id == casino_id, table.c.account_id == account_id))


def waiting(connection: Connection, casino_id: CasinoId) -> int:
    """How many of the server's balances are still to be reset."""
    return connection.scalar(select(func.count()).where(resets.c.casino_id == casino_id)) or 0


def season_is_open(connection: Connection, casino_id: CasinoId, season: int) -> bool:
    """Whether a season that has been ended still lacks some closing balances."""
    return bool(
        connection.scalar(select(exists().where(resets.c.casino_id == casino_id, resets.c.archive_season == season)))
    )


def staked(connection: Connection, casino_id: CasinoId) -> frozenset[AccountId]:
    """The accounts whose resets are held up by chips on a table."""
    planned = exists().where(resets.c.account_id == stakes.c.account_id, resets.c.casino_id == casino_id)
    return frozenset(connection.scalars(select(stakes.c.account_id).where(planned)))
