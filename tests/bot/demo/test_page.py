"""The page draws, and answers, whatever a bot sends."""

import asyncio
import contextlib
import re

import pytest
from playwright.async_api import expect

from bot.demo.web import serving
from tests.bot.demo.browser import Tab, chromium, needs_chromium
from tests.bot.demo.sampler import sampling

pytestmark = [needs_chromium, pytest.mark.slow]


@contextlib.asynccontextmanager
async def visiting():
    async with sampling() as (bot, scene, visitor), serving(scene, None) as address, chromium() as browser:
        tab = await Tab.open(browser, address)

        async def heard():
            return await asyncio.wait_for(bot.heard.get(), 60)

        yield tab, heard, visitor
        assert tab.errors == []


async def test_every_component_of_a_message():
    async with visiting() as (tab, heard, _):
        page = tab.page
        await tab.send("/show everything")
        await expect(page.get_by_role("heading", name="Title dot")).to_be_visible()
        await expect(page.get_by_role("button", name="Off")).to_be_disabled()
        countdown = page.locator("small time")
        await expect(countdown).to_have_text(re.compile(r"in \d+ seconds"))
        await expect(countdown).not_to_have_text(await countdown.inner_text())

        first_picture = await page.get_by_alt_text("Large").get_attribute("src")
        await tab.press("Repaint")
        await expect(tab.button("Repainted")).to_be_visible()
        assert await page.get_by_alt_text("Large").get_attribute("src") != first_picture
        await page.wait_for_function(
            "() => [...document.querySelectorAll('.container img')].every(it => it.naturalWidth)"
        )
        async with page.expect_download() as started:
            await page.get_by_role("link", name="notes.csv").click()
        download = await started.value
        assert (download.suggested_filename, (await download.path()).read_bytes()) == ("notes.csv", b"a,b\n")

        for menu, choice, value in (
            ("One", "Milk", "milk"),
            ("A role", "@Moderators", "Moderators"),
            ("A channel", "#lounge", "lounge"),
            ("Anyone", "@Robot 1", "Robot 1"),
        ):
            await page.get_by_text(menu, exact=True).click()
            await page.locator("details[open]").get_by_role("button", name=choice).click()
            assert await heard() == [value]
        await page.get_by_text("Two members").click()
        await page.get_by_role("checkbox", name="@Player 2").check()
        await page.locator("details[open] .button").click()
        await expect(tab.problem).to_have_text("Choose from 2 to 2.")
        await page.get_by_role("checkbox", name="@Player 3").check()
        await page.locator("details[open] .button").click()
        assert await heard() == ["Player 2", "Player 3"]

        await tab.button("/order").click()
        await expect(tab.line).to_have_value("/order ")
        await tab.line.press("Escape")
        await page.get_by_role("link", name="Go").click()
        await expect(page.locator("nav [aria-current]")).to_have_text("lounge")
        await expect(tab.messages).to_have_count(0)


async def test_every_field_of_a_form_and_uploads():
    async with visiting() as (tab, heard, _):
        page, file = tab.page, {"name": "a b.csv", "mimeType": "text/csv", "buffer": b"\xff,1"}
        await tab.send("/show form words")
        await page.get_by_label("Who").select_option(label="@Robot 2")
        await page.get_by_label("File", exact=True).set_input_files(file)
        await tab.fill_in()
        assert await heard() == ("typed", "Robot 2", b"\xff,1")

        await tab.send("/show form ticks")
        for label in "Cold", "A", "C", "Sure":
            await page.get_by_label(label, exact=True).check()
        await tab.fill_in()
        assert await heard() == ("cold", ["a", "c"], True)

        await page.locator("#files").set_input_files(file)
        await tab.send("/upload")
        assert await heard() == ("a b.csv", b"\xff,1")


async def test_the_keyboard_alone_and_a_view_that_follows():
    async with visiting() as (tab, heard, visitor):
        page, keys = tab.page, tab.page.keyboard
        for _ in range(30):
            visitor.server.say(visitor.id, visitor.channel, "<i>**chat**</i>", ())
        await expect(tab.messages.last.locator(".text")).to_have_text("<i>**chat**</i>")
        await page.locator("#scroller").hover()
        await page.mouse.wheel(0, -5000)
        await expect(tab.messages.first).to_be_in_viewport()

        await keys.type("/ord")
        await expect(page.get_by_role("option", name="/order")).to_be_visible()
        await keys.press("Tab")
        await expect(tab.line).to_have_value("/order ")
        await keys.type("rob")
        await expect(page.locator("#offers [role=option]")).to_have_text(["@Robot 1 ", "@Robot 2 "])
        for key in "ArrowUp", "Enter", "0", "Enter":
            await keys.press(key)
        await expect(tab.problem).to_contain_text("from 1 to 2,000")
        for key in "Backspace", "7", "Enter":
            await keys.press(key)
        assert await heard() == ("Robot 2", 7, {})
        await expect(page.get_by_text("Heard")).to_be_in_viewport()

        await tab.send("/show everything")
        await tab.button("Repaint").focus()
        await keys.press("Space")
        await expect(tab.button("Repainted")).to_be_in_viewport()
        await expect(tab.messages.last).to_be_focused()


async def test_a_tab_keeps_its_member_thread_and_language_over_a_reload():
    async with visiting() as (tab, _, _):
        page = tab.page
        await page.get_by_label("Playing as").select_option("Player 3")
        await tab.send("/show thread")
        await page.locator("nav").get_by_role("img", name="You are mentioned here").click()
        await page.get_by_label("Language").select_option("ko")
        await expect(page.get_by_label("언어")).to_be_visible()
        await page.reload()
        await expect(page.get_by_label("플레이할 멤버")).to_have_value("Player 3")
        await expect(tab.messages.locator(".text")).to_have_text(["Come in, @Player 3"])
