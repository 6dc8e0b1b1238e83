"""Fifty tables of four play through kill -9s while 5% of Discord's calls fail, and then the books are checked.

python -m tests.benchmarks.chaos [--kills 100] [--seed N]

The seed fixes the schedule of kills and each table's dice. The cards are dealt fairly, so no two runs are the same.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

from domain.game.rules import PRESETS
from domain.server_settings import ServerSettings
from tests.process.host import ROOT, Host, until
from tests.rig import Rig, User
from tests.table_text import has_bet, is_result, nets, round_number, to_act

SERVERS, TABLES_A_SERVER, MEMBERS_A_SERVER, SEATS = 10, 5, 12, 4
FAILING_SHARE = 0.05
FAULTS = (
    {"status": 503},
    {"status": 502, "applied": True},
    {"status": 429},
    {"reset": True},
    {"reset": True, "applied": True},
)
LONGEST_LIFE_SECONDS, STARTING_SECONDS = 8, 2
RECOVERY_SECONDS = 120
MOVE_WEIGHTS = {"Hit": 4, "Stand": 6, "Double": 2, "Split": 20, "Surrender": 1, "Insure": 1, "No insurance": 1}


class Witness:
    """Notes every result that reaches a message."""

    def __init__(self):
        self.shown = set()  # of (channel, round, ((name, net), ...))

    def __call__(self, message):
        if is_result(text := message.text):
            self.shown.add((message.channel.id, round_number(text), tuple(sorted(nets(text).items()))))


class Crowd:
    """A table's players, who act on nothing but what its message shows."""

    def __init__(self, table, players, random):
        self.table, self.rig, self.random = table, table.rig, random
        self.players = {player.name: player for player in players}
        self.presses = 0

    async def play(self):
        while True:
            await asyncio.sleep(self.random.uniform(0.1, 0.6))
            if self.rig.gateway.connected and (choice := self._choose(self.table.text)):
                await self._press(*choice)

    def _choose(self, text):
        random, everyone = self.random, list(self.players)
        enabled = re.findall(r"^\[(.+)\]$", text, re.MULTILINE)
        if not enabled:
            return None
        if random.random() < 0.04:  # anything at all: out of turn, a bet ahead, the menu
            return random.choice(everyone), random.choice([label for label in enabled if label != "Hint"])
        if deciding := to_act(text):
            moves = [label for label in enabled if label in MOVE_WEIGHTS]
            return random.choice(deciding), random.choices(moves, [MOVE_WEIGHTS[move] for move in moves])[0]
        if waiting := [name for name in everyone if not has_bet(text, name)]:
            return random.choice(waiting), random.choice(["Bet", "Same bet", "Same bet"])
        return (random.choice(everyone), "Deal") if "Deal" in enabled else None

    async def _press(self, name, label):
        player, luck = self.players[name], self.random.random()
        press = self.table.press(player, label)
        self.presses += 1
        if luck < 0.05:
            self.table.press(player, label)
        elif luck < 0.1:
            self.rig.redeliver(press)
        await press.wait(1.5)
        if label == "☰" and press.message and "[Leave]" in press.message.text:
            await self.rig.press(player, press.message, "Leave").wait(1.5)
        elif press.modal:
            await self.rig.submit(player, press.modal, {"Amount": str(self.random.randint(100, 999))}).wait(1.5)


async def open_tables(host, random):
    crowds, rig = [], host.rig
    kinds = itertools.cycle(itertools.product(PRESETS, ("turns", "together")))
    for _ in range(SERVERS):
        guild, members = rig.guild(), [User(f"p{number}") for number in range(MEMBERS_A_SERVER)]
        for rules, pace in itertools.islice(kinds, TABLES_A_SERVER):
            table = await host.open(guild, rules=rules, pace=pace, turn_seconds=10)
            crowds.append(Crowd(table, random.sample(members, SEATS), Random(random.random())))
    return crowds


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


def results_in_the_ledger(host):
    """In the Witness's form. A player's nth settlement at a table is that of the nth round they played there."""
    paid_to, posting = defaultdict(list), Counter()
    settlements = "SELECT table_id, account_id, book, amount FROM entries WHERE kind = 'settlement' ORDER BY id"
    for table, account, book, amount in host.sql(settlements):
        posting[book] += amount
        if posting.total() == 0:
            paid_to[table, account].append(posting["wallet"] + posting["escrow"])
            posting.clear()
    channels, results = dict(host.sql("SELECT table_id, channel_id FROM shoes")), defaultdict(list)
    plays = "SELECT table_id, round_number, account_id, name FROM plays JOIN accounts a ON a.id = account_id ORDER BY 2"
    for table, number, account, name in host.sql(plays):
        if paid := paid_to[table, account]:
            results[channels[table], number].append((name, paid.pop(0)))
    return {(*key, tuple(sorted(result))) for key, result in results.items()}


def count_chips_astray(host):
    """Each member must hold their starting chips plus their rounds' nets, and so must their wallet in the ledger."""
    won = Counter()
    plays = "SELECT account_id, box, record FROM plays JOIN rounds USING (table_id) WHERE number = round_number"
    for account, box, record in host.sql(plays):
        won[account] += json.loads(record)["nets"][box]
    wallets = dict(host.sql("SELECT account_id, sum(amount) FROM entries WHERE book = 'wallet' GROUP BY 1"))
    astray = sum(
        abs(ServerSettings().starting_chips + won[account] - balance) + abs(wallets[account] - balance)
        for account, balance in host.sql("SELECT id, balance FROM accounts")
    )
    return astray + abs(host.sql("SELECT sum(amount) FROM entries")[0][0])


def count_moves(host):
    records = (json.loads(record) for (record,) in host.sql("SELECT record FROM rounds"))
    return Counter(move for record in records for _, move in record["moves"])


def holecard_audit(host):
    command, env = [sys.executable, "-m", "bot", "audit"], {"DATABASE_URL": host.url, "PYTHONPATH": str(ROOT)}
    return subprocess.run(command, env=env, cwd=host.folder, capture_output=True, text=True, timeout=120)


async def run(folder, kills, seed):
    random, witness, began = Random(seed), Witness(), time.monotonic()
    async with Rig(seed=seed) as rig:
        host = Host(rig, folder)
        bot = await host.start()
        crowds = await open_tables(host, random)
        rig.store.watchers.append(witness)
        budget, calls_before = 10**9, rig.rest.calls.total()
        faults = [rig.inject(".", rate=FAILING_SHARE / len(FAULTS), times=budget, **fault) for fault in FAULTS]
        async with asyncio.TaskGroup() as tasks:
            playing = [tasks.create_task(crowd.play()) for crowd in crowds]
            await kill_repeatedly(bot, kills, random)
            stuck = await count_stuck(crowds)
            for task in playing:
                task.cancel()
        calls, failed = rig.rest.calls.total() - calls_before, sum(budget - fault.times for fault in faults)
        for guild in list(rig.gateway.guilds):
            rig.remove(guild)  # settles what is dealt and hands back the rest
        with contextlib.suppress(TimeoutError):  # what is still staked then counts as astray
            await until(lambda: not host.sql("SELECT 1 FROM tables"))
        await bot.kill()

    ledger, audit = results_in_the_ledger(host), holecard_audit(host)
    print(f"Seed {seed}: {len(crowds)} tables of {SEATS}, {kills} kills, {time.monotonic() - began:.0f} s")
    print(f"Presses: {sum(crowd.presses for crowd in crowds):,}")
    print(f"Discord calls: {calls:,}, of which {failed:,} ({failed / calls:.1%}) were made to fail")
    print(f"Rounds settled: {len(ledger):,}; results shown: {len(witness.shown):,}")
    print("Moves:", ", ".join(f"{move} {count:,}" for move, count in count_moves(host).most_common()))
    print("holecard audit:", (audit.stdout + audit.stderr).strip())
    wrongs = {
        "Chips lost or invented": count_chips_astray(host),
        "Results shown that are not in the ledger": len(witness.shown - ledger),
        "Tables stuck": stuck,
        "Tracebacks logged": bot.log.count("Traceback"),
    }
    for what, count in wrongs.items():
        print(f"{what}: {count:,}")
    (folder / "bot.log").write_text(bot.log)
    return bool(witness.shown) and audit.returncode == 0 and not any(wrongs.values())


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    arguments = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix="holecard-chaos-"))
    if not asyncio.run(run(folder, arguments.kills, arguments.seed)):
        sys.exit(f"FAILED. The database and the bot's log are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
