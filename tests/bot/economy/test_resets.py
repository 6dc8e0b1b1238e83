"""A new season, `set`, an import or an erasure: no chip on a table outlives it, and no dealt hand is refunded."""

import pytest
from msgspec.structs import replace

from bot.app import App
from bot.db.database import Database
from bot.db.urls import database_url
from bot.economy.boards import Board, Measure, Period
from bot.economy.files.rows import Balance
from bot.ledger.store import ledger
from bot.runtime.runtime import Runtime
from domain.game.hand import Move
from domain.refusal import Refusal
from domain.table.commands import Leave
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, MOD, OTHER_GUILD, WIN, abroad
from tests.bot.tournaments.nights import Nights


async def season(harness):
    await harness.end_season(MOD, 1)
    return 1000


async def set_chips(harness):
    await harness.set(ANN, 77)
    return 77


async def import_chips(harness):
    await harness.import_(Balance(ANN.user_id, None, 55))
    return 55


async def erasure(harness):
    await harness.privacy.erase(ANN, harness.new_id())
    return 0


@pytest.fixture(params=["here", "elsewhere"])
async def writer(request, harness):
    """From elsewhere, as on the command line, the sessions are told nothing."""
    database = Database(database_url(harness.url))
    if request.param == "elsewhere":
        other = App(Runtime(database, harness.clock, harness.shoes))
        harness.economy, harness.privacy = other.economy, other.privacy
        harness.app.imports, harness.app.seasons = other.imports, other.seasons
    yield
    await database.close()


@pytest.mark.usefixtures("writer")
@pytest.mark.parametrize("reset", [season, set_chips, import_chips, erasure])
async def test_undealt_bets_come_back_and_dealt_hands_are_settled_first(harness, reset):
    winning, losing, parked = await harness.open(WIN, LOSS), await harness.open(), await harness.open(rules="classic")
    await harness.deal(winning, ANN, 100)
    await harness.deal(losing, ANN, 200)
    await harness.bet(winning, ANN, 50)
    await harness.bet(parked, ANN, 300)
    balance = await reset(harness)
    await harness.wait(120)
    wallet = await harness.rows("SELECT kind, amount FROM entries WHERE account_id = 1 AND book = 'wallet' ORDER BY id")
    assert sorted(amount for kind, amount in wallet if kind == "refund") == [50, 300]
    assert wallet[-1][1] == balance - 900
    assert await harness.chips(ANN) == (balance, 0)
    assert [table.table.stakes() for table in (winning, losing, parked)] == [{}, {}, {}]
    assert await harness.rows("SELECT * FROM resets") == []


@pytest.mark.usefixtures("writer")
async def test_a_bet_parked_over_a_new_season_is_not_handed_back_again(harness):
    await harness.set(ANN, 50_000)
    table = await harness.open(rules="classic")
    await harness.bet(table, ANN, 50_000)
    await season(harness)
    await table.play(Leave(ANN.user_id), harness.new_id())
    assert await harness.chips(ANN) == (1000, 0)


async def test_while_an_reset_waits_the_hand_plays_on_but_no_chip_gets_away(harness):
    table, other = await harness.open("5H TS 6H 7S TD"), await harness.open()
    await harness.deal(table, ANN)
    assert await harness.set(ANN, 77) is None
    escapes = harness.bet(other, ANN), harness.give(ANN, BOB, 5, 1), harness.give(BOB, ANN, 5, 2)
    for escape in *escapes, harness.economy.claim_daily(ANN, 3):
        with pytest.raises(Refusal, match="about to be reset"):
            await escape
    await harness.press(table, ANN, Move.DOUBLE)
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(77, 0), (1000, 0)]


async def test_a_reset_survives_a_restart(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    await harness.set(ANN, 77)
    await harness.restart()
    await harness.press(harness.find(table), ANN)
    assert await harness.chips(ANN) == (77, 0)


async def test_a_reset_leaves_other_members_servers_and_tournaments_alone(harness):
    table, foreign = await harness.open(), await harness.open(casino_id=OTHER_GUILD)
    await (nights := Nights(harness)).start([ANN, BOB])
    [night] = nights.tables
    await harness.bet(night, ANN, 500)
    for session, member in (table, ANN), (table, BOB), (foreign, abroad(ANN)):
        await harness.bet(session, member)
    assert await harness.set(ANN, 77) == 77
    assert [seat.staked for seat in table.table.seats] == [0, 100]
    assert await harness.chips(abroad(ANN)) == (900, 100)
    assert [seat.staked for seat in night.table.seats] == [500, 0]


async def scores(harness, measure, period):
    page = await harness.app.leaderboards.stored_page(GUILD, Board(measure, period))
    return {rank.name: rank.score for rank in page.ranks}


async def test_a_seasons_standings_and_tallies_include_its_last_hand(harness):
    await harness.play(BOB, LOSS)
    table = await harness.play(ANN, WIN)
    harness.shoes.stack(WIN)
    await harness.deal(table, ANN, 500)
    assert await harness.end_season(MOD, 1) == 1
    await harness.play(BOB, WIN, amount=30)
    await harness.press(table, ANN)
    assert await scores(harness, Measure.BALANCE, Period.LAST_SEASON) == {"Annika": 1600, "Bobby": 900}
    assert await scores(harness, Measure.NET, Period.LAST_SEASON) == {"Annika": 600, "Bobby": -100}
    assert await scores(harness, Measure.NET, Period.SEASON) == {"Bobby": 30}


async def test_the_announcement_waits_for_the_last_hand(harness):
    chat, table = harness.attach_chat(), await harness.open(WIN)
    await harness.deal(table, ANN)
    await season(harness)
    await harness.wait(5)
    assert chat.posts == []
    await harness.press(table, ANN)
    await harness.wait(5)
    assert [[rank.score for rank in post.ranks] for post in chat.posts] == [[1100]]


async def test_only_those_who_played_take_a_place_in_a_season(harness):
    await harness.play(ANN, LOSS)
    await harness.economy.claim_daily(BOB, harness.new_id())
    await harness.import_(Balance(CAT.user_id, CAT.name, 9000))
    await harness.app.casinos.change(GUILD, lambda settings: replace(settings, starting_chips=500))
    await harness.end_season()
    assert await scores(harness, Measure.BALANCE, Period.LAST_SEASON) == {"Annika": 900}


async def test_a_prize_outlives_a_reset_that_was_waiting(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    await harness.set(ANN, 77)
    await harness.database.write(ledger.award, GUILD, 1, 500, None, harness.clock.now())
    await harness.press(table, ANN)
    assert await harness.chips(ANN) == (577, 0)


async def test_a_season_ends_once_and_not_while_the_last_is_unsettled(harness):
    await harness.deal(await harness.open(WIN), ANN)
    await season(harness)
    with pytest.raises(Refusal, match="Season 1 has ended already"):
        await season(harness)
    with pytest.raises(Refusal, match="still waiting"):
        await harness.end_season(MOD, 2)


async def test_a_prize_won_while_a_seasons_reset_waits_counts_in_one_season(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    await season(harness)
    await harness.database.write(ledger.award, GUILD, 1, 500, None, harness.clock.now())
    await harness.press(table, ANN)
    last = await harness.app.leaderboards.stored_page(GUILD, Board(Measure.BALANCE, Period.LAST_SEASON))
    assert (last.ranks[0].score, (await harness.chips(ANN)).free) in [(900, 1500), (1400, 1000)]


def test_net_bets_of_last_season_are_not_this_weeks():
    assert Board(Measure.NET_BETS, Period.LAST_SEASON).nearest().period is Period.LAST_WEEK
