"""What a tournament does to the books: its stakes in escrow, and at its end the pot, the prize and the records."""

import json
from collections.abc import Mapping

import msgspec
from sqlalchemy import Connection, delete, func, insert, select

from bot.casinos import store as casinos
from bot.db.database import upsert
from bot.db.schema import duels, ratings, stakes
from bot.ledger.postings import EntryKind, Posting
from bot.ledger.store import accounts, ledger, possessions, resets, tallies
from bot.ledger.store.gifts import Caps
from bot.runtime.days import is_used
from bot.tournaments.hosted import Hosted
from domain.badges import Feat
from domain.game.round import Game
from domain.ids import AccountId, CasinoId, TableId
from domain.refusal import Refusal
from domain.table.events import Cause
from domain.table.state import Player
from domain.tournament import stages
from domain.tournament.rating import Rating, rated
from domain.tournament.state import Tournament

DUELS_FOR_A_BADGE = 10
_FEATS = {Game.HOUSE: Feat.TOURNAMENT, Game.SHOWDOWN: Feat.SHOWDOWN, Game.BANK: Feat.BANK}


def check_stake(connection: Connection, casino_id: CasinoId, player: Player, stake: int, pot: int, now: float) -> None:
    """Raises Refusal, which names the player, unless they can put up the stake and could take the whole pot."""
    account, caps = accounts.by_id(connection, player.account), Caps(connection, casino_id, now)
    if account.balance < stake or ledger.awaits_reset(connection, account.id):
        raise Refusal("{name} cannot put up the stake of {stake} just now.", name=player.name, stake=stake)
    caps.check_giving(account, stake)
    caps.check_receiving(account, pot)


def take_stakes(connection: Connection, hosted: Hosted, now: float) -> None:
    stake, holder = hosted.tournament.plan.stake, TableId(hosted.id)
    staked = hosted.tournament.staked
    ledger.post(
        connection, *(Posting(hosted.casino_id, one, EntryKind.STAKE, now, -stake, stake, holder) for one in staked)
    )
    connection.execute(insert(stakes), [{"table_id": holder, "account_id": one, "amount": stake} for one in staked])


def settle(connection: Connection, hosted: Hosted, now: float) -> None:
    """Only one transaction ever sees a tournament end, so all of this is done once."""
    casino_id, tournament = hosted.casino_id, hosted.tournament
    ledger.lock(connection, list(tournament.players))
    for account, chips in stages.prizes(tournament).items():
        ledger.award(connection, casino_id, account, chips, None, now)
    for account in () if tournament.plan.duel else tournament.winners:
        if tournament.players[account].member:
            tallies.add(connection, tallies.of_tournament_win(casino_id, account, now))
            possessions.earn(connection, casino_id, account, _FEATS[tournament.plan.game], now)
    if len(ranks := _ranks(tournament)) > 1:
        _rate(connection, casino_id, ranks, now)
    if tournament.staked:
        _pay_the_pot(connection, hosted, now)


def record_duel(connection: Connection, hosted: Hosted, now: float) -> tuple[int, int, int] | None:
    """Gives the first entrant's wins, losses and draws against the second. None if there was no result."""
    if not hosted.tournament.plan.duel or len(ranks := _ranks(hosted.tournament)) != 2:
        return None
    first, second = hosted.tournament.players
    for own, rival in (second, first), (first, second):
        result = {
            "wins": ranks[own] < ranks[rival],
            "losses": ranks[own] > ranks[rival],
            "draws": ranks[own] == ranks[rival],
        }
        row = upsert(connection.dialect.name, duels).values(account_id=own, rival_id=rival, casino_id=hosted.casino_id)
        row = row.values({name: int(happened) for name, happened in result.items()})
        totals = {name: duels.c[name] + row.excluded[name] for name in result}
        counted = row.on_conflict_do_update(index_elements=list(duels.primary_key), set_=totals)
        wins, losses, draws = connection.execute(counted.returning(*(duels.c[name] for name in result))).one()
        fought = select(func.sum(duels.c.wins + duels.c.losses + duels.c.draws)).where(duels.c.account_id == own)
        if (connection.scalar(fought) or 0) >= DUELS_FOR_A_BADGE:
            possessions.earn(connection, hosted.casino_id, own, Feat.TEN_DUELS, now)
    return wins, losses, draws


def _ranks(tournament: Tournament) -> dict[AccountId, int]:
    """Without those who have been erased."""
    return {
        account: rank
        for account, rank in stages.finishing_order(tournament).items()
        if tournament.players[account].member
    }


def _rate(connection: Connection, casino_id: CasinoId, ranks: Mapping[AccountId, int], now: float) -> None:
    today, before = casinos.calendar(connection, casino_id).today(now), dict.fromkeys(ranks, Rating())
    for row in connection.execute(delete(ratings).where(ratings.c.account_id.in_(ranks)).returning(ratings)):
        met = msgspec.json.decode(row.met, type=dict[AccountId, int]) if is_used(row.day, today) else {}
        before[row.account_id] = Rating(row.mu, row.sigma, met)
    rows = [
        {"account_id": account, "mu": new.mu, "sigma": new.sigma, "score": new.score, "met": json.dumps(new.met)}
        for account, new in rated(before, ranks).items()
    ]
    connection.execute(insert(ratings).values(casino_id=casino_id, day=today), rows)


def _pay_the_pot(connection: Connection, hosted: Hosted, now: float) -> None:
    tournament, holder = hosted.tournament, TableId(hosted.id)
    shares, stake = stages.pot_shares(tournament), tournament.plan.stake
    caps = Caps(connection, hosted.casino_id, now)
    for account in tournament.staked:
        share = shares.get(account, 0)
        kind = Cause.REFUND if share == stake else EntryKind.POT
        ledger.record(connection, [Posting(hosted.casino_id, account, kind, now, share, -stake, holder)])
        if tournament.players[account].member:
            caps.count(accounts.by_id(connection, account), share - stake)
    connection.execute(delete(stakes).where(stakes.c.table_id == holder))
    resets.apply_to(connection, tournament.staked, now)
