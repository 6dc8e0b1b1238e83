"""The coach in a real `holecard run`: `python -m tests.benchmarks.coach [MEMBERS]`.

First a crowd takes the daily challenge at once. Then presses are timed with the odds idle, and with them hard at work.
"""

import asyncio
import itertools
import random
import sys
import tempfile
from statistics import median, quantiles

from tests.benchmarks.load import HOLECARD
from tests.rig import Rig, User
from tests.rig.model import walk

THINKING_SECONDS = 1, 3
TIMED_PRESSES = 300


def report(what, presses):
    times = [1000 * press.update_s for press in presses]
    print(
        f"{what}: {len(times):,} presses, median {median(times):.1f} ms, "
        f"p99 {quantiles(times, n=100, method='inclusive')[-1]:.1f}, worst {max(times):.1f}"
    )


def moves_on(message):
    buttons = (part for part in walk(message.body["components"]) if part["type"] == 2 and not part.get("disabled"))
    return [button["label"] for button in buttons if button["label"] != "Progress"]


async def opened(rig, member, channel, command, **options):
    """The private message, once the odds that it may have waited for are there."""
    asked = await rig.slash(member, channel, command, **options)
    async with asyncio.timeout(60):
        while not (asked.message and asked.message.text):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    return asked.message


async def take_challenge(rig, member, screen):
    randomness, answers = random.Random(member.name), []
    for _ in range(10):
        await asyncio.sleep(randomness.uniform(*THINKING_SECONDS))
        answers.append(await rig.press(member, screen, randomness.choice(moves_on(screen))))
    assert "of 10 right" in screen.text, screen.text
    return answers


async def practise(rig, learners, count):
    """Each press is a transaction, as at a table."""
    presses = []
    for member, screen in itertools.islice(itertools.cycle(learners), count):
        await asyncio.sleep(1 / len(learners))
        presses.append(await rig.press(member, screen, moves_on(screen)[0]))
    return presses


async def try_rules(rig):
    """Each set needs a house edge of its own."""
    channel, moderator = rig.channel(rig.guild()), User("moderator", admin=True)
    for free_bets, push_22, hit_soft_17, decks in itertools.product(*[(False, True)] * 3, range(1, 9)):
        options = {"decks": decks, "hit_soft_17": hit_soft_17, "push_22": push_22, "free_bets": free_bets}
        await opened(rig, moderator, channel, "casino rules", **options)


async def main(count):
    with tempfile.TemporaryDirectory(prefix="holecard-coach-") as folder:
        async with Rig() as rig:
            channel, members = rig.channel(rig.guild()), [User(f"member {number}") for number in range(count)]
            bot = await rig.spawn(HOLECARD, {"DISCORD_TOKEN": "rig-token"}, folder, settle=3)
            at_rest = bot.rss_mb
            screens = await asyncio.gather(*(opened(rig, one, channel, "blackjack challenge") for one in members))
            cpu = bot.cpu_s
            attempts = await asyncio.gather(*map(take_challenge, itertools.repeat(rig), members, screens))
            report(f"The challenge, {count} members at once", itertools.chain(*attempts))
            print(f"CPU an answer: {1000 * (bot.cpu_s - cpu) / (10 * count):.1f} ms")

            learners = [(member, await opened(rig, member, channel, "blackjack practice")) for member in members[:20]]
            report("Practice", await practise(rig, learners, TIMED_PRESSES * len(learners) // 20))
            await opened(rig, members[0], channel, "blackjack strategy")
            print(f"Memory: {at_rest:.0f} MB at rest, and {bot.rss_mb:.0f} with the odds and a chart")
            busy = asyncio.create_task(try_rules(rig))
            report("Practice beside house edges", await practise(rig, learners, TIMED_PRESSES * len(learners) // 20))
            assert not busy.done(), "the odds were idle for part of the time"
            busy.cancel()


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
