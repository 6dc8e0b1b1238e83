"""`holecard` with no token, played in Chromium."""

import pytest

from tests.bot.demo.browser import CHROMIUM, Tab, chromium, demo_process

pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason="no Chromium on PATH: install it to test the demo, as .ci/run does"
)


async def test_a_newcomer_is_joined_by_two_robots(tmp_path):
    async with demo_process(cwd=tmp_path) as address, chromium() as browser:
        tab = await Tab.open(browser, address)
        await tab.press("Bet")
        await tab.fill_in(amount="2.5k")
        for name in "Robot 1", "Robot 2":
            await tab.messages.get_by_text(name).first.wait_for()
        assert tab.errors == []
    assert list(tmp_path.iterdir()) == []
