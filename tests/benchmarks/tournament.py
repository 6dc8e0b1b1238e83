"""A full tournament against the rig, in real time.

    python -m tests.benchmarks.tournament [PLAYERS] [ROUNDS]

It fails if an interaction is not acknowledged within three seconds, or the bot passes one of Discord's rate limits.
"""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from bisect import bisect_left
from collections import defaultdict
from pathlib import Path

from tests.process.entrants import Entrants, button_ids
from tests.process.host import Host, assert_no_traceback, table_messages
from tests.rig import Rig, User
from tests.rig.faults import Buckets
from tests.rig.model import ACK_SECONDS

JOINING_SECONDS = 5
PATIENCE_SECONDS = 1200
MOST_A_SECOND = 50  # documented, for the bot's own token
MOST_IN_A_CHANNEL, CHANNEL_SECONDS = 5, 5  # reported, for each kind of request


def busiest(times, seconds):
    return max((bisect_left(times, began + seconds) - index for index, began in enumerate(times)), default=0)


async def main(players=200, rounds=2):
    with tempfile.TemporaryDirectory() as folder:
        async with Rig() as rig:
            host, boss = Host(rig, Path(folder)), User("boss", admin=True)
            rig.rest.requests = []  # all of them, where the rig would keep only the latest
            rig.rest.buckets = Buckets()
            bot = host.prepare()
            await bot.start()
            channel, entrants = rig.channel(), Entrants(rig, players, thinking_seconds=1)
            night = rig.slash(boss, channel, "blackjack night", rounds=rounds, pace="together", prize="5000")
            lobby, began, cpu = (await entrants.act(night)).message, time.monotonic(), bot.cpu_s
            for user in entrants.users:
                entrants.actions.append(rig.press(user, lobby, "Join"))
                await asyncio.sleep(JOINING_SECONDS / players)
            await asyncio.sleep(ACK_SECONDS)
            await entrants.act(rig.press(boss, lobby, "Start"))
            async with asyncio.timeout(PATIENCE_SECONDS), entrants.playing():
                while button_ids(board := table_messages(channel)[-1]):  # noqa: ASYNC110 (another process)
                    await asyncio.sleep(0.5)
            seconds, cpu, memory = time.monotonic() - began, bot.cpu_s - cpu, bot.rss_mb
            await asyncio.sleep(ACK_SECONDS)
            faults = (await host.audit()).faults
            assert_no_traceback(rig)

    acknowledged = sorted(action.ack_s * 1000 for action in entrants.actions if action.ack_s is not None)
    missed = len(entrants.actions) - len(acknowledged)
    by_route = defaultdict(list)
    for at, line in rig.rest.requests:
        if route := re.match(r"\w+ /channels/\d+(/\w+)?", line):
            by_route[route[0]].append(at)
    a_second = busiest(sorted(at for times in by_route.values() for at in times), 1)
    # Messages meet the rig's buckets, whose headers discord.py obeys. Other routes have none there, so are counted.
    others = (times for route, times in by_route.items() if not route.endswith("/messages"))
    in_a_channel = max(busiest(times, CHANNEL_SECONDS) for times in others)
    print(board.text, end="\n\n")
    print(f"{players} players, {rounds} rounds a stage, {len(channel.threads)} threads: {seconds:.0f} s")
    print(f"Interactions: {len(entrants.actions)}, of which {missed} were not acknowledged in time")
    print(f"Acknowledgement: median {statistics.median(acknowledged):.0f} ms, slowest {acknowledged[-1]:.0f} ms")
    print(f"Requests by the bot's token: {a_second} in the busiest second")
    print(f"Requests of one kind in one channel, messages aside: {in_a_channel} in the busiest {CHANNEL_SECONDS} s")
    print(f"Answered with 429: {len(rig.rest.buckets.refused)}")
    print(f"Refused by the rig: {len(rig.rest.rejected)}. CPU: {cpu:.1f} s. Memory: {memory:.0f} MB. Audit: {faults}")
    is_within_limits = a_second <= MOST_A_SECOND and in_a_channel <= MOST_IN_A_CHANNEL and not rig.rest.buckets.refused
    return "🥇" in board.text and is_within_limits and not missed and not faults


if __name__ == "__main__":
    sys.exit(not asyncio.run(main(*map(int, sys.argv[1:]))))
