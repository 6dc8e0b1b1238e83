"""Leaderboards, /stats and an import, in one large server on SQLite: `python -m tests.benchmarks.economy`."""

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

from bot.chat.coach.commands import ROUNDS_FOR_FORM
from bot.coach.store import records
from bot.db.migrate import migrate
from bot.economy import balances_csv, importing
from bot.economy.balances_csv import Balance
from bot.economy.boards import Board, Measure, Period
from bot.economy.store import imports, leaderboards
from bot.ledger.members import Member
from bot.ledger.store import tallies
from bot.servers import store as servers
from domain.fairness.records import RoundRecord
from domain.game.hand import Move
from domain.game.round import Pace, Stage
from domain.game.rules import Rules
from domain.refusal import Refusal
from tests.bot.harness import GUILD, MOD, Harness

MEMBERS, ROUNDS = 100_000, 1_000_000
FIRST_USER = 800_000_000_000_000_001
REGULAR = 1
"""The account that has played one round in fifty, and lost the most."""
REPEATS = 5
TABLES, THINKING_SECONDS = 10, 0.1
TARGET_MS = 50

_COUNTING = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {})"
_FILL = f"""
CREATE TEMP TABLE dealt AS {_COUNTING.format(ROUNDS)}
    SELECT i, i / 100 + 1 AS table_id, i % 100 + 1 AS number, :now - {ROUNDS} + i AS at,
        iif(i % 50 = 0, {REGULAR}, 1 + abs(random()) % {MEMBERS}) AS account, 100 * (1 + abs(random()) % 50) AS bet,
        CASE WHEN i % 50 = 0 THEN -2 WHEN i % 21 = 0 THEN 3 WHEN i % 11 = 0 THEN 0
            ELSE iif(abs(random()) % 100 < 45, 2, -2) END AS halves
    FROM n;
INSERT INTO shoes SELECT table_id, number / 25 + 1, :guild, table_id, hex(randomblob(32)), i, :rules,
    hex(randomblob(32)), at FROM dealt WHERE number = 1 OR number % 25 = 0;
INSERT INTO rounds SELECT table_id, number, number / 25 + 1, at,
    json_set(:record, '$.number', number, '$.bets[0]', bet, '$.nets[0]', bet * halves / 2) FROM dealt;
INSERT INTO plays SELECT i, account, table_id, number, 0 FROM dealt;
CREATE TEMP TABLE legs AS SELECT column1 AS book, column2 AS kind, column3 AS bets, column4 AS nets FROM (VALUES
    ('wallet', 'bet', -1, 0), ('escrow', 'bet', 1, 0),
    ('wallet', 'settlement', 1, 1), ('escrow', 'settlement', -1, 0), ('house', 'settlement', 0, -1));
CREATE TEMP TABLE totals (account INTEGER PRIMARY KEY, hands, wins, pushes, losses, naturals, net, biggest);
INSERT INTO totals SELECT account, count(*), sum(halves > 0), sum(halves = 0), sum(halves < 0), sum(halves = 3),
    sum(bet * halves / 2), max(bet * halves / 2) FROM dealt GROUP BY account;
INSERT INTO accounts (id, guild_id, user_id, name, balance) {_COUNTING.format(MEMBERS)}
    SELECT i, :guild, {FIRST_USER} + 7919 * i, 'Member ' || i, max(0, 100000 + coalesce(net, 0))
    FROM n LEFT JOIN totals ON account = i;
INSERT INTO entries (guild_id, account_id, book, amount, kind, at)
    SELECT :guild, id, column1, column2 * (balance - coalesce(net, 0)), 'start', :now - {ROUNDS}
    FROM accounts LEFT JOIN totals ON account = id CROSS JOIN (VALUES ('wallet', 1), ('house', -1));
INSERT INTO entries (guild_id, account_id, book, amount, kind, at, table_id)
    SELECT :guild, account, book, bets * bet + nets * bet * halves / 2 AS amount, kind, at, table_id
    FROM dealt CROSS JOIN legs WHERE amount <> 0;
INSERT INTO tallies SELECT :guild, column1, account, hands + 20, wins + (account <> {REGULAR}) * 9, pushes,
    losses + 20 - (account <> {REGULAR}) * 9, naturals + 1, net, 1 + (account <> {REGULAR}) * account % 3,
    max(biggest, 1), 1, 3, 3, NULL FROM (VALUES ('all'), ('season'), ('season1'), (:week)) CROSS JOIN totals;
UPDATE tallies SET win_rate = 1.0 * wins / hands;
INSERT INTO standings SELECT :guild, 1, id, balance FROM accounts;
UPDATE servers SET season = 2
"""


def fill(file, now):
    """The worst case for a leaderboard: the tallies are padded so that everyone is ranked on every board."""
    record = RoundRecord(1, Pace.TURNS, "5H TS 6H 7S 8D", (100,), ((0, Move.HIT), (0, Move.STAND)), (100,))
    texts = {name: msgspec.json.encode(value).decode() for name, value in (("record", record), ("rules", Rules()))}
    values = {"guild": GUILD, "now": int(now), "week": tallies.week(now), **texts}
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
    os.sync()  # or the queries would be timed while the system writes 600 MB out


def member(account):
    return Member(GUILD, FIRST_USER + 7919 * account, f"Member {account}")


async def time_query(harness, label, query, *args):
    times = []
    for _ in range(REPEATS):
        began = time.perf_counter()
        await harness.database.read(query, *args)
        times.append(1000 * (time.perf_counter() - began))
    print(f"{label:<36}{statistics.median(times):>8.1f}{max(times):>8.1f}{'  over' * (max(times) >= TARGET_MS)}")


async def time_queries(harness):
    print(f"{'Query':<36}{'median':>8}{'worst':>8}  (ms; the target is under {TARGET_MS})")
    caller, hidden = member(REGULAR), range(500, MEMBERS, 2000)
    for measure, period, page in itertools.product(Measure, Period, (0, leaderboards.PAGES - 1)):
        board, label = Board(measure, period, page), f"{measure}, {period}, page {page + 1}"
        await time_query(harness, label, leaderboards.page, caller, board, hidden, harness.clock.now())
    await time_query(harness, f"/stats, {ROUNDS // 50:,} rounds", records.member_record, caller, ROUNDS_FOR_FORM)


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
    rows = await asyncio.to_thread(balances_csv.read_balances, content)
    held = await harness.database.read(imports.export, GUILD)
    changes = await asyncio.to_thread(importing.differences, held, rows)
    await importing.stage(harness.database, GUILD, import_id := harness.new_id(), rows, harness.clock.now())
    await asyncio.to_thread(importing.listing, changes)
    count, _ = await harness.economy.apply_import(MOD, import_id, harness.new_id())
    assert await harness.chips(member(MEMBERS)) == (rows[-1].balance, 0)
    return count


async def time_import(harness):
    rows = (Balance(*member(account)[1:], 5000 + account * 7919 % MEMBERS) for account in range(1, MEMBERS + 1))
    content = balances_csv.write_balances(rows).encode()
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


async def main(file):
    harness, began = Harness(f"sqlite:///{file}"), time.perf_counter()
    await migrate(harness.database)
    await harness.found()
    await harness.database.close()
    fill(file, harness.clock.now())
    print(f"Built {MEMBERS:,} members and {ROUNDS:,} rounds in {time.perf_counter() - began:.0f} s.")
    # The two steps of the bot's start that bear on a query's time.
    await harness.database.read(servers.houses)
    gc.freeze()
    try:
        await time_queries(harness)
        await time_import(harness)
    finally:
        await harness.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder) / "holecard.db"))
