"""A member who reads the hand on their private screen, and answers it."""

import re

from domain.game.cards import parse_cards, value
from tests.bot.chat.server import buttons_of, text_of
from tests.domain.coach.lessons import question

DAY = 86_400


def skip(server, seconds):
    """Move the date on without running every minute's jobs in between."""
    before = server.clock.now
    server.clock.now = lambda: before() + seconds


class Screen:
    def __init__(self, server, who, opened, preset="vegas"):
        assert opened.ephemeral
        self.server, self.who, self.opened, self.preset = server, who, opened, preset

    @classmethod
    async def of(cls, server, who, command, **options):
        return cls(
            server, who, await server.slash(who, f"blackjack {command}", **options), options.get("rules", "vegas")
        )

    @property
    def text(self):
        return text_of(self.opened)

    @property
    def buttons(self):
        return buttons_of(self.opened.response)

    @property
    def cards(self):
        """The hand, and then the dealer's card."""
        upcard, hand = re.findall(r"^# .*?`(.+?)`", self.text, re.M)
        return f"{hand} {upcard}"

    @property
    def question(self):
        *hand, upcard = parse_cards(self.cards)
        free = "free hand" in self.text.rpartition("\n# ")[2]
        return question(" ".join([*(hand if free else sorted(hand, key=value)), upcard]), self.preset, free)

    async def press(self, label, *, at_once=False):
        """With `at_once`, it is the second half of a double tap."""
        if at_once:
            return await self.server.tap_again(self.who, label, self.opened.response)
        await self.server.wait(1)
        return await self.server.press(self.who, label, self.opened.response)

    async def answer(self, *, right=True, at_once=False):
        """Gives what the move cost."""
        asked = self.question
        move = asked.ranked[0 if right else 1]
        await self.press(f"Free {move}" if move in asked.free_moves else move.title(), at_once=at_once)
        return asked.cost(move)

    async def finish(self):
        while "Explain" not in self.buttons:
            await self.answer()


async def take_challenge(server, who):
    screen = await Screen.of(server, who, "challenge")
    await screen.finish()
    return screen
