"""`holecard` with no token, played in Chromium."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.benchmarks.demo import press_from_three_tabs
from tests.bot.demo.browser import Tab, chromium, demo_process, needs_chromium

pytestmark = needs_chromium
ROUND_SECONDS = 180


@pytest.mark.slow
async def test_a_newcomer_plays_a_round_with_two_robots(tmp_path):
    async with demo_process(cwd=tmp_path) as address, chromium() as browser:
        tab = await Tab.open(browser, address)
        await expect(tab.page.locator("#setup")).to_contain_text("setup")
        await tab.press("Bet")
        await tab.fill_in(amount="2.5k")
        table = tab.page.locator(".container").first
        await expect(table.locator("img.emoji").first).to_have_js_property("naturalWidth", 128)
        for name in "Player 1", "Robot 1", "Robot 2":
            await expect(table).to_contain_text(name)

        # The cards are not stacked, so the round may ask for either of these, or for nothing.
        wanted = tab.button("No insurance").or_(tab.button("Stand"))
        async with asyncio.timeout(ROUND_SECONDS):
            while not re.search(r"Your recent rounds.*bet 2,500", await say(tab, "/history"), re.DOTALL):
                # Found and pressed in one step, since a robot's move can end the round at any moment.
                await wanted.evaluate_all("buttons => buttons[0]?.click()")
        assert tab.errors == []
    assert list(tmp_path.iterdir()) == []


async def say(tab, line):
    await tab.send(line)
    await tab.page.wait_for_timeout(700)
    return await tab.messages.last.inner_text()


@pytest.mark.slow
async def test_no_press_from_three_tabs_is_lost(tmp_path):
    made, answered = await press_from_three_tabs(tmp_path, 60)
    assert made.total() >= 60
    assert answered == made
