"""A real `holecard run` through the rig, in turn with the floor bot: python -m tests.benchmarks.speed [PART]..."""

import argparse
import asyncio
import contextlib
import gc
import sqlite3
import statistics
import time
from collections import Counter
from random import Random

import uvloop

from bot.db.urls import database_url
from tests.benchmarks.chaos_crowds import Duellists
from tests.benchmarks.load import loaded
from tests.rig import User

WARM_UP, PRESSES, TURNS, RESTARTS = 5000, 8000, 3, 3
SECONDS, SECONDS_A_LINE = 30, 2


def percentile(values, share):
    return sorted(values)[int(share * (len(values) - 1))]


async def in_turn(loads, warm_up=WARM_UP, presses=PRESSES):
    """The median CPU a press of each, over turns taken alternately so that noise falls on all alike."""
    for load in loads.values():
        await load.saturate(warm_up)
    runs = {name: [] for name in loads}
    for _ in range(TURNS):
        for name, load in loads.items():
            runs[name].append(await load.saturate(presses))
    for name, turns in runs.items():
        each = ", ".join(f"{cpu * 1000:.2f}" for cpu, _ in turns)
        print(
            f"  {name}: {each} ms of CPU a press, {statistics.median(rate for _, rate in turns):,.0f} presses a second"
        )
    return [statistics.median(cpu for cpu, _ in turns) for turns in runs.values()]


async def side_by_side(*loads):
    """The CPU a press of each, at 100 presses a second and in the same seconds. That shows a smaller difference."""
    for load in loads:
        await load.saturate(max(WARM_UP, 6 * len(load.tables)))
    before = [load.bot.cpu_s for load in loads]
    await asyncio.gather(*(load.at_rate(100, SECONDS, seed) for seed, load in enumerate(loads)))
    return [(load.bot.cpu_s - began) / (100 * SECONDS) for load, began in zip(loads, before, strict=True)]


async def cpu(url):
    """CPU a press with 500 tables at saturation, against the floor."""
    async with loaded(500, floor=True) as floor, loaded(500, database_url=url) as holecard:
        least, ours = await in_turn({"floor": floor, "holecard": holecard})
    print(f"  {ours / least:.2f} x floor")


async def at_200_a_second(name, seconds, *, with_talk=False, **how):
    """Gives the CPU a press and the 99th percentile of the time to its answer."""
    async with loaded(500, **how) as load:
        await load.saturate(WARM_UP)
        await asyncio.sleep(5)  # for the last reveals
        gc.freeze()  # or the rig's own collections would be charged to the bot
        redraws = Counter()
        load.rig.store.watchers.append(lambda message: redraws.update([bool(message.pictures)]))
        calls, cpu_before = load.rig.rest.calls.total(), load.bot.cpu_s
        talking = asyncio.create_task(load.talk(SECONDS_A_LINE) if with_talk else asyncio.sleep(0))
        presses = [press for _, press in await load.at_rate(200, seconds)]
        talking.cancel()
        missed, cpu = sum(press.ack_s is None for press in presses), (load.bot.cpu_s - cpu_before) / len(presses)
        waits = [1000 * (press.update_s or float("inf")) for press in presses]
        print(
            f"  {name}: {missed} of {len(presses):,} acknowledgements missed; press to redraw "
            f"p50 {percentile(waits, 0.5):.1f} ms, p99 {percentile(waits, 0.99):.1f} ms; "
            f"{(load.rig.rest.calls.total() - calls) / len(presses):.3f} requests and "
            f"{1000 * cpu:.2f} ms of CPU a press; {redraws[True] / redraws.total():.0%} of redraws were pictures"
        )
    return cpu, percentile(waits, 0.99)


async def latency(url):
    """200 presses a second at random instants over 500 tables, with the reveal off, against the floor."""
    least_cpu, least_wait = await at_200_a_second("floor", SECONDS, floor=True)
    cpu, wait = await at_200_a_second("holecard", SECONDS, database_url=url)
    print(f"  CPU {cpu / least_cpu:.2f} x floor; p99 {wait / least_wait:.1f} x floor")


async def looks(url):
    """The same with every default on, and then with every table on felt."""
    await at_200_a_second("defaults", SECONDS, database_url=url, reveal=True)
    await at_200_a_second("felt", SECONDS, reveal=True, look="felt")


async def talk(url):
    """The same with every default on, and a line of chat every two seconds in each table's channel."""
    await at_200_a_second("with talk", SECONDS, with_talk=True, database_url=url, reveal=True)


async def tricks(url):
    """CPU a press without each trick that bypasses a library. The first, without nothing, shows the noise."""
    for trick in None, "uvloop", "prepared_statements", "short_answers", "own_parsers":
        async with loaded(500, database_url=url) as ours, loaded(500, without=trick) as plain:
            tuned, untuned = await in_turn({"holecard": ours, f"without {trick}": plain}, 3000, 4000)
            print(f"  {100 * (untuned / tuned - 1):+.0f}% without {trick or 'nothing'}, saturated")
            tuned, untuned = await side_by_side(ours, plain)
        print(f"  {100 * (untuned / tuned - 1):+.0f}% without {trick or 'nothing'}, at 100 a second")


async def scale(url):
    """CPU a press with ten times the tables."""
    async with loaded(500, database_url=url) as few, loaded(5000) as many:
        small, large = await side_by_side(few, many)
    print(f"  {100 * (large / small - 1):+.0f}% with ten times the tables")


async def history(url):
    """CPU a press with ten times the history, and how a SQLite file grows."""
    async with loaded(500) as young, loaded(500) as old:
        await old.saturate(9 * (WARM_UP + 100 * SECONDS))
        small, large = await side_by_side(young, old)
        (few, small_file), (many, large_file) = (rounds_and_bytes(load.file) for load in (young, old))
    print(f"  {100 * (large / small - 1):+.0f}% with ten times the history ({few:,} and {many:,} rounds at the end)")
    print(f"  {(large_file - small_file) / (many - few):,.0f} bytes a round of four players")


async def duels(url):
    """CPU an interaction, and memory, with ten times the duels at once."""
    for count in 20, 200:
        async with loaded(0) as load:
            rig, guilds = load.rig, [load.rig.guild() for _ in range(count // 5)]
            channels = [rig.channel(guild) for guild in guilds for _ in range(5)]
            pairs = [Duellists(rig, it, (User("a"), User("b")), 0, Random(it.id)) for it in channels]
            playing = [asyncio.create_task(pair.play()) for pair in pairs]
            await asyncio.sleep(SECONDS)
            before, cpu_before = sum(pair.acts for pair in pairs), load.bot.cpu_s
            await asyncio.sleep(SECONDS)
            acts, used = sum(pair.acts for pair in pairs) - before, load.bot.cpu_s - cpu_before
            for task in playing:
                task.cancel()
            print(f"  {count} pairs: {1000 * used / acts:.2f} ms for each of {acts:,}, {load.bot.rss_mb:.0f} MB")


def rounds_and_bytes(file):
    """Leaves out the interaction IDs, which are pruned."""
    with contextlib.closing(sqlite3.connect(file)) as connection:
        size = "SELECT sum(pgsize) FROM dbstat WHERE name <> 'interactions'"
        return connection.execute(f"SELECT (SELECT count(*) FROM rounds), ({size})").fetchone()


async def memory(url):
    """Memory with 5,000 tables in play, idle CPU, and the time to answer after a kill -9."""
    async with loaded(5000, database_url=url) as load:
        await asyncio.sleep(1)
        idle = load.bot.cpu_s
        await asyncio.sleep(10)
        print(f"  idle: {load.bot.cpu_s - idle:.2f} s of CPU in 10 s, {load.bot.rss_mb:.0f} MB")
        await load.saturate(50_000)  # about a round at every table
        print(f"  {load.bot.rss_mb:.0f} MB in play")
        table = next(table for table in load.tables if "Hit" in (table.next_press() or ()))
        await load.rig.press(table.next_press()[0], table.message, "Hint").wait(30)
        print(f"  {load.bot.rss_mb:.0f} MB after a hint")
        for command in "blackjack strategy", "stats":
            await load.rig.slash(table.players["north"], table.channel, command).wait(30)
        print(f"  {load.bot.rss_mb:.0f} MB after a strategy chart and /stats too")
        for _ in range(RESTARTS):
            await load.bot.kill()
            began = time.perf_counter()
            await load.bot.start(settle=0)
            _, press = await load.press()
            print(
                f"  {time.perf_counter() - began:.2f} s from start to an answered press ({press.update_s:.2f} s of it)"
            )


async def growth(url):
    """How the memory of 5,000 tables in play grows."""
    async with loaded(5000, database_url=url) as load:
        await load.saturate(50_000)
        before = load.bot.rss_mb
        await load.saturate(200_000)
        after = load.bot.rss_mb
    print(f"  {before:.0f} MB, and {after:.0f} MB after 200,000 further presses ({100 * (after / before - 1):+.1f}%)")


PARTS = {part.__name__: part for part in (cpu, latency, looks, talk, tricks, scale, history, duels, memory, growth)}


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--database", type=database_url, help="an empty database for one part, in place of SQLite")
    options = parser.parse_args()
    for name in options.parts or PARTS:
        print(f"{name}: {PARTS[name].__doc__}", flush=True)
        await PARTS[name](options.database)


if __name__ == "__main__":
    uvloop.run(main())
