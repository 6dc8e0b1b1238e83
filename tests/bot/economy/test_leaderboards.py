"""Who is ranked where."""

import itertools

import pytest
from sqlalchemy import insert, select

from bot.db import schema
from bot.economy.boards import Board, Measure, Period
from bot.economy.files.rows import Balance
from bot.ledger.postings import HANDS_TO_RANK
from bot.ledger.store import tallies
from bot.runtime.days import Calendar
from domain.game.hand import Move
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, MOD, NATURAL, WIN, abroad
from tests.bot.tournaments.nights import Nights


async def read(harness, measure, period=Period.ALL, page=0, caller=ANN, hidden=()):
    return await harness.app.leaderboards.stored_page(GUILD, Board(measure, period, page), hidden, caller.user_id)


async def scores(harness, measure, period=Period.ALL):
    return [(rank.name, rank.score) for rank in (await read(harness, measure, period)).ranks]


async def test_each_measure_counts_each_periods_rounds_in_this_server_alone(harness):
    await harness.play(abroad(BOB), NATURAL, amount=1000)
    await harness.play(ANN, NATURAL, amount=400)
    await harness.play(BOB, WIN)
    await harness.end_season()
    await harness.play(BOB, NATURAL, NATURAL, amount=200)
    harness.clock.time += 6.5 * DAY  # the first second of the next week
    await harness.play(ANN, NATURAL, LOSS, LOSS)

    ann, bob = ANN.name, BOB.name
    now = [(bob, 1600), (ann, 950)]
    expected = {  # this week, last week, this season, last season, all time
        Measure.BALANCE: (now, now, now, [(ann, 1600), (bob, 1100)], now),
        Measure.NET: (
            [(ann, -50)],
            [(bob, 700), (ann, 600)],
            [(bob, 600), (ann, -50)],
            [(ann, 600), (bob, 100)],
            [(bob, 700), (ann, 550)],
        ),
        Measure.BIGGEST_WIN: (
            [(ann, 150)],
            [(ann, 600), (bob, 300)],
            [(bob, 300), (ann, 150)],
            [(ann, 600), (bob, 100)],
            [(ann, 600), (bob, 300)],
        ),
        Measure.NATURALS: ([(ann, 1)], [(bob, 2), (ann, 1)], [(bob, 2), (ann, 1)], [(ann, 1)], [(ann, 2), (bob, 2)]),
    }
    for measure, boards in expected.items():
        assert tuple([await scores(harness, measure, period) for period in Period]) == boards, measure


async def test_a_win_rate_needs_enough_hands(harness):
    await harness.play(BOB, WIN)
    await harness.play(ANN, *[NATURAL] * (HANDS_TO_RANK - 2), LOSS)
    assert await read(harness, Measure.WIN_RATE) == ([], False, None, [])
    await harness.play(ANN, LOSS)
    boards = [await scores(harness, Measure.WIN_RATE, period) for period in Period]
    assert boards == [[(ANN.name, 0.9)], [], [(ANN.name, 0.9)], [], [(ANN.name, 0.9)]]


async def test_a_tournament_counts_for_its_winner_and_for_no_balance(harness):
    await Nights(harness).win_by_staying(BOB, ANN)
    won = [(BOB.name, 1)]
    assert [await scores(harness, Measure.NIGHTS, period) for period in Period] == [won, [], won, [], won]
    assert await scores(harness, Measure.NET) == []
    assert await scores(harness, Measure.BALANCE) == [(BOB.name, 1000), (ANN.name, 1000)]


@pytest.fixture
async def crowd(harness):
    """Members 1 to 8 lead, 9 to 13 tie across the first two pages, and Annika ties for last place but two."""
    balances = [*range(9000, 1000, -1000), *[900] * 5, *range(800, 790, -1), 5, 1, 0]
    await harness.import_(*(Balance(user_id, None, chips) for user_id, chips in enumerate(balances, start=1)))
    await harness.set(ANN, 5)
    await harness.privacy.erase(MOD, harness.new_id())
    return harness


async def test_ties_share_a_place_across_pages_and_nobody_is_missed_or_repeated(crowd):
    pages = [await read(crowd, Measure.BALANCE, page=number) for number in range(4)]
    ranks = [rank for page in pages for rank in page.ranks]
    assert [rank.place for rank in ranks] == [*range(1, 9), *[9] * 5, *range(14, 24), 24, 24, 26, 27]
    assert len({rank.user_id for rank in ranks}) == 27
    assert [(len(page.ranks), page.more) for page in pages] == [(10, True), (10, True), (7, False), (0, False)]
    assert {(page.own.place, page.own.score) for page in pages} == {(24, 5)}
    assert (await read(crowd, Measure.BALANCE, caller=CAT)).own is None


async def test_a_leader_who_has_left_takes_no_place_and_keeps_their_chips(crowd):
    leader = (await read(crowd, Measure.BALANCE)).ranks[0]
    page = await read(crowd, Measure.BALANCE, hidden={leader.account_id})
    assert (page.ranks[0].place, page.ranks[0].score, len(page.ranks), page.own.place) == (1, 8000, 10, 23)
    assert await crowd.chips(ANN._replace(user_id=leader.user_id)) == (9000, 0)


async def test_a_rank_below_the_page_counts_those_ahead_but_not_the_hidden(harness):
    """Of 30 accounts, the nth scores n by every measure, and the best and the worst have left."""
    await harness.import_(*(Balance(number, None, number) for number in range(1, 31)))

    weeks = [tallies.week(Calendar().week(harness.clock.now()) - back) for back in (0, 1)]

    def score_everyone(db):
        numbers = dict(db.execute(select(schema.accounts.c.user_id, schema.accounts.c.id)).all())
        for number, account in numbers.items():
            whose = {"casino_id": ANN.casino_id, "account_id": account}
            db.execute(insert(schema.standings).values(season=0, balance=number, **whose))
            db.execute(insert(schema.ratings).values(mu=0, sigma=1, score=number, day=0, met="{}", **whose))
            for name in (
                tallies.ALL_TIME,
                tallies.SEASON,
                tallies.past_season(0),
                *weeks,
            ):
                totals = dict.fromkeys((*schema.TALLIED, *schema.RECORDS, "win_rate", "net_bets", "challenge"), number)
                totals["hands"] += HANDS_TO_RANK
                db.execute(insert(schema.tallies).values(period=name, **whose, **totals))
        return numbers

    numbers = await harness.database.write(score_everyone)
    for measure, period in itertools.product(Measure, Period):
        page = await read(harness, measure, period, caller=ANN._replace(user_id=5), hidden=[numbers[30], numbers[1]])
        assert (page.ranks[0].score, page.own.place, page.own.score) == (29, 25, 5), (measure, period)


async def test_chips_on_a_table_count_in_a_balance_and_in_the_ranks_below_it(crowd):
    await crowd.set(BOB, 50_000)
    await crowd.bet(await crowd.open(), BOB, 30_000)
    await crowd.bet(await crowd.open(), BOB, 20_000)
    page = await read(crowd, Measure.BALANCE)
    assert (page.ranks[0].name, page.ranks[0].score, page.own.place) == (BOB.name, 50_000, 25)
    assert (await read(crowd, Measure.BALANCE, page=2, caller=BOB)).own.place == 1
    await crowd.bet(await crowd.open(), ANN, 5)
    assert (await read(crowd, Measure.BALANCE)).own[::4] == (25, 5)
    assert (await read(crowd, Measure.BALANCE, hidden=[page.ranks[0].account_id])).own.place == 24


async def test_counted_in_bets_a_big_bet_earns_no_more_than_a_small_one(harness):
    await harness.play(ANN, *[NATURAL] * (HANDS_TO_RANK - 1), amount=2)
    await harness.play(BOB, *[NATURAL] * (HANDS_TO_RANK - 1), LOSS, amount=1000)
    assert await scores(harness, Measure.NET_BETS, Period.WEEK) == [(BOB.name, 27_500)]
    doubled = await harness.open("5H TS 6H 7S TD")
    await harness.deal(doubled, ANN, 2)
    await harness.press(doubled, ANN, Move.DOUBLE)
    assert await scores(harness, Measure.NET_BETS, Period.WEEK) == [(ANN.name, 30_500), (BOB.name, 27_500)]


async def test_challenge_points_add_up_and_are_no_play(harness):
    await harness.play(ANN, WIN)
    await harness.set(BOB, 5)
    today = Calendar().today(harness.clock.now())
    for account, points in (1, 700), (2, 900), (1, 300):
        await harness.database.write(tallies.finish_challenge, GUILD, account, today, points)
    await harness.play(ANN, WIN)
    assert await scores(harness, Measure.CHALLENGE, Period.WEEK) == [(ANN.name, 1000), (BOB.name, 900)]
    assert await scores(harness, Measure.NET) == [(ANN.name, 200)]


async def test_a_backer_is_on_the_net_board_and_in_the_season_but_not_in_the_champions_race(harness):
    table = await harness.open(WIN)
    await harness.bet(table, ANN)
    backing = await harness.bettors.make_back(table, BOB, ANN.user_id, 300, follows=True)
    await table.play(backing, harness.new_id())
    assert await scores(harness, Measure.BALANCE) == [(ANN.name, 1000), (BOB.name, 1000)]
    await harness.deal(table, ANN)
    await harness.press(table, ANN)
    await harness.end_season()
    assert await scores(harness, Measure.NET) == [(BOB.name, 300), (ANN.name, 100)]
    assert await scores(harness, Measure.BALANCE, Period.LAST_SEASON) == [(BOB.name, 1300), (ANN.name, 1100)]
    assert await harness.rows("SELECT net_bets FROM tallies WHERE net_bets IS NOT NULL ORDER BY 1") == [(0,), (1000,)]
