"""A moderator's overwrites: one balance, or every balance for a new season."""

from sqlalchemy import BigInteger, Connection, literal, select

from bot.db import schema as s
from bot.ledger.members import Member
from bot.ledger.postings import Kind
from bot.ledger.store import actors, overwrites
from bot.servers import store as servers
from bot.tables.store.edits import TableEdits
from domain.ids import AccountId, ServerId
from domain.refusal import Refusal
from domain.table.commands import Withdraw


def carry_out(connection: Connection, guild_id: ServerId, edits: TableEdits) -> int:
    """Refund the undealt bets that planned overwrites affect, and begin on them. Gives how many wait for a hand."""
    if accounts := overwrites.staked(connection, guild_id):
        edits.apply(connection, guild_id, lambda _: Withdraw(accounts))
    overwrites.apply_some(connection, guild_id, edits.now)
    return len(overwrites.staked(connection, guild_id))


def plan_balance(
    connection: Connection,
    account_id: AccountId,
    balance: int,
    kind: Kind,
    actor_id: int | None = None,
    note: str | None = None,
) -> None:
    target = select(s.accounts.c.id, s.accounts.c.guild_id, literal(balance, BigInteger))
    overwrites.plan(connection, target.where(s.accounts.c.id == account_id), kind, actor_id, note)


def end_season(connection: Connection, moderator: Member, season: int, edits: TableEdits) -> int:
    """Archive the season and start everyone afresh. Gives the number of balances that wait for a hand."""
    guild_id = moderator.guild_id
    actor_id = actors.identify(connection, moderator)
    server = servers.load(connection, guild_id)
    if server.season != season:
        raise Refusal("Season {season} has ended already.", season=season)
    if overwrites.waiting(connection, guild_id):
        raise Refusal("Some balances are still waiting for a hand to be settled. Try again in a minute.")
    servers.save(connection, guild_id, season=season + 1, season_began=int(edits.now))
    everyone = select(s.accounts.c.id, s.accounts.c.guild_id, literal(server.settings.starting_chips, BigInteger))
    everyone = everyone.where(s.accounts.c.guild_id == guild_id, s.accounts.c.user_id.is_not(None))
    overwrites.plan(connection, everyone, Kind.SEASON, actor_id, archive_season=season)
    return carry_out(connection, guild_id, edits)
