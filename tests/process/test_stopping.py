"""SIGTERM and Ctrl-C. Both go to the whole process group, as they do from systemd and from a terminal."""

import signal
from pathlib import Path

import pytest

from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, told, until

each_signal = pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])


@each_signal
async def test_a_stop_finishes_the_write_that_has_begun(host, ann, bob, stop):
    bot = await host.start(stacked=True)
    table = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    await told(table.press(ann, "Hint"))
    assert bot.group_size == 1, "the coach needs no process of its own"

    with host.database_locked():
        table.press(ann, "Stand")
        await told(table.press(bob, "Hint"))  # presses are taken in order, so the Stand has been by now
        bot.signal(stop)
        while "restarting" not in await told(table.press(bob, "Hint")):
            pass

    assert await bot.wait() == 0
    assert "+100" in table.text
    assert host.sql("SELECT balance FROM accounts WHERE user_id = ?", ann.id) == [(1100,)]
    await until(lambda: bot.group_size == 0)
    assert bot.log.endswith("Stopped\n")


@each_signal
async def test_a_stop_while_the_code_is_loading_is_clean(host, stop):
    bot = host.prepare()
    bot.launch()
    await until(lambda: has_loaded(bot, "aiohttp"))  # an early import of many
    assert await bot.kill(stop) == 0


@pytest.mark.parametrize("request_line", ["GET /users/@me", "PUT .*/commands"], ids=["login", "command sync"])
async def test_a_stop_does_not_wait_for_a_start_that_discord_holds_up(host, request_line):
    host.rig.inject(request_line, status=429, retry_after=600)
    bot = host.prepare()
    bot.launch()
    await until(lambda: host.requests(request_line))

    assert await bot.kill(signal.SIGINT) == 0
    assert bot.log.endswith("Stopped\n")


def has_loaded(bot, library):
    return library in Path(f"/proc/{bot.process.pid}/maps").read_text()
