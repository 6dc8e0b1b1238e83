"""Which weeks have had their honours, and who won them."""

from sqlalchemy import Connection, delete, exists, func, insert, select, update

from bot.db.database import upsert
from bot.db.schema import accounts, champions, honours, roles, tallies
from bot.economy.boards import Champion, Rank
from bot.ledger.store.tallies import week as week_period
from bot.runtime.port import Role
from domain.ids import CasinoId, RoleId


def begin_with(connection: Connection, casino_id: CasinoId, week: int) -> None:
    row = upsert(connection.dialect.name, honours).values(casino_id=casino_id, next_week=week)
    connection.execute(row.on_conflict_do_update(index_elements=["casino_id"], set_={"next_week": week}))


def stop(connection: Connection, casino_id: CasinoId) -> None:
    connection.execute(delete(honours).where(honours.c.casino_id == casino_id))


def behind(connection: Connection, week: int) -> set[CasinoId]:
    """The servers that have an earlier week still to honour."""
    return set(connection.scalars(select(honours.c.casino_id).where(honours.c.next_week < week)))


def mend(connection: Connection, this_week: int) -> None:
    """A week that lies impossibly far ahead was reached under a wrong clock. No week is honoured twice."""
    crowned = select(func.max(champions.c.week) + 1).where(champions.c.casino_id == honours.c.casino_id)
    after_the_last = crowned.where(champions.c.week.between(this_week, this_week + 1)).scalar_subquery()
    wrong = update(honours).where(honours.c.next_week > this_week + 2)
    connection.execute(wrong.values(next_week=func.coalesce(after_the_last, this_week)))


def next_week(connection: Connection, casino_id: CasinoId) -> int | None:
    return connection.scalars(select(honours.c.next_week).where(honours.c.casino_id == casino_id)).first()


def close_week(connection: Connection, casino_id: CasinoId, week: int) -> bool:
    """True only the first time."""
    due = update(honours).where(honours.c.casino_id == casino_id, honours.c.next_week == week)
    return connection.execute(due.values(next_week=week + 1)).rowcount == 1


def had_play(connection: Connection, casino_id: CasinoId, week: int) -> bool:
    played = exists().where(tallies.c.casino_id == casino_id, tallies.c.period == week_period(week))
    return bool(connection.scalar(select(played)))


def add_champion(connection: Connection, casino_id: CasinoId, week: int, rank: Rank, prize: int) -> None:
    who = {"casino_id": casino_id, "week": week, "account_id": rank.account_id}
    connection.execute(insert(champions).values(**who, net_bets=int(rank.score), prize=prize))


def all_champions(connection: Connection, casino_id: CasinoId) -> list[Champion]:
    won = champions.c
    query = (
        select(won.week, won.account_id, accounts.c.user_id, accounts.c.name, won.net_bets, won.prize, won.role_id)
        .join_from(champions, accounts, accounts.c.id == won.account_id)
        .where(won.casino_id == casino_id, accounts.c.user_id.is_not(None))
        .order_by(won.week, won.account_id)
    )
    return [Champion(*row) for row in connection.execute(query)]


def note_role(connection: Connection, casino_id: CasinoId, champion: Champion, role_id: RoleId | None) -> None:
    won = champions.c
    theirs = won.casino_id == casino_id, won.week == champion.week, won.account_id == champion.account_id
    connection.execute(update(champions).where(*theirs).values(role_id=role_id))


def note_made_role(connection: Connection, casino_id: CasinoId, role_id: RoleId) -> None:
    connection.execute(insert(roles).values(casino_id=casino_id, role_id=role_id))


def role(connection: Connection, role_id: RoleId) -> Role:
    return Role(role_id, made_by_the_bot=bool(connection.scalar(select(exists().where(roles.c.role_id == role_id)))))
