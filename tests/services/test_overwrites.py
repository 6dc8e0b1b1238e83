"""A new season, `set`, an import or an erasure: no chip on a table outlives it, and no dealt hand is refunded."""

import asyncio

import pytest

from bot.balances_csv import Balance
from bot.services.casino import Casino
from bot.services.economy import Economy
from bot.services.pit import Pit
from bot.settings import database_url
from bot.store import imports, leaderboards
from bot.store.database import Database
from bot.store.leaderboards import Board, Measure, Period
from domain.hand import Move
from domain.refusal import Refusal
from domain.table.commands import Leave
from domain.table.state import Night
from tests.services.club import ANN, BOB, CAT, GUILD, LOSS, MOD, OTHER_GUILD, WIN, abroad
from tests.services.fakes import Onlookers


async def season(club):
    await club.economy.end_season(MOD, 1, club.new_id())
    return 1000


async def set_chips(club):
    await club.set(ANN, 77)
    return 77


async def import_chips(club):
    await club.import_(Balance(ANN.user_id, None, 55))
    return 55


async def erasure(club):
    await club.economy.erase(ANN, club.new_id())
    return 0


@pytest.fixture(params=["here", "elsewhere"])
async def writer(request, club):
    """From elsewhere, as on the command line, the sessions are told nothing."""
    database = Database(database_url(club.url))
    if request.param == "elsewhere":
        club.economy = Economy(Casino(Pit(database, club.clock, club.shoes), Onlookers()))
    yield
    await database.close()


@pytest.mark.usefixtures("writer")
@pytest.mark.parametrize("overwrite", [season, set_chips, import_chips, erasure])
async def test_undealt_bets_come_back_and_dealt_hands_are_settled_first(club, overwrite):
    winning, losing, parked = await club.open(WIN, LOSS), await club.open(), await club.open(rules="classic")
    await club.deal(winning, ANN, 100)
    await club.deal(losing, ANN, 200)
    await club.bet(winning, ANN, 50)
    await club.bet(parked, ANN, 300)
    balance = await overwrite(club)
    await club.wait(120)
    wallet = await club.rows("SELECT kind, amount FROM entries WHERE account_id = 1 AND book = 'wallet' ORDER BY id")
    assert sorted(amount for kind, amount in wallet if kind == "refund") == [50, 300]
    assert wallet[-1][1] == balance - 900
    assert await club.chips(ANN) == (balance, 0)
    assert [table.table.stakes() for table in (winning, losing, parked)] == [{}, {}, {}]
    assert await club.rows("SELECT * FROM overwrites") == []


@pytest.mark.usefixtures("writer")
async def test_a_bet_parked_over_a_new_season_is_not_handed_back_again(club):
    await club.set(ANN, 50_000)
    table = await club.open(rules="classic")
    await club.bet(table, ANN, 50_000)
    await season(club)
    await table.play(Leave(ANN.user_id), club.new_id())
    assert await club.chips(ANN) == (1000, 0)


async def test_while_an_overwrite_waits_the_hand_plays_on_but_no_chip_gets_away(club):
    table, other = await club.open("5H TS 6H 7S TD"), await club.open()
    await club.deal(table, ANN)
    assert await club.set(ANN, 77) is None
    escapes = club.bet(other, ANN), club.economy.give(ANN, BOB, 5, 1), club.economy.give(BOB, ANN, 5, 2)
    for escape in *escapes, club.economy.claim_daily(ANN, 3):
        with pytest.raises(Refusal, match="about to be reset"):
            await escape
    await club.press(table, ANN, Move.DOUBLE)
    assert [await club.chips(ANN), await club.chips(BOB)] == [(77, 0), (1000, 0)]


async def test_an_overwrite_survives_a_restart(club):
    table = await club.open(WIN)
    await club.deal(table, ANN)
    await club.set(ANN, 77)
    await club.restart()
    await club.press(club.find(table), ANN)
    assert await club.chips(ANN) == (77, 0)


async def test_an_overwrite_leaves_other_members_servers_and_tournaments_alone(club):
    table, foreign = await club.open(), await club.open(guild_id=OTHER_GUILD)
    night = await club.open(night=Night(3, 500))
    await night.play(await club.casino.make_join(ANN, 1), 1)
    for session, member in (table, ANN), (table, BOB), (foreign, abroad(ANN)):
        await club.bet(session, member)
    assert await club.set(ANN, 77) == 77
    assert [seat.bet for seat in table.table.seats] == [0, 100]
    assert await club.chips(abroad(ANN)) == (900, 100)
    assert night.table.seats[0].stack == 500


async def scores(club, measure, period):
    page = await club.database.read(leaderboards.page, ANN, Board(measure, period), (), club.clock.now())
    return {rank.name: rank.score for rank in page.ranks}


async def test_a_seasons_standings_and_tallies_include_its_last_hand(club):
    await club.play(BOB, LOSS)
    table = await club.play(ANN, WIN)
    club.shoes.stack(WIN)
    await club.deal(table, ANN, 500)
    assert await club.economy.end_season(MOD, 1, club.new_id()) == 1
    await club.play(BOB, WIN, amount=30)
    await club.press(table, ANN)
    assert await scores(club, Measure.BALANCE, Period.LAST_SEASON) == {"Annika": 1600, "Bobby": 900}
    assert await scores(club, Measure.NET, Period.LAST_SEASON) == {"Annika": 600, "Bobby": -100}
    assert await scores(club, Measure.NET, Period.SEASON) == {"Bobby": 30}


async def test_the_announcement_waits_for_the_last_hand(club):
    table = await club.open(WIN)
    await club.deal(table, ANN)
    await season(club)
    sleeps = []

    async def play_the_hand(seconds):
        sleeps.append(seconds)
        await club.press(table, ANN)

    club.clock.sleep = play_the_hand
    await club.economy.wait_for_last_hands(GUILD)
    assert len(sleeps) == 1


async def test_a_season_ends_once_and_not_while_the_last_is_unsettled(club):
    await club.deal(await club.open(WIN), ANN)
    await season(club)
    with pytest.raises(Refusal, match="Season 1 has ended already"):
        await season(club)
    with pytest.raises(Refusal, match="still waiting"):
        await club.economy.end_season(MOD, 2, club.new_id())


async def test_an_import_opens_accounts_with_exactly_its_balances_and_applies_once(club):
    await club.play(ANN, WIN)
    import_id = await club.stage(Balance(ANN.user_id, "Other", 0), Balance(CAT.user_id, "Catrin", 10**12))
    assert await club.chips(ANN) == (1100, 0)
    assert await club.economy.apply_import(MOD, import_id, club.new_id()) == (2, 0)
    held = await club.database.read(imports.export, GUILD)
    assert held == [(*CAT[1:], 10**12), (*ANN[1:], 0)]
    with pytest.raises(Refusal, match="applied already"):
        await club.economy.apply_import(MOD, import_id, club.new_id())


async def test_an_import_cannot_be_confirmed_late_or_from_another_server(club):
    import_id = await club.stage(Balance(ANN.user_id, None, 5))
    with pytest.raises(Refusal, match="has expired"):
        await club.economy.apply_import(abroad(MOD), import_id, club.new_id())
    await club.wait(imports.KEPT_SECONDS)
    with pytest.raises(Refusal, match="has expired"):
        await club.economy.apply_import(MOD, import_id, club.new_id())


async def test_an_import_from_elsewhere_and_newcomers_first_commands_share_their_accounts(club, database):
    newcomers = [ANN._replace(user_id=user_id) for user_id in range(1, 21)]
    import_id = await club.stage(*(Balance(member.user_id, None, 7) for member in newcomers))
    importing = database.write(imports.apply, GUILD, import_id, None, club.pit.context)
    await asyncio.gather(importing, *(club.economy.claim_daily(member, club.new_id()) for member in newcomers))
    assert {(await club.chips(member)).free for member in newcomers} <= {7, 507}
