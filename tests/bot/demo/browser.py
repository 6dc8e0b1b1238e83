"""Chromium, for the demo's test and its screenshots."""

import contextlib
import shutil

from playwright.async_api import async_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextlib.asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])
        try:
            yield browser
        finally:
            await browser.close()
