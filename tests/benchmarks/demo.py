"""Presses from three tabs at one busy table in the demo: python -m tests.benchmarks.demo [PRESSES]

A press is the mouse going down on a button that is on, and coming up a moment later, while the table keeps changing.
It is lost unless the bot answers an interaction with that button's ID from that member.
"""

import asyncio
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from bot.demo.launcher import running
from bot.demo.scene import PLAYERS
from bot.demo.web import serving
from tests.bot.demo.browser import Tab, chromium

PLAY = ", ".join(f"[data-press^='hc:{action}:']:enabled" for action in ("move", "repeat", "deal", "hint"))
RECORD = """() => {
    window.pressed = [];
    addEventListener("pointerdown", (event) => {
        const button = event.target.closest("[data-press]:enabled");
        if (button) window.pressed.push(button.dataset.press);
    }, true);
}"""
AIM = """([selector, luck]) => {
    const buttons = document.querySelectorAll(selector);
    const button = buttons[Math.floor(luck * buttons.length)];
    button?.scrollIntoView({ block: "nearest" });
    const box = button?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


async def keep_pressing(tab, count, chance):
    """Gives the IDs that were pressed. They live in the page, so a reload would lose them and end the run."""
    await tab.page.evaluate(RECORD)
    while len(pressed := await tab.page.evaluate("window.pressed")) < count:
        await tab.page.keyboard.press("Escape")  # a button that moved under the mouse may have opened a form
        if spot := await tab.page.evaluate(AIM, [PLAY, chance.random()]):
            await tab.page.mouse.click(*spot, delay=chance.uniform(0, 150))
        await asyncio.sleep(0.5)  # or it would be a double tap
    return pressed


async def press_from_three_tabs(folder, presses):
    """Gives the presses that were made and those that were answered, each counted by member and ID."""
    answered = Counter()
    async with running(folder, robots=2) as scene, serving(scene, None) as address, chromium() as browser:
        members, interact = [scene.visitors[name] for name in PLAYERS], scene.server.interact

        async def counting(member, channel, locale, kind, data, message=None):
            answer = await interact(member, channel, locale, kind, data, message)
            if member in members and "component_type" in data:
                answered[member, data["custom_id"]] += 1
            return answer

        scene.server.interact = counting
        tabs = [await Tab.open(browser, address, name) for name in PLAYERS]
        for tab in tabs:
            await tab.send("/blackjack bet 100")
        runs = (keep_pressing(tab, len(range(at, presses, 3)), random.Random(at)) for at, tab in enumerate(tabs))
        pressed = await asyncio.gather(*runs)
        made = Counter((member, it) for member, ids in zip(members, pressed, strict=True) for it in ids)

        for tab in tabs:  # each page is still alive, and shows what the others say
            await tab.page.keyboard.press("Escape")
            await tab.send("Still here")
        for tab in tabs:
            await tab.page.get_by_text("Still here").nth(2).wait_for()
            assert tab.errors == []
        for _ in range(300):
            if answered.total() < made.total():
                await asyncio.sleep(0.1)
    return made, answered


async def main(presses=1000):
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        made, answered = await press_from_three_tabs(Path(folder), int(presses))
    lost, doubled = (made - answered).total(), (answered - made).total()
    print(f"{made.total():,} presses in {time.monotonic() - started:.0f} s: {lost} lost, {doubled} doubled")
    return made != answered


if __name__ == "__main__":
    sys.exit(asyncio.run(main(*sys.argv[1:])))
