"""Tables, tournaments, duels and purchases go on through kill -9s while 5% of Discord's calls fail.

python -m tests.benchmarks.chaos [--kills 100] [--seed N] [--database URL]

The seed fixes the schedule of kills and each table's dice. The cards are dealt fairly, so no two runs are the same.
"""

import argparse
import asyncio
import contextlib
import itertools
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from domain.game.rules import PRESETS
from tests.benchmarks.chaos_books import Books, Witness
from tests.benchmarks.chaos_crowds import PRIZE, Crowd, Duellists, Organiser, Soloist, go_shopping
from tests.process.host import ROOT, Host, Table, told
from tests.rig import Rig, User
from tests.table_text import is_result, round_number

SERVERS, TABLES_A_SERVER, MEMBERS_A_SERVER, SEATS, BACKERS = 10, 5, 12, 4, 3
STAKE, FAILING_SHARE = 70, 0.05
FAULTS = (
    {"status": 503},
    {"status": 502, "applied": True},
    {"status": 429},
    {"reset": True},
    {"reset": True, "applied": True},
)
LONGEST_LIFE_SECONDS, STARTING_SECONDS = 8, 2
RECOVERY_SECONDS = 120


async def open_tables(host, random):
    crowds, rig = [], host.rig
    kinds = itertools.cycle(itertools.product(PRESETS, ("turns", "together")))
    for _ in range(SERVERS):
        guild, members = rig.guild(), [User(f"p{number}") for number in range(MEMBERS_A_SERVER)]
        for rules, pace in itertools.islice(kinds, TABLES_A_SERVER):
            table = await host.open(guild, rules=rules, pace=pace, turn_seconds=10)
            chosen = random.sample(members, SEATS + BACKERS)
            crowds.append(Crowd(table, chosen[:SEATS], chosen[SEATS:], Random(random.random())))
        crowds.append(Soloist(Table(host, rig.channel(guild)), random.choice(members), Random(random.random())))
    return crowds


async def pair_off(rig, random):
    """Four pairs in a server, for stakes, and one in a group chat."""
    guild, pairs = rig.guild(), [(User(f"a{number}"), User(f"b{number}")) for number in range(5)]
    await told(rig.slash(User("admin", admin=True), rig.channel(guild), "casino settings", transfers=True))
    await told(rig.slash(pairs[0][0], rig.channel(guild), "daily"))
    places = [rig.group_chat(pairs[0][0]), *(rig.channel(guild) for _ in pairs[1:])]
    return [
        Duellists(rig, place, pair, STAKE * (place.guild is guild), Random(random.random()))
        for place, pair in zip(places, pairs, strict=True)
    ]


async def come_up(bot):
    """As a supervisor would: a start whose login meets a failure ends in a sentence, and is tried again."""
    for _ in range(5):
        with contextlib.suppress(RuntimeError):
            return await bot.start(settle=0)
    return await bot.start(settle=0)


async def kill_repeatedly(bot, kills, random):
    """One kill in five falls during the start."""
    for done in range(1, kills + 1):
        await asyncio.sleep(random.uniform(0, LONGEST_LIFE_SECONDS if bot.gateway.connected else STARTING_SECONDS))
        await bot.kill()
        print(f"kill {done} of {kills}", file=sys.stderr)
        if done < kills and random.random() < 0.2:
            bot.launch()
        else:
            await come_up(bot)


async def count_stuck(crowds):
    """A table is alive if it deals a new round and plays that one out too."""
    goals = {crowd.table: round_number(crowd.table.text) + 1 for crowd in crowds}
    deadline = time.monotonic() + RECOVERY_SECONDS
    while goals and time.monotonic() < deadline:
        await asyncio.sleep(0.2)
        goals = {
            table: goal for table, goal in goals.items() if round_number(table.text) + is_result(table.text) <= goal
        }
    for table in goals:
        print(f"Stuck:\n{table.text}", file=sys.stderr)
    return len(goals)


async def count_unfinished(organiser):
    """Absent players' clocks may have to run out at each stage."""
    organiser.holding_more = False
    deadline = time.monotonic() + 3 * RECOVERY_SECONDS
    while organiser.unfinished and time.monotonic() < deadline:  # noqa: ASYNC110 (another process)
        await asyncio.sleep(0.2)
    for night in organiser.unfinished:
        print(f"Stuck:\n{night.text}", file=sys.stderr)
    return len(organiser.unfinished)


def holecard_audit(host):
    command, env = [sys.executable, "-m", "bot", "audit"], {"DATABASE_URL": host.url, "PYTHONPATH": str(ROOT)}
    return subprocess.run(command, env=env, cwd=host.folder, capture_output=True, text=True, timeout=120)


async def run(folder, kills, seed, url):
    random, began = Random(seed), time.monotonic()
    async with Rig(seed=seed) as rig:
        host = Host(rig, folder)
        host.url = url or host.url
        bot, books = await host.start(DATABASE_URL=host.url, HOLECARD_GROUP_CHATS="on"), Books(host.url)
        crowds, duellists = await open_tables(host, random), await pair_off(rig, random)
        organisers = [Organiser(rig, rig.channel(rig.guild()), game) for game in ("house", "showdown", "bank")]
        shoppers = [User(f"shopper{number}") for number in range(300)]
        rig.store.watchers.append(witness := Witness(crowd.table.channel for crowd in crowds))
        budget, calls_before = 10**9, rig.rest.calls.total()
        faults = [rig.inject(".", rate=FAILING_SHARE / len(FAULTS), times=budget, **fault) for fault in FAULTS]
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(crowd.play()) for crowd in (*crowds, *organisers, *duellists)]
            playing.append(tasks.create_task(go_shopping(rig, rig.channel(), shoppers, Random(seed))))
            await kill_repeatedly(bot, kills, random)
            stuck = sum(await asyncio.gather(count_stuck(crowds), *map(count_unfinished, organisers + duellists)))
            for task in playing:
                task.cancel()
        calls, failed = rig.rest.calls.total() - calls_before, sum(budget - fault.times for fault in faults)
        for guild in list(rig.gateway.guilds):
            rig.remove(guild)  # settles what is dealt and hands back the rest
        deadline = time.monotonic() + RECOVERY_SECONDS  # what is still staked then counts as astray
        while await books.rows("SELECT 1 FROM stakes") and time.monotonic() < deadline:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        await bot.kill()

    won = sum(organiser.won for organiser in organisers)
    ledger, played, audit = await books.results(), await books.what_was_played(), holecard_audit(host)
    print(f"Seed {seed}: {len(crowds)} tables, {kills} kills, {time.monotonic() - began:.0f} s")
    print(f"Presses: {sum(crowd.presses for crowd in crowds):,}; tournaments won: {won}")
    print(f"Discord calls: {calls:,}, of which {failed:,} ({failed / calls:.1%}) were made to fail")
    print(f"Rounds settled: {len(ledger):,}; results shown: {len(witness.shown):,}")
    print("Played:", ", ".join(f"{what} {count:,}" for what, count in played.most_common()))
    print(f"Old copies left of tournaments that had ended: {sum(it.old_copies for it in organisers)}")
    print("holecard audit:", (audit.stdout + audit.stderr).strip())
    wrongs = {
        "Chips lost or invented": await books.chips_astray(),
        "Prize chips paid beyond or short of the podiums": abs((await books.prizes()).total() - PRIZE * won),
        "Results shown that are not in the ledger": len(witness.shown - ledger),
        "Stakes not paid out, or badges not paid for once": await books.unpaid(),
        "Tables or tournaments stuck": stuck,
        "Tracebacks logged": bot.log.count("Traceback"),
    }
    await books.close()
    for what, count in wrongs.items():
        print(f"{what}: {count:,}")
    for result in list(witness.shown - ledger)[:5]:
        print("Shown:", result, "Stored:", [stored for stored in ledger if stored[:2] == result[:2]], file=sys.stderr)
    (folder / "bot.log").write_text(bot.log)
    return all((witness.shown, won, *played.values())) and audit.returncode == 0 and not any(wrongs.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--database", metavar="URL", help="an empty PostgreSQL database, in place of SQLite")
    arguments = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="holecard-chaos-"))
    if not asyncio.run(run(folder, arguments.kills, arguments.seed, arguments.database)):
        sys.exit(f"FAILED. The database and the bot's log are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
