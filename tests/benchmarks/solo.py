"""Many solo tables in one channel: `python -m tests.benchmarks.solo`.

Every member types /blackjack solo in the same instant, and then plays with about two seconds between presses, against
the real process on the rig, with the reveal on. Exits with 1 if an acknowledgement is missed, a request is refused, a
table is drawn with the bot's own token or shown to the channel, or the books do not balance.
"""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import quantiles

from tests.process.host import Host, table_messages, until
from tests.rig import Rig, User
from tests.rig.model import V2, walk
from tests.table_text import is_result

THINKING_SECONDS = 1.2, 2.8


def choices(message):
    labels = {
        part["label"] for part in walk(message.body["components"]) if part["type"] == 2 and not part.get("disabled")
    }
    return [label for label in ("No insurance", "Hit", "Stand") if label in labels]


def own_table(channel, user):
    return next((message for message in table_messages(channel) if message.only_for is user), None)


async def play(rig, channel, user, rounds):
    """Gives each of the member's interactions."""
    random = Random(user.name)
    sent = [await rig.slash(user, channel, "blackjack solo", amount="100").wait(30)]
    table = await until(lambda: own_table(channel, user))
    dealt = 1
    while True:
        await asyncio.sleep(random.uniform(*THINKING_SECONDS))
        if moves := choices(table):
            label = random.choice(moves)
        elif not is_result(table.text):
            continue
        elif dealt < rounds:
            label, dealt = "Same bet", dealt + 1
        else:
            return sent
        sent.append(await rig.press(user, table, label).wait(30))


async def measure(members, rounds, folder):
    async with Rig() as rig:
        host, channel = Host(rig, folder), rig.channel(rig.guild())
        bot = await host.start()
        await asyncio.sleep(2)
        cpu, users = bot.cpu_s, [User(f"member {number}") for number in range(members)]
        sent = [
            one for each in await asyncio.gather(*(play(rig, channel, user, rounds) for user in users)) for one in each
        ]
        cpu = bot.cpu_s - cpu
        acks = [one.ack_s for one in sent if one.ack_s is not None and one.ack_s < 3]
        [(tables, settled)] = host.sql("SELECT count(DISTINCT table_id), count(*) FROM rounds")
        failures = {
            "missed acknowledgements": len(sent) - len(acks),
            "refusals": sum(not message.body["flags"] & V2 for message in channel.messages.values()),
            "rounds not played": members * rounds - settled,
            "public messages": sum(message.only_for is None for message in channel.messages.values()),
            "calls with the bot's token": len(host.requests(f"/channels/{channel.id}/")),
            "calls that the rig rejected": len(rig.rest.rejected),
            "faults in the books": len((await host.audit()).faults),
        }
        cuts = quantiles(acks, n=100)
        print(f"{tables} solo tables in one channel: {settled} rounds, {len(sent)} interactions")
        print(f"Acknowledged in {cuts[49] * 1000:.0f} ms (median), and {cuts[98] * 1000:.0f} ms (99th percentile)")
        print(f"CPU: {cpu / len(sent) * 1000:.1f} ms an interaction, the reveal included. Memory: {bot.rss_mb:.0f} MB")
        print(", ".join(f"{count} {what}" for what, count in failures.items()))
        return int(any(failures.values()))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--members", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="holecard-solo-") as folder:
        return asyncio.run(measure(options.members, options.rounds, Path(folder)))


if __name__ == "__main__":
    sys.exit(main())
