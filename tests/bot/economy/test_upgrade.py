"""What the upgrade from 1.0.0 works out from the old records."""

import contextlib
import sqlite3
from pathlib import Path

from bot.db.migrate import migrate
from bot.economy.boards import Board, Measure, Period
from tests.bot.harness import Harness

DUMP = Path(__file__).parents[2] / "releases" / "1.0.0.sql"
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


async def test_old_gifts_name_both_members_and_the_week_so_far_is_counted_in_bets(sqlite_url):
    harness = Harness(sqlite_url)
    with contextlib.closing(sqlite3.connect(harness.database.file)) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8") + OLD_RECORDS)
    try:
        await migrate(harness.database)
        await harness.start(owns=lambda _: False)
        lines = await harness.economy.ledger_lines(SERVER, None, 0, 10)
        page = await harness.economy.leaderboard(SERVER, Board(Measure.NET_BETS, Period.WEEK))
    finally:
        await harness.close()
    assert [(line.name, line.other_name) for line in lines] == [("bob", "ann"), ("ann", "bob")]
    assert [(rank.name, rank.score) for rank in page.ranks] == [("bob", 1000)]
