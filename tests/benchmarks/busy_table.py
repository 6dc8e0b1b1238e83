"""A table of three under the rig's rate limits, quiet and then with talk: python -m tests.benchmarks.busy_table

It also times what a line of chat costs the bot.
"""

import asyncio
import contextlib
import itertools
import sys
import tempfile
from pathlib import Path

from tests.process.host import Host, Table, answered
from tests.rig import Rig, User
from tests.rig.faults import Buckets
from tests.table_text import has_bet, round_number, to_act

ROUNDS, SECONDS_A_LINE, THINKING_SECONDS, LINES = 20, 2, 1.5, 20_000


async def talk(rig, channel):
    for talker in itertools.cycle([User("north"), User("south")]):
        await asyncio.sleep(SECONDS_A_LINE)
        rig.say(talker, channel)


async def play(host, *, with_talk):
    """Gives the presses and the requests."""
    rig, players = host.rig, {name: User(name) for name in ("ann", "bob", "cy")}
    table, presses = Table(host, rig.channel()), 0
    await table.open(turn_seconds=30)
    talking = asyncio.create_task(talk(rig, table.channel) if with_talk else asyncio.sleep(0))
    requests = rig.rest.calls.total()
    while round_number(table.text) <= ROUNDS:
        await asyncio.sleep(THINKING_SECONDS)
        text, waiting = table.text, [name for name in players if not has_bet(table.text, name)]
        name, label = (to_act(text) or waiting or ["ann"])[0], "Same bet" if waiting else "Deal"
        if to_act(text):
            label = "No insurance" if "[No insurance]" in text else "Hit" if presses % 3 == 0 else "Stand"
        with contextlib.suppress(ValueError):  # the dealer is still playing
            await answered(table.press(players[name], label))
            presses += 1
    talking.cancel()
    return presses, rig.rest.calls.total() - requests


async def run(folder, with_talk):
    async with Rig() as rig:
        folder.mkdir()
        bot = await (host := Host(rig, folder)).start()
        rig.rest.buckets = Buckets()
        presses, requests = await play(host, with_talk=with_talk)
        name, refused = "With talk" if with_talk else "Quiet", len(rig.rest.buckets.refused)
        print(f"{name}: {presses} presses, {requests / presses:.2f} requests a press, {refused} answered with 429")
        if with_talk:
            channel, cpu, talker = rig.channel(), bot.cpu_s, User("talker")
            for _ in range(LINES // 10):
                for _ in range(10):
                    rig.say(talker, channel)
                await asyncio.sleep(0.005)
            print(f"A line of chat: {(bot.cpu_s - cpu) / LINES * 1e6:.0f} µs of CPU")
        return refused


async def main():
    with tempfile.TemporaryDirectory() as folder:
        return any(await asyncio.gather(*(run(Path(folder, str(talk)), talk) for talk in (False, True))))


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
