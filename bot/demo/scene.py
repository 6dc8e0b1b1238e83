"""Who and what is on the demo's server."""

import contextlib
import time
from collections.abc import Callable

import discord

from bot import locales
from bot.app import App
from bot.chat.casinos.hello import hello_text
from bot.demo.member import Member
from bot.demo.server import SimulatedServer
from domain.refusal import Refusal

PLAYERS = ("Player 1", "Player 2", "Player 3")
MODERATOR = "Moderator"
CHANNELS = ("blackjack", "lounge")
_MODERATING = discord.Permissions(manage_guild=True, manage_messages=True, manage_threads=True, manage_roles=True)
_PRESENT_SECONDS = 60


class Scene:
    app: App
    """The bot's, once it is there."""

    def __init__(self, robots: int) -> None:
        self.server = server = SimulatedServer("Holecard demo", bot_name="Holecard")
        self.channels = [server.add_channel(name) for name in CHANNELS]
        server.add_role("Champion", discord.Permissions.none())
        self.visitors = {name: server.add_member(name) for name in PLAYERS}
        """The members that a tab can be."""
        server.add_group_chat("group-chat", installer=self.visitors[PLAYERS[0]])
        self.visitors[MODERATOR] = server.add_member(MODERATOR, server.add_role("Moderators", _MODERATING))
        self.robots = [server.add_member(f"Robot {number}") for number in range(1, robots + 1)]
        self.link_commands: Callable[[str], str] = str
        """The bot's, once it is there."""
        self._welcomed = False
        self._present_until = 0.0

    def note_visitor(self) -> None:
        self._present_until = time.monotonic() + _PRESENT_SECONDS

    @property
    def has_visitor(self) -> bool:
        """Whether someone has done something on a page lately."""
        return time.monotonic() < self._present_until

    async def welcome(self, visitor: Member) -> None:
        """Open a table for the first to arrive, in their language, so that there is something to press."""
        if self._welcomed:
            return
        self._welcomed, self.server.locale = True, visitor.locale
        host = Member(self.server, visitor.id, self.channels[0], visitor.locale)
        await _quietly(host, "/blackjack open")
        self._translate_hello()

    async def change_language(self, visitor: Member, code: str) -> None:
        """A table speaks its server's language, so the moderator changes that too."""
        self.server.locale = visitor.locale
        await _quietly(
            Member(self.server, self.visitors[MODERATOR], visitor.channel), f"/casino settings language:{code}"
        )
        await _quietly(visitor, "/blackjack show")
        self._translate_hello()

    def _translate_hello(self) -> None:
        """The bot says hello as it starts, before any visitor has shown which language they read."""
        hellos = {code: self.link_commands(hello_text(locales.choose(code))) for code in locales.CODES}
        self.server.reword(self.channels[0], hellos.values(), hellos[locales.choose(self.server.locale).code])


async def _quietly(member: Member, line: str) -> None:
    """Run a command that nobody typed. A private reply, such as that a table is open already, would only puzzle."""
    with contextlib.suppress(Refusal):
        if message := (await member.run(line)).message:
            member.server.dismiss(member.id, member.channel, message)
