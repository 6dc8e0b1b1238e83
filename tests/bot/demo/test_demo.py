"""`holecard` with no token, played in Chromium."""

import asyncio
import os
import re
import signal
import sys

import pytest
from playwright.async_api import TimeoutError as PageTimeout
from playwright.async_api import expect

from bot.settings import NAMES
from tests.bot.demo.browser import CHROMIUM, chromium

pytestmark = pytest.mark.skipif(
    CHROMIUM is None, reason="no Chromium on PATH: install it to test the demo, as .ci/run does"
)

PATIENCE_MS = 60_000


async def press(page, label, until):
    """The preview drops a press that crosses a refresh, so a person would press again too."""
    for _ in range(5):
        await page.get_by_role("button", name=label, exact=True).click()
        try:
            return await until.first.wait_for(timeout=8000)
        except PageTimeout:
            continue
    pytest.fail(f"{label} had no effect")


async def test_a_round_is_played_in_the_demo(tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in NAMES}
    demo = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "bot",
        cwd=tmp_path,
        env=environment,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(PATIENCE_MS / 1000):
            said = (await demo.stdout.readuntil(b"Ctrl-C")).decode()
        assert "discord.com/developers" in said
        async with chromium() as browser:
            page = await browser.new_page(viewport={"width": 1100, "height": 900})
            page.set_default_timeout(PATIENCE_MS)
            await page.goto(re.search(r"http://127\.0\.0\.1:\S+", said)[0])
            await play_a_round(page)
    finally:
        demo.send_signal(signal.SIGINT)
        _, complaints = await demo.communicate()
    assert (demo.returncode, complaints) == (0, b"")
    assert list(tmp_path.iterdir()) == []


async def play_a_round(page):
    table = page.get_by_role("article").first
    viewers = page.get_by_role("combobox", name="Viewing as")
    await expect(viewers.get_by_role("option")).to_have_text(
        ["Player 1", "Player 2", "Player 3", "Moderator"], timeout=PATIENCE_MS
    )
    await viewers.select_option(label="Player 2")
    await press(page, "Bet", until=page.get_by_role("dialog"))
    await page.get_by_role("textbox", name="Amount").fill("2.5k")
    await press(page, "Submit", until=table.get_by_text("Player 2 2,500"))

    # Nobody presses Deal: the live clock must bring the cards, and the page must show them by itself.
    await table.get_by_text("Round 1").wait_for()
    result, turn = table.get_by_text("Place your bets"), table.get_by_text("to play")
    if await table.get_by_text("Insurance?").count():
        await press(page, "No insurance", until=result.or_(turn))
    if await turn.count():
        await press(page, "Stand", until=result)

    text = await table.inner_text()
    dealer, player = (
        int(re.search(rf"{who} · ([-+]?[\d,]+)", text)[1].replace(",", ""))
        for who in ("Dealer", "Player 2 · bet 2,500")
    )
    assert player in (-2500, 0, 2500, 3750)
    assert dealer == -player
    cards = "[...document.querySelectorAll('article blockquote img')]"
    await page.wait_for_function(f"() => {cards}.length >= 4 && {cards}.every(card => card.naturalWidth === 128)")
