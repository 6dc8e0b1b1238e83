"""A simulated server with the real bot in it, and the few things that people do there."""

import logging
import re

import discord
import simcord

from bot.app import App
from bot.chat import answering
from bot.chat.client import Holecard
from bot.db.database import Database
from bot.db.urls import database_url
from bot.economy.store.audit import audit
from bot.runtime.runtime import Runtime
from bot.runtime.shards import Shards
from tests.bot.chat.clock import SimulatedClock
from tests.empty_database import make_empty
from tests.rig.model import walk
from tests.shoes import StackedShoes

THINKING_SECONDS = 0.5  # between two presses, or the second would be half of a double tap


def text_of(message):
    """All the words of a message, or of an answer to an interaction."""
    message = message.response if isinstance(message, simcord.InteractionResult) else message
    return "\n".join(filter(None, [message.content, *(part.get("content") for part in components_of(message))]))


def components_of(message):
    return list(walk([part if isinstance(part, dict) else part.to_dict() for part in message.components]))


def buttons_of(message):
    """Each label, and whether its button is on."""
    return {part["label"]: not part.get("disabled") for part in components_of(message) if part["type"] == 2}


def private_text(result):
    """The words of an answer that only its member sees."""
    assert result.response.flags.ephemeral, "the answer is not private"
    return text_of(result)


def refusal(result):
    """The words with which a request was refused."""
    assert result._interaction.id in _REFUSED.ids, f"it was not refused: {result.response and text_of(result)}"
    return private_text(result)


class _Refused(logging.Handler):
    """Learns from the bot's log which interactions it has refused."""

    def __init__(self):
        super().__init__()
        self.ids = set()

    def listen(self):
        self.ids.clear()
        answering.log.setLevel(logging.DEBUG)
        answering.log.addHandler(self)

    def emit(self, record):
        self.ids.add(getattr(record, "refused", None))


_REFUSED = _Refused()


class SimulatedServer:
    def __init__(self, url):
        self.url = database_url(url)
        self.shoes, self.clock = StackedShoes(), SimulatedClock()
        self.locales = {}  # by member; under None, the server's
        self.skips_reveal = True  # whether each action waits for the dealer to finish

    async def open(self, *, emojis=False):
        _REFUSED.listen()
        self.clock.env = self.env = simcord.Env(await self._new_bot(), settle_timeout=60)
        if not emojis:
            self.env.inject_error("GET", "/applications/*/emojis", status=503, times=None)
        await self.env.start()
        self.env.backend.subscribers.insert(0, self._set_locales)
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("cards")

    async def _new_bot(self):
        self.database = Database(self.url)
        await make_empty(self.database)
        self.bot = Holecard(App(Runtime(self.database, self.clock, self.shoes, Shards(1))))
        return self.bot

    def _set_locales(self, event, payload):
        if event == "INTERACTION_CREATE":
            payload["locale"] = self.locales.get(int(payload["member"]["user"]["id"]), "en-US")
            payload["guild_locale"] = self.locales.get(None, "en-US")

    async def restart(self):
        """As after a crash: the old bot is given no chance to tidy up."""
        old_bot, old_database = self.bot, self.database
        await self.env.restart_bot(await self._new_bot())
        old_bot.app.coach.close()
        await old_database.close()

    async def close(self):
        await self.env.shutdown()
        self.bot.app.coach.close()
        report = await self.database.read(audit)
        await self.database.close()
        assert report.faults == []
        simcord.assert_no_errors(self.env)

    def member(self, name, *, manager=False, guild=None):
        guild = guild or self.guild
        roles = [guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))] if manager else []
        return guild.add_member(self.env.create_user(name), roles=roles)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)
        await self._watch_the_dealer()

    async def _watch_the_dealer(self):
        while self.skips_reveal and any(session.reveal_frames() for session in self.bot.app.tables.sessions()):
            await self.env.advance_time(1.001)

    async def slash(self, who, command, channel=None, /, **options):
        await self.wait(THINKING_SECONDS)
        result = await who.slash(channel or self.channel, command, **options)
        assert result.acknowledged
        await self._watch_the_dealer()
        return result

    async def say(self, who, command, /, **options):
        return text_of(await self.slash(who, command, **options))

    async def press(self, who, label, message=None):
        await self.wait(THINKING_SECONDS)
        result = await who.click(message or self.table, label=label)
        assert result.acknowledged
        await self._watch_the_dealer()
        return result

    async def tap_again(self, who, label, message=None):
        """The second half of a double tap."""
        await self.env.advance_time(0.2)
        return await who.click(message or self.table, label=label)

    async def pick(self, who, message, *values, menu=0):
        """From one of a message's menus: an option by a part of its label, or a channel, a role or a member."""
        await self.wait(THINKING_SECONDS)
        select = [part for part in components_of(message) if part["type"] in (3, 5, 6, 8)][menu]
        if select["type"] == 3:
            options = sorted(select["options"], key=lambda it: len(it["label"]))
            values = [next(it["value"] for it in options if value in it["label"]) for value in values]
        result = await who.select(message, list(values), custom_id=select["custom_id"])
        assert result.acknowledged
        return result

    async def submit(self, who, form, **fields):
        await self.wait(THINKING_SECONDS)
        result = await who.submit_modal(form, fields)
        await self._watch_the_dealer()
        return result

    async def panel(self, who):
        """Open the member's private panel."""
        return await self.press(who, "☰" if "☰" in self.buttons else "My cards")

    async def choose(self, who, label):
        """Press a button of the private panel. Gives the panel."""
        menu = await self.panel(who)
        if label not in buttons_of(menu.response):
            await self.press(who, "☰", menu.response)
        await self.press(who, label, menu.response)
        return menu

    async def press_stale(self, who, custom_id, message=None):
        """A press on a button that has since left the message, as a slow phone would send it."""

        def swap(event, payload):
            if event == "INTERACTION_CREATE":
                payload["data"]["custom_id"] = custom_id

        self.env.backend.subscribers.insert(0, swap)
        try:
            message = message or self.table
            return await self.press(who, next(label for label, on in buttons_of(message).items() if on), message)
        finally:
            self.env.backend.subscribers.remove(swap)

    def id_of(self, label, message=None):
        return next(part["custom_id"] for part in components_of(message or self.table) if part.get("label") == label)

    async def bet(self, who, amount, name=None):
        """Through the Bet form."""
        form = await self.press(who, "Bet")
        if form.modal is None:
            return form
        result = await who.submit_modal(form, {"amount": str(amount), **({"name": name} if name else {})})
        await self._watch_the_dealer()
        return result

    async def deal(self, cards, *players, bet=100, **options):
        """Open a table whose shoe begins with `cards`, seat the players and deal."""
        self.shoes.stack(cards)
        await self.slash(players[0], "blackjack open", **options)
        for player in players:
            await self.slash(player, "blackjack bet", amount=str(bet))
        await self.press(players[0], "Deal")

    def table_writes(self):
        """The requests that have drawn a table, by any route."""
        bodies = ((r, r.json.get("data") or r.json) for r in self.env.http_requests if isinstance(r.json, dict))
        return [r for r, body in bodies if any(part["type"] == 17 for part in body.get("components") or ())]

    async def confirm(self, who, command, /, **options):
        question = await self.slash(who, command, **options)
        await self.press(who, "Confirm", question.response)
        return text_of(question)

    async def balance(self, who, channel=None):
        """The first number in the reply to /balance."""
        reply = text_of(await self.slash(who, "balance", channel))
        return int(re.search(r"[0-9][0-9,]*", reply)[0].replace(",", ""))

    @property
    def tables(self):
        return [
            message for message in self.channel.history() if message.flags.components_v2 and not message.flags.ephemeral
        ]

    @property
    def table(self):
        return self.tables[-1]

    @property
    def text(self):
        return text_of(self.table)

    @property
    def buttons(self):
        return buttons_of(self.table)

    def private_messages(self, who):
        return [message for message in self.channel.history(viewer=who) if message.flags.ephemeral]

    @property
    def chatter(self):
        """The bot's public messages, apart from tables."""
        return [m.content for m in self.channel.history() if not (m.flags.components_v2 or m.flags.ephemeral)]
