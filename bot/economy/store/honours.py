"""Which weeks have had their honours, and who won them."""

from sqlalchemy import Connection, delete, exists, insert, select, update

from bot.db.database import upsert
from bot.db.schema import accounts, champions, honours, tallies
from bot.economy.announcements import Champion
from bot.economy.boards import Rank
from bot.ledger.store.tallies import week as week_period
from domain.ids import RoleId, ServerId


def begin_with(connection: Connection, guild_id: ServerId, week: int) -> None:
    row = upsert(connection.dialect.name, honours).values(guild_id=guild_id, next_week=week)
    connection.execute(row.on_conflict_do_update(index_elements=["guild_id"], set_={"next_week": week}))


def stop(connection: Connection, guild_id: ServerId) -> None:
    connection.execute(delete(honours).where(honours.c.guild_id == guild_id))


def behind(connection: Connection, week: int) -> set[ServerId]:
    """The servers that have an earlier week still to honour."""
    return set(connection.scalars(select(honours.c.guild_id).where(honours.c.next_week < week)))


def next_week(connection: Connection, guild_id: ServerId) -> int | None:
    return connection.scalars(select(honours.c.next_week).where(honours.c.guild_id == guild_id)).first()


def close_week(connection: Connection, guild_id: ServerId, week: int) -> bool:
    """True only the first time."""
    due = update(honours).where(honours.c.guild_id == guild_id, honours.c.next_week == week)
    return connection.execute(due.values(next_week=week + 1)).rowcount == 1


def had_play(connection: Connection, guild_id: ServerId, week: int) -> bool:
    played = exists().where(tallies.c.guild_id == guild_id, tallies.c.period == week_period(week))
    return bool(connection.scalar(select(played)))


def add_champion(connection: Connection, guild_id: ServerId, week: int, rank: Rank, prize: int) -> None:
    who = {"guild_id": guild_id, "week": week, "account_id": rank.account_id}
    connection.execute(insert(champions).values(**who, net_bets=int(rank.score), prize=prize))


def all_champions(connection: Connection, guild_id: ServerId) -> list[Champion]:
    won = champions.c
    query = (
        select(won.week, won.account_id, accounts.c.user_id, accounts.c.name, won.net_bets, won.prize, won.role_id)
        .join_from(champions, accounts, accounts.c.id == won.account_id)
        .where(won.guild_id == guild_id, accounts.c.user_id.is_not(None))
        .order_by(won.week, won.account_id)
    )
    return [Champion(*row) for row in connection.execute(query)]


def note_role(connection: Connection, guild_id: ServerId, champion: Champion, role_id: RoleId | None) -> None:
    won = champions.c
    theirs = won.guild_id == guild_id, won.week == champion.week, won.account_id == champion.account_id
    connection.execute(update(champions).where(*theirs).values(role_id=role_id))
