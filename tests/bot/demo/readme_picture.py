"""Takes the README's picture in the demo: python -m tests.bot.demo.readme_picture"""

import asyncio
import io
import tempfile
from pathlib import Path

from PIL import Image

from bot.demo.launcher import running
from bot.demo.web import serving
from tests.bot.demo.browser import ROOT, Tab, chromium
from tests.shoes import StackedShoes

SHOES = StackedShoes("6S TC 9D 6D 5H 8C 9H TS", "KS 7H 9D 8C")
GAP = 12


async def screens(scene, tab):
    async def screen():
        await asyncio.sleep(1)
        return Image.open(io.BytesIO(await tab.page.locator("#scroller").screenshot()))

    await asyncio.sleep(10)  # for the cards' emojis
    for robot, line in zip(2 * scene.robots, ["anyone up for cards?", "deal me in", "🍀🍀"], strict=False):
        scene.server.say(robot, scene.channels[0], line, ())
    await tab.press("500")
    await tab.button("Double").wait_for()
    await asyncio.sleep(5)
    yield await screen()
    await tab.page.get_by_role("button", name="lounge").click()
    await tab.send("/blackjack duel @Robot 1")
    await tab.button("Hit").wait_for()
    await tab.press("My cards")
    yield await screen()
    await tab.send("/blackjack help")
    yield await screen()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with running(Path(folder), 2, SHOES) as scene, serving(scene, None) as address, chromium() as browser:
            shots = [shot async for shot in screens(scene, await Tab.open(browser, address))]
    width, height = shots[0].size
    picture = Image.new("RGB", (len(shots) * (width + GAP) - GAP, height), "white")
    for place, shot in enumerate(shots):
        picture.paste(shot, (place * (width + GAP), 0))
    picture.save(ROOT / "docs" / "table.png", optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
