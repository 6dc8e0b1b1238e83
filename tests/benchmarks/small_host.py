"""Peak memory on a small host: python -m tests.benchmarks.small_host [TRICK]

First a small server uses every feature. Then a manager and a member ask for the costliest things that they can, while
another server plays on. With a trick's name, such as one_heap, the bot runs without it.
"""

import asyncio
import contextlib
import json
import re
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from bot.economy.files.reading import MAX_BYTES
from bot.economy.files.rows import MOST_ROWS
from domain.game.rules import PRESETS
from tests.benchmarks.chaos_crowds import Crowd, Duellists, Organiser, go_shopping
from tests.benchmarks.load import HOLECARD, PLAIN
from tests.process.host import ROOT, TOKEN, Host, Table, answered
from tests.rig import Rig, User
from tests.rig.client import Upload
from tests.table_text import to_act

SECONDS, CAP_MB, ROUNDS_OF_HISTORY = 60, 256, 20_000
ADMIN = User("admin", admin=True)
COMMANDS = "blackjack strategy", "blackjack rules", "blackjack practice", "blackjack challenge", "stats", "history"


def peak_mb(bot):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{bot.process.pid}/status").read_text())[1]) / 1024


async def ask_the_coach(rig, crowd):
    for command in COMMANDS:
        await asyncio.sleep(SECONDS / len(COMMANDS) / 2)
        await rig.slash(next(iter(crowd.players.values())), crowd.table.channel, command).wait(30)
        with contextlib.suppress(ValueError, IndexError):  # nobody has a decision just now
            await crowd.table.press(crowd.players[to_act(crowd.table.text)[0]], "Hint").wait(30)


async def use_every_feature(host):
    rig, guild, crowds = host.rig, host.rig.guild(), []
    for number, rules in enumerate(PRESETS):
        members = [User(f"p{number}{letter}") for letter in "abcd"]
        table = await host.open(guild, rules=rules, look="felt", turn_seconds=10)
        crowds.append(Crowd(table, members[:3], members[3:], Random(number)))
    organisers = [Organiser(rig, rig.channel(guild), game) for game in ("house", "showdown", "bank")]
    duellists = Duellists(rig, rig.channel(guild), (User("a"), User("b")), 0, Random(1))
    playing = [asyncio.create_task(each.play()) for each in (*crowds, *organisers, duellists)]
    playing.append(asyncio.create_task(go_shopping(rig, rig.channel(guild), [User("shopper")], Random(1))))
    await asyncio.gather(asyncio.sleep(SECONDS), *(ask_the_coach(rig, crowd) for crowd in crowds))
    for task in playing:
        task.cancel()
    for crowd in crowds:
        await answered(rig.slash(ADMIN, crowd.table.channel, "blackjack close"))
    await answered(rig.slash(User("김민준"), rig.channel(guild), "blackjack bet", amount="100"))


def large_files():
    ids = range(10**17, 10**17 + MOST_ROWS)
    rows = "".join(f"{id},member {id},{id % 10**6}\n" for id in ids)
    entries = [{"user_id": str(id), "cash": 5, "bank": id % 10**6, "total": id % 10**6 + 5} for id in ids]
    return {
        "10 MB of empty lists": b"[" + b"[]," * (MAX_BYTES // 3 - 2) + b"[]]",
        "439,000 rows": b"user_id,balance\n" + b"".join(b"%d,12\n" % (10**17 + id) for id in range(439_000)),
        f"{MOST_ROWS:,} entries of JSON": json.dumps(entries).encode(),
        f"{MOST_ROWS:,} rows of CSV": f"user_id,name,balance\n{rows}".encode(),
    }


async def ask_for_the_costliest(host, bot):
    rig, channel = host.rig, host.rig.channel()

    async def timed(name, action):
        began = time.monotonic()
        message = (await action.wait(60)).message
        said = message.text.partition("\n")[0][:70]
        print(f"  {name}: {time.monotonic() - began:.1f} s, peak {peak_mb(bot):.0f} MB. {said}")
        return message

    for name, content in large_files().items():
        preview = await timed(name, rig.slash(ADMIN, channel, "casino import", file=Upload("old", content)))
    await timed("Confirming it", rig.press(ADMIN, preview, "Confirm"))
    await timed("Exporting them", rig.slash(ADMIN, channel, "casino export"))
    await timed(
        "Ending the season",
        rig.press(ADMIN, await timed("Asking", rig.slash(ADMIN, channel, "casino season")), "Confirm"),
    )
    await timed("The edge of new rules", rig.slash(ADMIN, channel, "casino rules", preset="free-bet", decks=8))

    account, user_id, casino_id = host.sql(
        "SELECT a.id, user_id, casino_id FROM plays JOIN accounts a ON a.id = account_id WHERE game IS NULL LIMIT 1"
    )[0]
    lengthen_history(host, account)
    home = next(iter(next(guild for guild in rig.gateway.guilds if guild.id == casino_id).channels.values()))
    exports = [rig.slash(User("veteran", id=user_id), home, "privacy export") for _ in range(50)]
    await timed(f"50 exports of {ROUNDS_OF_HISTORY:,} rounds", exports[0])


def lengthen_history(host, account):
    """By copying one of the account's rounds."""
    table, number = host.sql("SELECT table_id, round_number FROM plays WHERE account_id = ?", account)[0]
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1000 UNION ALL SELECT i + 1 FROM n LIMIT {ROUNDS_OF_HISTORY})"
    for name, key, own in ("rounds", "number", "1"), ("plays", "round_number", f"account_id = {account}"):
        columns = [row[1] for row in host.sql(f"PRAGMA table_info({name})") if row[1] != "id"]
        values = ", ".join("i" if column == key else column for column in columns)
        one = f"table_id = {table} AND {key} = {number} AND {own}"
        host.sql(f"INSERT INTO {name} ({', '.join(columns)}) {numbers} SELECT {values} FROM {name}, n WHERE {one}")


async def press_elsewhere(host, presses):
    table = Table(host, host.rig.channel())
    await table.open()
    while True:
        presses.append(table.press(User("neighbour"), "Bet"))
        await asyncio.sleep(0.1)


async def main(without=None):
    with tempfile.TemporaryDirectory() as folder:
        async with Rig() as rig:
            host = Host(rig, Path(folder))
            environment = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT), "WITHOUT": without or ""}
            bot = await rig.spawn(PLAIN if without else HOLECARD, environment, folder)
            await bot.kill()  # only the first start has a database to create
            await bot.start()
            print(f"At the start: {peak_mb(bot):.0f} MB")
            await use_every_feature(host)
            print(f"A small server that uses every feature: peak {peak_mb(bot):.0f} MB")
            pressing = asyncio.create_task(press_elsewhere(host, presses := []))
            await ask_for_the_costliest(host, bot)
            pressing.cancel()
            await asyncio.sleep(3)
            missed, slowest = sum(it.ack_s is None for it in presses), max(it.ack_s or 0 for it in presses)
            print(f"Another server: {missed} of {len(presses)} presses missed, and the slowest took {slowest:.2f} s")
            return missed or peak_mb(bot) > CAP_MB or "Traceback" in bot.log


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
