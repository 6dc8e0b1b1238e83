"""Whether a player sees their turn while others talk, in the demo on a phone: python -m tests.benchmarks.in_view

Two robots play too, and say a line every two seconds. The player never scrolls.
"""

import asyncio
import sys
import tempfile
import time
from pathlib import Path

from bot.demo.launcher import running
from bot.demo.member import Member
from bot.demo.robots import buttons
from bot.demo.web import serving
from tests.bot.demo.browser import Tab, chromium

ROUNDS, SECONDS_A_LINE, PATIENCE_SECONDS, SHARE = 20, 2, 2, 0.9
IS_IN_VIEW = """(turn) => {
    const view = document.getElementById("scroller").getBoundingClientRect();
    const shows = (it) => {
        const box = it?.getBoundingClientRect();
        return box && box.top >= view.top && box.bottom <= view.bottom;
    };
    return [...document.querySelectorAll("article")].some((message) =>
        turn.some((words) => message.textContent.includes(words)) &&
        shows(message.querySelector(".container, .text")) && shows(message.querySelector(".row:last-of-type")));
}"""


async def sees_the_turn(tab):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        if await tab.page.evaluate(IS_IN_VIEW, ["Player 1 to play", "Insurance?", "Your turn"]):
            return True
        await asyncio.sleep(0.05)
    return False


async def play(folder):
    """Gives, for each turn, whether it was seen. Presses go round the page, which would scroll to their buttons."""
    async with (
        running(folder, 2, chat_seconds=SECONDS_A_LINE) as scene,
        serving(scene, None) as address,
        chromium() as browser,
    ):
        tab, seen = await Tab.open(browser, address), []
        player = Member(scene.server, scene.visitors["Player 1"], scene.channels[0])
        while not (sessions := list(scene.app.tables.sessions())):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        (session,) = sessions
        while session.view().round_number < ROUNDS or session.is_mid_round:
            await asyncio.sleep(0.05)
            scene.note_visitor()
            if player.id in session.to_act:
                seen.append(await sees_the_turn(tab))
                pattern = "hc:move:.*:(stand|decline):0"
            elif not (session.is_mid_round or session.private_view(player.id).bets):
                pattern = "hc:repeat:.*:same"
            else:
                continue
            await asyncio.sleep(1.5)
            for found in buttons(player, pattern)[:1]:
                await player.press(*found)
        return seen


def main():
    with tempfile.TemporaryDirectory() as folder:
        seen = asyncio.run(play(Path(folder)))
    print(f"In view within {PATIENCE_SECONDS} s: {sum(seen)} of {len(seen)} turns")
    return sum(seen) < SHARE * len(seen)


if __name__ == "__main__":
    sys.exit(main())
