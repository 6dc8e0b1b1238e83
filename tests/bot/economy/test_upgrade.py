"""What the upgrade from 1.0.0 works out from the old records."""

from bot.db.migrate import migrate
from bot.economy.boards import Board, Measure, Period
from tests.bot.harness import Harness
from tests.releases.first_release import fill

SERVER, WEEK = 7, 2923
OLD_RECORDS = f"""
INSERT INTO accounts (id, guild_id, user_id, name) VALUES (101, {SERVER}, 1, 'ann'), (102, {SERVER}, 2, 'bob');
INSERT INTO entries (guild_id, account_id, book, amount, kind, at) VALUES
    ({SERVER}, 101, 'wallet', -5, 'gift', 1), ({SERVER}, 101, 'house', 5, 'gift', 1),
    ({SERVER}, 102, 'wallet', 5, 'gift', 1), ({SERVER}, 102, 'house', -5, 'gift', 1);
INSERT INTO tallies VALUES ({SERVER}, 'week{WEEK}', 102, 20, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NULL);
INSERT INTO rounds VALUES
    (9, 1, 1, 1767571199, '{{"bets": [1, 100], "nets": [0, 100]}}'),
    (9, 2, 1, 1767571200, '{{"bets": [1, 200], "nets": [0, 300]}}'),
    (9, 3, 1, 1767571201, '{{"bets": [1, 10], "nets": [0, -5]}}');
INSERT INTO plays (account_id, table_id, round_number, box) VALUES (102, 9, 1, 1), (102, 9, 2, 1), (102, 9, 3, 1);
"""


async def test_old_gifts_name_both_members_and_the_week_so_far_is_counted_in_bets(database_url):
    harness = Harness(database_url)
    try:
        await fill(harness.database, OLD_RECORDS)
        await migrate(harness.database)
        await harness.start(owns=lambda _: False)
        lines = await harness.economy.ledger_lines(SERVER, None, 0, 10)
        page = await harness.app.leaderboards.stored_page(SERVER, Board(Measure.NET_BETS, Period.WEEK))
    finally:
        await harness.close()
    assert [(line.name, line.other_name) for line in lines] == [("bob", "ann"), ("ann", "bob")]
    assert [(rank.name, rank.score) for rank in page.ranks] == [("bob", 1000)]


async def test_a_gift_whose_other_side_was_purged_is_paired_with_no_other(sqlite_url):
    """A purge deletes some accounts at a time, and stops if the bot is stopped or invited back."""
    lone_side = f"""
    INSERT INTO entries (guild_id, account_id, book, amount, kind, at) VALUES
        ({SERVER}, 101, 'wallet', -9, 'gift', 0), ({SERVER}, 101, 'house', 9, 'gift', 0);
    """
    harness = Harness(sqlite_url)
    try:
        await fill(harness.database, lone_side + OLD_RECORDS)
        await migrate(harness.database)
        wallets = f"FROM entries WHERE casino_id = {SERVER} AND book = 'wallet' ORDER BY id"
        assert await harness.rows(f"SELECT amount, other_account_id {wallets}") == [(-9, None), (-5, 102), (5, 101)]
    finally:
        await harness.database.close()
