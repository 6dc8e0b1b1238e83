"""Leaderboards, /stats, an export and an import, in one large server on SQLite: `python -m tests.benchmarks.economy`.

With `--quick`, the totals are still those of every round, but only one member's rounds and entries are stored. No
leaderboard reads those. `--members` makes the server smaller, with ten rounds for each member.
"""

import argparse
import asyncio
import contextlib
import gc
import itertools
import os
import sqlite3
import statistics
import tempfile
import time
from pathlib import Path

import msgspec

from bot.casinos import store as casinos
from bot.coach.past_play import ROUNDS_FOR_FORM
from bot.coach.store import member_record
from bot.db.migrate import migrate
from bot.economy.boards import PAGES, Board, Measure, Period
from bot.economy.files import csv_file
from bot.economy.files.rows import MOST_ROWS, Balance
from bot.economy.import_previews import listing
from bot.economy.store import leaderboards
from bot.ledger.members import Member
from bot.ledger.store import tallies
from bot.runtime.days import Calendar
from domain.fairness.records import RoundRecord
from domain.game.hand import Move
from domain.game.round import Pace, Stage
from domain.game.rules import SEATS, Rules
from domain.refusal import Refusal
from domain.table.commands import Close
from tests.balances import read_balances
from tests.bot.harness import GUILD, MOD, Harness

ROUNDS_A_MEMBER = 10
OPEN_TABLES = 80
"""While the leaderboards are timed, each has seven bets on it."""
FIRST_USER = 800_000_000_000_000_001
REGULAR = 1
"""The account that has played one round in fifty, and lost the most."""
REPEATS = 5
TABLES, THINKING_SECONDS = 10, 0.1
TARGET_MS = 50

_COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
_FILL = f"""
CREATE TEMP TABLE options AS SELECT NOT :quick AS everyone;
CREATE TEMP TABLE dealt AS {_COUNTING.format(":rounds")}
    SELECT i, i / 100 + 1 AS table_id, i % 100 + 1 AS number, :now - :rounds + i AS at,
        iif(i % 50 = 0, {REGULAR}, 1 + abs(random()) % :members) AS account, 100 * (1 + abs(random()) % 50) AS bet,
        CASE WHEN i % 50 = 0 THEN -2 WHEN i % 21 = 0 THEN 3 WHEN i % 11 = 0 THEN 0
            ELSE iif(abs(random()) % 100 < 45, 2, -2) END AS halves
    FROM n;
CREATE TEMP VIEW stored AS SELECT * FROM dealt WHERE account = {REGULAR} OR (SELECT everyone FROM options);
INSERT INTO shoes (table_id, number, casino_id, channel_id, commitment, salt, rules, secret, retired_at)
    SELECT table_id, number / 25 + 1, :guild, table_id, hex(randomblob(32)), i, :rules,
    hex(randomblob(32)), at FROM dealt WHERE number = 1 OR number % 25 = 0;
INSERT INTO rounds SELECT table_id, number, number / 25 + 1, at,
    json_set(:record, '$.number', number, '$.bets[0]', bet, '$.nets[0]', bet * halves / 2) FROM stored;
INSERT INTO plays (id, account_id, table_id, round_number, box) SELECT i, account, table_id, number, 0 FROM stored;
CREATE TEMP TABLE legs AS SELECT column1 AS book, column2 AS kind, column3 AS bets, column4 AS nets FROM (VALUES
    ('wallet', 'bet', -1, 0), ('escrow', 'bet', 1, 0),
    ('wallet', 'settlement', 1, 1), ('escrow', 'settlement', -1, 0), ('house', 'settlement', 0, -1));
CREATE TEMP TABLE totals (account INTEGER PRIMARY KEY, hands, wins, pushes, losses, naturals, net, biggest);
INSERT INTO totals SELECT account, count(*), sum(halves > 0), sum(halves = 0), sum(halves < 0), sum(halves = 3),
    sum(bet * halves / 2), max(bet * halves / 2) FROM dealt GROUP BY account;
INSERT INTO accounts (id, casino_id, user_id, name, balance) {_COUNTING.format(":members")}
    SELECT i, :guild, {FIRST_USER} + 7919 * i, 'Member ' || i, max(0, 100000 + coalesce(net, 0))
    FROM n LEFT JOIN totals ON account = i;
INSERT INTO entries (casino_id, account_id, book, amount, kind, at)
    SELECT :guild, id, column1, column2 * (balance - coalesce(net, 0)), 'start', :now - :rounds
    FROM accounts LEFT JOIN totals ON account = id CROSS JOIN (VALUES ('wallet', 1), ('house', -1));
INSERT INTO entries (casino_id, account_id, book, amount, kind, at, table_id)
    SELECT :guild, account, book, bets * bet + nets * bet * halves / 2 AS amount, kind, at, table_id
    FROM stored CROSS JOIN legs WHERE amount <> 0;
INSERT INTO tallies SELECT :guild, column1, account, hands + 20, wins + (account <> {REGULAR}) * 9, pushes,
    losses + 20 - (account <> {REGULAR}) * 9, naturals + 1, net, 1 + (account <> {REGULAR}) * account % 3,
    max(biggest, 1), 1, 3, 3, 1.0 * (wins + (account <> {REGULAR}) * 9) / (hands + 20),
    iif(column1 LIKE 'week%', net, NULL), 1 + (account <> {REGULAR}) * account % 7000
    FROM (VALUES ('all'), ('season'), ('season1'), (:week), (:last_week)) CROSS JOIN totals;
INSERT INTO standings SELECT :guild, 1, id, balance FROM accounts;
UPDATE casinos SET season = 2
"""


def fill(file, now, members, quick):
    """The worst case for a leaderboard: the tallies are padded so that everyone is ranked on every board."""
    record = RoundRecord(1, Pace.TURNS, "5H TS 6H 7S 8D", (100,), ((0, Move.HIT), (0, Move.STAND)), (100,))
    texts = {name: msgspec.json.encode(value).decode() for name, value in (("record", record), ("rules", Rules()))}
    weeks = {"week": tallies.week(Calendar().week(now)), "last_week": tallies.week(Calendar().week(now) - 1)}
    sizes = {"members": members, "rounds": members * ROUNDS_A_MEMBER, "quick": quick}
    values = {"guild": GUILD, "now": int(now), **weeks, **sizes, **texts}
    with contextlib.closing(sqlite3.connect(file, isolation_level=None)) as db:
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-200000")
        indexes = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL").fetchall()
        for name, _ in indexes:
            db.execute(f"DROP INDEX {name}")
        for statement in _FILL.split(";"):
            db.execute(statement, values)
        for _, statement in indexes:
            db.execute(statement)
        db.execute("PRAGMA journal_mode=WAL")
    os.sync()  # or the queries would be timed while the system writes the file out


def member(account):
    return Member(GUILD, FIRST_USER + 7919 * account, f"Member {account}")


async def time_query(harness, label, query, *args):
    """Gives the worst time. CPU time is shown too, since it changes little on a busy machine."""
    times, cpu = [], time.process_time()
    for _ in range(REPEATS):
        began = time.perf_counter()
        await harness.database.read(query, *args)
        times.append(1000 * (time.perf_counter() - began))
    figures = 1000 * (time.process_time() - cpu) / REPEATS, statistics.median(times), max(times)
    print(f"{label:<36}{''.join(f'{figure:>8.1f}' for figure in figures)}{'  over' * (max(times) >= TARGET_MS)}")
    return max(times)


async def time_queries(harness, members):
    for first in range(members - OPEN_TABLES * SEATS, members, SEATS):
        session = await harness.open()
        for account in range(first, first + SEATS - 1):
            await harness.bet(session, member(account), 1)
    print(f"{'Query':<36}{'CPU':>8}{'median':>8}{'worst':>8}  (ms; the target is under {TARGET_MS})")
    caller, hidden, now = member(REGULAR), range(500, members, 2000), harness.clock.now()
    boards = {Board(*each).nearest(): None for each in itertools.product(Measure, Period, (0, PAGES - 1))}
    worst = 0
    for board in boards:
        label = f"{board.measure}, {board.period}, page {board.page + 1}"
        worst = max(
            worst, await time_query(harness, label, leaderboards.page, GUILD, board, hidden, caller.user_id, now)
        )
    print(f"The slowest leaderboard took {worst:.1f} ms.")
    label = f"/stats, {members * ROUNDS_A_MEMBER // 50:,} rounds"
    await time_query(harness, label, member_record, caller, ROUNDS_FOR_FORM)
    for session in harness.tables.sessions():
        await session.play(Close(MOD.user_id, moderator=True), harness.new_id())


async def time_export(harness):
    """The longest that the event loop is kept from a press, in this thread's CPU time."""
    export, longest = asyncio.create_task(harness.privacy.export(member(REGULAR))), 0
    while not export.done():
        began = time.thread_time()
        await asyncio.sleep(0.001)
        longest = max(longest, time.thread_time() - began)
    megabytes = len(export.result().content) / 1e6
    print(f"/privacy export made {megabytes:.1f} MB, holding the loop {1000 * longest:.0f} ms at most.")


async def keep_playing(harness, player, latencies, stop):
    """A refusal is an answer too: a bet is refused while its balance waits its turn to be reset."""
    session = await harness.open()
    while not stop.is_set():
        due = time.perf_counter() + THINKING_SECONDS  # from when it is due, so that a busy event loop counts too
        await asyncio.sleep(THINKING_SECONDS)
        with contextlib.suppress(Refusal):
            if round := session.table.live_round:
                await harness.press(session, player, Move.DECLINE if round.stage is Stage.INSURANCE else Move.STAND)
            else:
                await harness.deal(session, player)
        latencies.append(time.perf_counter() - due)


async def import_file(harness, content):
    """The steps of /casino import, and of its Confirm button."""
    imports, import_id = harness.app.imports, harness.new_id()
    preview = await imports.preview(GUILD, await asyncio.to_thread(read_balances, content))
    await imports.hold(GUILD, import_id, preview)
    await asyncio.to_thread(listing, preview.changes)
    count, _ = await imports.apply(GUILD, import_id, MOD, harness.new_id())
    last = preview.changes[-1]
    assert await harness.chips(Member(GUILD, last.user_id, last.name)) == (last.after, 0)
    return count


async def time_import(harness, members):
    rows = (Balance(*member(account)[1:], 5000 + account * 7919 % members) for account in range(1, members + 1))
    content = csv_file.write(rows).encode()
    latencies, stop = [], asyncio.Event()
    async with asyncio.TaskGroup() as players:
        for account in range(2, 2 + TABLES):
            players.create_task(keep_playing(harness, member(account), latencies, stop))
        await asyncio.sleep(1)
        latencies.clear()
        began = time.perf_counter()
        count = await import_file(harness, content)
        took = time.perf_counter() - began
        stop.set()
    print(
        f"Imported {count:,} balances in {took:.1f} s. Meanwhile {TABLES} tables took {len(latencies):,} presses: "
        f"median {1000 * statistics.median(latencies):.0f} ms, worst {1000 * max(latencies):.0f} ms."
    )


async def main(file, members, quick):
    harness, began = Harness(f"sqlite:///{file}"), time.perf_counter()
    await migrate(harness.database)
    await harness.found()
    await harness.database.close()
    fill(file, harness.clock.now(), members, quick)
    print(f"Built {members:,} members and {members * ROUNDS_A_MEMBER:,} rounds in {time.perf_counter() - began:.0f} s.")
    # The two steps of the bot's start that bear on a query's time.
    await harness.database.read(casinos.all_settings)
    gc.freeze()
    try:
        await time_queries(harness, members)
        await time_export(harness)
        await time_import(harness, min(members, MOST_ROWS))
    finally:
        await harness.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--members", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "holecard.db", options.members, options.quick))
