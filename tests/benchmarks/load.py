"""Players for the speed benchmark: they read a table's message and press what a person might."""

import asyncio
import contextlib
import itertools
import random
import sys
import tempfile
import time
from collections import Counter, deque
from pathlib import Path

from tests import table_text
from tests.process.host import ROOT
from tests.rig import Rig, User
from tests.rig.model import walk

TABLES_A_SERVER = 10
AT_ONCE = 100  # presses in flight at saturation
BEATEN_BY_THE_CLOCK = "Deal", "The cards have been dealt already."
FLOOR = [sys.executable, str(Path(__file__).parent.parent / "rig" / "floor_bot.py")]
HOLECARD = [sys.executable, "-m", "bot", "run"]
PLAIN = [sys.executable, "-m", "tests.benchmarks.plain_bot", "run"]


class FloorTable:
    def __init__(self, rig, channel):
        self.rig, self.channel = rig, channel
        self.players = {name: User(name) for name in ("north", "east", "south", "west")}

    @property
    def message(self):
        newest_first = reversed(self.channel.messages.values())
        return next((it for it in newest_first if it.body["components"] and not it.only_for), None)

    async def open(self, **options):
        await self.rig.slash(self.players["north"], self.channel, "blackjack open", **options)
        async with asyncio.timeout(60):
            while self.message is None:  # noqa: ASYNC110 - a busy bot acknowledges first and posts later
                await asyncio.sleep(0.1)

    def next_press(self):
        return self.players["north"], "Hit"


class RealTable(FloorTable):
    """Four players at the default rules, who bet, hit to 17, double on 11, and split and insure now and then."""

    def __init__(self, rig, channel):
        super().__init__(rig, channel)
        self._random = random.Random(channel.id)

    async def open(self):
        await super().open(turn_seconds=300)

    def next_press(self):
        parts = list(walk(self.message.body["components"]))
        on = {part["label"] for part in parts if part["type"] == 2 and not part.get("disabled")}
        text = "\n".join(part["content"] for part in parts if part["type"] == 10)
        if names := table_text.to_act(text):
            return self.players[names[0]], self._move(text, on)
        waiting = [player for name, player in self.players.items() if not table_text.has_bet(text, name)]
        if waiting and "Same bet" in on:
            return waiting[0], "Same bet"
        return (self.players["north"], "Deal") if "Deal" in on else None  # the dealer is still playing

    def _move(self, text, on):
        if "No insurance" in on:
            return "Insure" if self._random.random() < 0.2 else "No insurance"
        points, ranks = table_text.hand_in_play(text)
        # A button may be there only for a player who is waiting to choose ahead, so the cards are looked at too.
        if "Split" in on and ranks == [ranks[0]] * 2 and points < 20:
            return "Split"
        if "Double" in on and len(ranks) == 2 and points == 11:
            return "Double"
        return "Hit" if points < 17 else "Stand"


class Load:
    """A bot process with its tables open."""

    def __init__(self, rig, bot, tables):
        self.rig, self.bot, self.tables = rig, bot, tables
        self._waiting = deque(tables)

    async def press(self):
        """One press at the table that has waited longest. Gives its label and the interaction."""
        while not (self._waiting and (choice := self._waiting[0].next_press())):
            self._waiting.rotate(-1)
            await asyncio.sleep(0.002)
        table, (user, label) = self._waiting.popleft(), choice
        try:
            return label, await self.rig.press(user, table.message, label)
        finally:
            self._waiting.append(table)

    async def saturate(self, count):
        """Make `count` presses as fast as they are answered. Gives the bot's CPU an accepted press, and the rate."""
        left, refused = itertools.count(count, -1), Counter()

        async def keep_pressing():
            while next(left) > 0:
                label, press = await self.press()
                if press.message is None or press.message.only_for:
                    refused[label, press.message and press.message.text.partition("\n")[0]] += 1

        cpu, began = self.bot.cpu_s, time.perf_counter()
        await asyncio.gather(*(keep_pressing() for _ in range(AT_ONCE)))
        accepted = count - refused.total()
        del refused[BEATEN_BY_THE_CLOCK]  # no sign of a fault, though its CPU is charged to the accepted presses
        if refused.total() > count / 100:
            raise RuntimeError(f"only {accepted} of {count} presses were accepted: {refused.most_common(5)}")
        return (self.bot.cpu_s - cpu) / accepted, accepted / (time.perf_counter() - began)

    async def talk(self, seconds_a_line):
        """In every table's channel, until cancelled."""
        due, talker = time.perf_counter(), User("talker")
        for table in itertools.cycle(self.tables):
            due += seconds_a_line / len(self.tables)
            await asyncio.sleep(due - time.perf_counter())
            self.rig.say(talker, table.channel)

    async def at_rate(self, rate, seconds, seed=1):
        """Press at random instants, whether or not earlier presses have been answered."""
        presses, due, gaps = [], time.perf_counter(), random.Random(seed)
        for _ in range(rate * seconds):
            due += gaps.expovariate(rate)
            await asyncio.sleep(due - time.perf_counter())
            presses.append(asyncio.create_task(self.press()))
        return await asyncio.gather(*presses)


@contextlib.asynccontextmanager
async def loaded(table_count, *, floor=False, database_url=None, without=None, **settings):
    """`settings` are each server's. The reveal is off unless they turn it on."""
    with tempfile.TemporaryDirectory(prefix="holecard-speed-") as folder:
        async with Rig() as rig:
            guilds = [rig.guild() for _ in range(table_count // TABLES_A_SERVER)]
            kind = FloorTable if floor else RealTable
            tables = [kind(rig, rig.channel(guild)) for guild in guilds for _ in range(TABLES_A_SERVER)]
            environment = {"DISCORD_TOKEN": "rig-token", "DATABASE_URL": database_url or ""}
            environment |= {"WITHOUT": without, "PYTHONPATH": str(ROOT)} if without else {}
            bot = await rig.spawn(FLOOR if floor else PLAIN if without else HOLECARD, environment, folder, settle=3)
            for table in [] if floor else tables[::TABLES_A_SERVER]:
                await rig.slash(
                    User("admin", admin=True), table.channel, "casino settings", **{"reveal": False, **settings}
                )
            for first in range(0, table_count, AT_ONCE):
                await asyncio.gather(*(table.open() for table in tables[first : first + AT_ONCE]))
            load = Load(rig, bot, tables)
            load.file = Path(folder) / "data" / "holecard.db"
            yield load
