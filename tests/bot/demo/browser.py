"""Chromium, and the demo as a visitor meets it."""

import asyncio
import contextlib
import os
import re
import shutil
import signal
import sys
from asyncio.subprocess import PIPE
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.async_api import async_playwright, expect

from bot.settings import NAMES

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
ROOT = Path(__file__).parents[3]
PATIENCE_MS = 60_000
expect.set_options(timeout=PATIENCE_MS)
needs_chromium = pytest.mark.skipif(
    CHROMIUM is None, reason="no Chromium on PATH: install it to test the demo, as .ci/run does"
)


@contextlib.asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        try:
            yield browser
        finally:
            await browser.close()


@contextlib.asynccontextmanager
async def demo_process(*arguments, cwd=None):
    """`holecard` with no token. Gives the page's address, and expects a clean stop on Ctrl-C."""
    environment = {name: value for name, value in os.environ.items() if name not in NAMES} | {"PYTHONPATH": str(ROOT)}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "bot", *arguments, cwd=cwd, env=environment, stdout=PIPE, stderr=PIPE
    )
    complaints = asyncio.create_task(process.stderr.read())
    try:
        async with asyncio.timeout(PATIENCE_MS / 1000):
            said = (await process.stdout.readuntil(b"Ctrl-C")).decode()
        yield re.search(r"http://127\.0\.0\.1:\S+", said)[0]
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.send_signal(signal.SIGINT)
        await process.wait()
        assert (process.returncode, (await complaints).decode()) == (0, ""), (await complaints).decode()


class Tab:
    """One tab of the demo, used as a person would."""

    def __init__(self, page):
        self.page, self.errors = page, []
        self.line, self.problem = page.locator("#line"), page.locator("#problem")
        self.messages = page.get_by_role("article")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error))

    @classmethod
    async def open(cls, browser, address, member="Player 1", language="en", width=390, height=844):
        tab = cls(await browser.new_page(viewport={"width": width, "height": height}))
        await tab.page.goto(f"{address}?{urlencode({'as': member, 'language': language})}")
        await tab.page.locator("nav button").first.wait_for()
        return tab

    def button(self, label):
        return self.page.get_by_role("button", name=label, exact=True, disabled=False).last

    async def press(self, label):
        async with self.answered("press"):
            await self.button(label).click()

    async def send(self, line):
        await self.line.fill(line)
        async with self.answered("send"):
            await self.line.press("Enter")

    async def fill_in(self, **fields):
        """The open form's text fields, by their IDs."""
        for name, value in fields.items():
            await self.page.locator(f"dialog[open] [name='{name}']").fill(value)
        async with self.answered("submit"):
            await self.page.locator("dialog[open] .primary").click()

    def answered(self, action):
        return self.page.expect_response(lambda it: f'"type":"{action}"' in (it.request.post_data or ""))

    async def screenshot(self, path):
        await self.page.wait_for_timeout(300)
        await self.page.wait_for_function("() => [...document.images].every(image => image.complete)")
        await self.page.screenshot(path=path)
