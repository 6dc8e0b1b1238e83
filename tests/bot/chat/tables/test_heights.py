"""A table in play fits a phone, with a badge on every player, as simcord's preview lays it out."""

import pytest

from bot import locales
from tests.bot.chat.server import SimulatedServer
from tests.bot.chat.tables.screenshots import NAMES, a_round, all_at_once, table_on_a_page
from tests.bot.demo.browser import chromium, needs_chromium

TALLEST_SCENES = {"insurance", "first-move", "split", "last-move", "dealt"}


@pytest.mark.slow
@needs_chromium
@pytest.mark.parametrize(("story", "seats", "most"), [(a_round, 3, 400), (a_round, 8, 540), (all_at_once, 8, 540)])
async def test_the_table_with_its_buttons_fits_a_phone(sqlite_url, story, seats, most):
    server, heights = SimulatedServer(sqlite_url), {}
    await server.open(emojis=True)
    try:
        players = [server.member(name) for name in NAMES[:seats]]
        async with chromium() as browser:
            async for scene in story(server, players, locales.choose("en")):
                if scene in TALLEST_SCENES:
                    async with table_on_a_page(browser, server, players[0]) as table:
                        await table.locator("img").last.wait_for()
                        heights[scene] = (await table.bounding_box())["height"]
    finally:
        await server.close()
    print(heights)
    assert 300 < max(heights.values()) <= most, heights
