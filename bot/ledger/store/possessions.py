"""What members have earned or bought, and the badge that each wears. An item is a badge's emoji, or a role's ID."""

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.db import prepared
from bot.db.database import publish, upsert
from bot.db.schema import accounts, possessions
from bot.ledger.members import BadgeChanged, Member
from domain.badges import Feat
from domain.ids import AccountId, CasinoId, MemberId

_OWNED = select(possessions.c.item).where(possessions.c.account_id.in_(bindparam("ids", expanding=True)))


def earn(connection: Connection, casino_id: CasinoId, account_id: AccountId, feat: Feat, now: float) -> None:
    """A member's first badge is worn at once. An erased account earns nothing."""
    if (feat.value,) in prepared.select_in(connection, _OWNED, [account_id]):  # as at a full table, in every round
        return
    account = connection.execute(select(accounts.c.user_id, accounts.c.badge).filter_by(id=account_id)).first()
    if account and account.user_id and add(connection, casino_id, account_id, feat.value, now):
        bare = update(accounts).where(accounts.c.id == account_id, accounts.c.badge.is_(None))
        connection.execute(bare.values(badge=feat.value))
        publish(connection, [BadgeChanged(casino_id, account.user_id, account.badge or feat.value, feat)])


def add(connection: Connection, casino_id: CasinoId, account_id: AccountId, item: str, now: float) -> bool:
    """False if the member had it already."""
    row = upsert(connection.dialect.name, possessions).on_conflict_do_nothing().returning(possessions.c.item)
    values = {"account_id": account_id, "item": item, "casino_id": casino_id, "at": int(now)}
    return connection.execute(row, values).first() is not None


def remove(connection: Connection, account_id: AccountId, item: str) -> None:
    connection.execute(delete(possessions).where(possessions.c.account_id == account_id, possessions.c.item == item))


def of(connection: Connection, account_id: AccountId) -> list[str]:
    """In the order in which they came."""
    theirs = select(possessions.c.item).where(possessions.c.account_id == account_id)
    return list(connection.scalars(theirs.order_by(possessions.c.at, possessions.c.item)))


def wear(connection: Connection, member: Member, account_id: AccountId, badge: str | None) -> None:
    connection.execute(update(accounts).where(accounts.c.id == account_id).values(badge=badge))
    publish(connection, [BadgeChanged(member.casino_id, member.user_id, badge)])


def worn(connection: Connection, casino_id: CasinoId) -> dict[MemberId, str]:
    wearers = select(accounts.c.user_id, accounts.c.badge).where(accounts.c.casino_id == casino_id)
    return dict(connection.execute(wearers.where(accounts.c.badge.is_not(None))).all())
