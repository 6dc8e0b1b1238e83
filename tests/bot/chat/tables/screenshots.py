"""Pictures of each phase, on a phone and on a desktop: python -m tests.bot.chat.tables.screenshots FOLDER [LOCALE]"""

import asyncio
import contextlib
import sys
import tempfile
from pathlib import Path

from bot import locales
from bot.ledger.members import Member
from tests.bot.chat.server import SimulatedServer
from tests.bot.chat.tables.preview import name_the_bot, preview_of
from tests.bot.demo.browser import chromium

PHONE, DESKTOP = 390, 1100
NAMES = ("pobi", "jason", "김철수", "Marguerite", "A very long name, as long as any", "张伟", "Player 7", "Zoë")
BETS = ("10k", "2.5k", "500", "25k", "1k", "100", "5k", "750")
FIRST_CARDS, SECOND_CARDS = "8S AH TC 9D 4S KH 5C QD", "8H KD 4C 3H 7D 2S 9S 3C"


async def a_round(server, players, t, **options):
    """Plays on, and yields a name whenever the table is worth a look. There are three players or more."""
    first, second, *others = players
    firsts, seconds = (" ".join(cards.split()[: len(players)]) for cards in (FIRST_CARDS, SECOND_CARDS))
    server.shoes.stack(f"{firsts} AD {seconds} 4D 3S 9H 5D {'2S 9C 6H 5H 4H 2C '[: 3 * len(others)]} TD 8D")
    server.skips_reveal = False
    for player in players:
        await server.bot.app.shop.buy(Member(server.guild.id, player.id, player.name), "🍀", 10_000, player.id)
    await server.slash(first, "blackjack open", **options)
    yield "open"
    for player, amount in zip(players, BETS, strict=False):
        await server.slash(player, "blackjack bet", amount=amount)
    yield "betting"
    await server.press(first, t("Deal"))
    yield "insurance"
    for player in players:
        await server.press(player, t("Insure" if player is second else "No insurance"))
    yield "first-move"
    await server.slash(second, "blackjack bet", amount=BETS[1])
    for label in "Split", "Double":
        await server.press(first, t(label))
    yield "split"
    await server.press(first, t("Stand"))
    for player in others:
        await server.press(player, t("Hit"))
        if player is others[-1]:
            yield "last-move"
        if server.bot.app.tables.in_channel(server.guild.id, server.channel.id).private_view(player.id).to_act:
            await server.press(player, t("Stand"))
    yield "reveal"
    await server.wait(3)
    yield "result"
    for player in others:
        await server.press(player, t("Same bet"))
    yield "next-bets"
    await server.slash(first, "blackjack close")
    yield "closed"


async def all_at_once(server, players, t):
    for player in players:
        await server.bot.app.shop.buy(Member(server.guild.id, player.id, player.name), "🍀", 10_000, player.id)
    await server.slash(players[0], "blackjack open", pace="together")
    server.shoes.stack(f"{FIRST_CARDS} 9D {SECOND_CARDS.replace('KD', '5D')} 7D")
    for player, amount in zip(players, BETS, strict=False):
        await server.slash(player, "blackjack bet", amount=amount)
    await server.press(players[0], t("Deal"))
    yield "dealt"


async def with_everything(server, players, t):
    """Free Bet, side bets, a backer, a seed and the clock; then a face-down table where all play at once."""
    first, second, third, backer = players[:4]
    server.shoes.stack("5S 9H TC 9D 5H 9S 2C 7D 4H KS")
    await server.slash(first, "blackjack open", rules="free-bet")
    for player in first, second, third:
        await server.slash(player, "blackjack bet", amount="1k", pairs="100", poker="50")
    await server.slash(backer, "blackjack back", player=first, amount="500")
    await server.slash(first, "blackjack seed", words="lucky")
    await server.press(first, t("Deal"))
    yield "free"
    await server.wait(30)
    yield "clock"
    await server.slash(first, "blackjack close")
    await server.wait(70)
    server.shoes.stack("5S 9H TC 9D 5H 9S 2C 7D 4H")
    await server.slash(first, "blackjack open", rules="pitch", pace="together")
    for player in first, second, third:
        await server.press(player, t("Same bet"))
    await server.press(first, t("Deal"))
    await server.press(third, t("Hit"))
    yield "face-down"


@contextlib.asynccontextmanager
async def table_on_a_page(browser, server, viewer):
    """The newest table in simcord's preview at a phone's width: its frame, and the buttons below."""
    async with await preview_of(server.env, server.channel, [viewer]) as preview:
        page = await browser.new_page(viewport={"width": PHONE, "height": 1700}, device_scale_factor=2)
        try:
            await page.goto(preview.url)
            table = page.locator(".component-container").last.locator("..")
            await table.wait_for()
            yield table
        finally:
            await page.close()


async def main(folder, locale="en-US"):
    t = locales.choose(locale)
    with tempfile.TemporaryDirectory() as scratch:
        server = SimulatedServer(f"sqlite:///{scratch}/server.db")
        await server.open(emojis=True)
        await name_the_bot(server.bot)
        players = [server.member(name) for name in NAMES]
        server.locales = {player.id: locale for player in players}
        stories = {
            "three": a_round(server, players[:3], t),
            "eight": a_round(server, players, t),
            "together": all_at_once(server, players, t),
            "felt": a_round(server, players[:5], t, look="felt"),
            "more": with_everything(server, players, t),
        }
        async with chromium() as browser:
            for story, scenes in stories.items():
                server.channel = server.guild.create_text_channel(story)
                async for scene in scenes:
                    async with table_on_a_page(browser, server, players[0]) as table:
                        await table.page.wait_for_timeout(1000)  # for the pictures
                        print(f"{story} {scene}: {(await table.bounding_box())['height']:.0f} px on a phone")
                        for width in PHONE, DESKTOP:
                            await table.page.set_viewport_size({"width": width, "height": 1700})
                            await table.screenshot(path=Path(folder) / f"{story}-{scene}-{width}.png")
        await server.close()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
