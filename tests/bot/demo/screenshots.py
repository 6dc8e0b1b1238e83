"""Pictures of the table at phone and desktop widths: python -m tests.bot.demo.screenshots FOLDER [LOCALE]"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot import locales
from tests.bot.chat.server import SimulatedServer
from tests.bot.demo.browser import chromium
from tests.bot.demo.preview import name_the_bot, preview_of

WIDTHS = {"phone": 390, "desktop": 1100}
NAMES = (
    "pobi",
    "jason",
    "Player 3",
    "Player 4",
    "A very long name, as long as any",
    "Player 6",
    "Player 7",
    "Player 8",
)


async def scenes(server, players, t):
    """Plays on, and yields a name whenever the table is worth a picture."""
    pobi, jason, third = players[:3]
    server.shoes.stack("8S AH TC 6D 8H KD 7C TD 3S 9H 5D 7S QC")
    await server.slash(pobi, "blackjack open")
    for player, amount in (pobi, "10k"), (jason, "2.5k"), (third, "500"):
        await server.slash(player, "blackjack bet", amount=amount)
    yield "betting"
    for label in "Deal", "Split", "Double":
        await server.press(pobi, t(label))
    yield "split"
    for player, label in (pobi, "Hit"), (pobi, "Stand"), (third, "Stand"):
        await server.press(player, t(label))
    yield "result"
    await server.slash(pobi, "blackjack close")

    server.shoes.stack("8S 9H TC 5D AS KH 4C QD 6D 8H 2C 7C 6H 7D KS 9S JH TD 3S 2H 9D")
    await server.slash(pobi, "blackjack night", rounds=1, pace="together")
    for player in players:
        await server.press(player, t("Join"))
    yield "lobby"
    await server.press(pobi, t("Start"))
    await server.wait(20)
    await server.press(pobi, t("Split"))
    await server.press(jason, t("Hit"))
    await server.press(third, t("Stand"))
    yield "full"
    await server.wait(30)
    yield "podium"


async def main(folder, locale="en-US"):
    with tempfile.TemporaryDirectory() as scratch:
        server = SimulatedServer(f"sqlite:///{scratch}/server.db")
        await server.open(emojis=True)
        await name_the_bot(server.bot)
        server.locales[None] = locale
        players = [server.member(name) for name in NAMES]
        async with chromium() as browser:
            async for scene in scenes(server, players, locales.choose(locale)):
                async with await preview_of(server.env, server.channel, players[:1]) as preview:
                    for device, width in WIDTHS.items():
                        page = await browser.new_page(viewport={"width": width, "height": 1700}, device_scale_factor=2)
                        await page.goto(preview.url)
                        table = page.get_by_role("article").filter(has=page.get_by_role("heading")).last
                        await table.wait_for()
                        await page.wait_for_timeout(1500)  # for the card pictures
                        await table.screenshot(path=Path(folder) / f"{scene}-{device}.png")
                        await page.close()
        await server.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
