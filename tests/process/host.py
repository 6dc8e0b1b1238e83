"""A machine that runs the real bot against the rig, and a channel as its players see it."""

import asyncio
import contextlib
import re
import socket
import sqlite3
import sys
from pathlib import Path

from bot.chat.emojis import NAMES
from bot.chat.permissions import INVITE
from bot.db.database import Database
from bot.db.urls import database_url
from bot.economy.store.audit import audit
from tests.rig import User
from tests.rig.application import GUILD_INSTALL, install_link
from tests.rig.model import V2, snowflake

ROOT = Path(__file__).parents[2]
TOKEN = "not-a-real-token-0123456789"
PATIENCE_SECONDS = 40
NINETEEN_AGAINST_SEVENTEEN = "TH TS 9H 7S"


async def until(condition):
    """Gives what `condition` returns, once that is true."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (found := condition()):  # noqa: ASYNC110 (another process gives no event to wait on)
            await asyncio.sleep(0.005)
    return found


async def answered(action):
    await action.wait()
    if action.overtaken:
        action.show(action.source)
    await action.wait(PATIENCE_SECONDS)
    assert action.update_s is not None, "the bot showed nothing"
    return action


async def told(action):
    """The text of the action's answer, which must be private."""
    message = (await answered(action)).message
    assert message.only_for is action.user, message.text
    return message.text


async def refusals(*actions):
    """The private answers among those to actions that race."""
    answers = [(await answered(action)).message for action in actions]
    return [message.text for message in answers if message.only_for]


def assert_no_traceback(rig):
    for bot in rig.bots:
        assert "Traceback" not in bot.log, bot.log


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def upload_card_emojis(rig):
    """As an earlier start would have, which spares the bot from drawing them."""
    for name in NAMES:
        emoji_id = str(snowflake())
        rig.rest.emojis[emoji_id] = {"id": emoji_id, "name": name}


def table_messages(channel):
    return [message for message in channel.messages.values() if message.body["flags"] & V2]


class Host:
    def __init__(self, rig, folder):
        self.rig, self.folder = rig, folder
        self.file = folder / "data" / "holecard.db"
        self.url = f"sqlite:///{self.file}"
        upload_card_emojis(rig)
        link = install_link("applications.commands", "bot", permissions=INVITE.value)
        rig.rest.application.settings["integration_types_config"][GUILD_INSTALL] = link

    def prepare(self, *, stacked=False, module="bot", shards=None, **settings):
        argv = [sys.executable, "-m", "tests.process.stacked_bot" if stacked else module, "run"]
        env = {"DISCORD_TOKEN": TOKEN, "PYTHONPATH": str(ROOT), **settings}
        return self.rig.prepare(argv, env, self.folder, shards)

    async def start(self, **how):
        bot = self.prepare(**how)
        await bot.start(settle=0)
        return bot

    async def refusal(self, **how):
        """What a start that fails says after its first line, which names the version and the database."""
        bot = self.prepare(**how)
        bot.launch()
        assert await bot.wait() == 2, bot.log
        (sentence,) = [line for line in bot.log.splitlines() if not re.search("is starting|Created a new", line)]
        return sentence

    def stack(self, cards):
        """For a bot started with `stacked`."""
        (self.folder / "cards.txt").write_text(cards)

    def requests(self, pattern):
        return [line for _, line in self.rig.rest.requests if re.search(pattern, line)]

    def sql(self, statement, *parameters):
        with contextlib.closing(sqlite3.connect(self.file, timeout=PATIENCE_SECONDS)) as connection, connection:
            return connection.execute(statement, parameters).fetchall()

    @contextlib.contextmanager
    def database_locked(self):
        with contextlib.closing(sqlite3.connect(self.file, timeout=PATIENCE_SECONDS)) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield

    async def audit(self):
        database = Database(database_url(self.url))
        try:
            return await database.read(audit)
        finally:
            await database.close()

    async def server(self, shard=None):
        """A new one, whose members start with 1,000 chips."""
        channel = self.rig.channel(self.rig.guild(shard=shard))
        await told(
            self.rig.slash(User("admin", admin=True), channel, "casino settings", starting_chips="1000", reveal=False)
        )
        return channel.guild

    async def open(self, guild=None, **options):
        table = Table(self, self.rig.channel(guild or await self.server()))
        await table.open(**options)
        return table

    async def deal(self, cards, *players, guild=None, **options):
        """A new table, at which each player has bet 100 and been dealt from `cards`."""
        self.stack(cards)
        table = await self.open(guild, **options)
        for player in players:
            await table.play(player, "Same bet")
        await table.play(players[0], "Deal")
        return table


class Table:
    def __init__(self, host, channel):
        self.host, self.rig, self.channel = host, host.rig, channel

    @property
    def messages(self):
        return table_messages(self.channel)

    @property
    def text(self):
        return self.messages[-1].text if self.messages else ""

    async def shows(self, words):
        try:
            await until(lambda: words in self.text)
        except TimeoutError:
            raise AssertionError(f"the table never showed {words!r}:\n{self.text}") from None

    async def open(self, **options):
        opening = self.rig.slash(User("opener"), self.channel, "blackjack open", **{"turn_seconds": 300, **options})
        assert await refusals(opening) == []

    def press(self, player, label):
        return self.rig.press(player, self.messages[-1], label)

    async def play(self, player, label):
        """A press that must be accepted."""
        press = self.press(player, label)
        assert await refusals(press) == []
        return press

    async def catch_up(self):
        """A round trip through the bot and its database, by which it has read the answers to its earlier calls."""
        await self.chips(User("bystander"))

    async def chips(self, player):
        """Those free to bet."""
        text = await told(self.rig.slash(player, self.channel, "balance"))
        return int(re.search(r"[\d,]+", text)[0].replace(",", ""))
