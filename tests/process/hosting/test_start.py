"""What a start says, and what it waits for."""

import signal
from importlib.metadata import version

import pytest

from bot.chat.hosting.waiting import wait_for_discord
from bot.settings import Settings
from tests.process.host import TOKEN, free_port, until


@pytest.mark.slow
async def test_a_start_outwaits_the_network_names_its_database_and_says_when_that_is_new(host):
    host.rig.inject("GET /users/@me", status=503)
    bot = await host.start()
    starting, waiting, created, *_ = bot.log.splitlines()
    assert starting.endswith(f"Holecard {version('holecard')} is starting, with its database at {host.file}")
    assert waiting.endswith("Discord cannot be reached (status 503). Trying again")
    assert f"Created a new database at {host.file}" in created
    assert len(host.rig.gateway.identifies) == 1

    await until(lambda: "Synced" in bot.log)
    await bot.kill()
    host.rig.rest.commands[None].pop()  # as if another program had used the token
    await bot.start(settle=0)
    await until(lambda: bot.log.count("Synced") == 2)
    assert bot.log.count("Created a new database") == 1


@pytest.mark.slow
async def test_a_start_on_a_file_cut_to_one_byte_is_refused(host):
    host.file.parent.mkdir()
    host.file.write_bytes(b"S")
    assert "is damaged: it has been cut short" in await host.refusal()
    assert host.file.read_bytes() == b"S"


async def test_the_waits_grow_to_a_minute_and_spend_no_identify(host, at_the_rig):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    host.rig.inject("GET /users/@me", status=503, times=7)
    host.rig.inject("GET /gateway/bot", status=503)
    await wait_for_discord(TOKEN, Settings(), sleep)
    assert (waits, host.rig.gateway.connections) == ([1, 2, 4, 8, 16, 32, 60, 60], [])


@pytest.mark.parametrize(("left", "shards", "waits"), [(51, None, []), (50, None, [7201]), (59, 10, [7201])])
async def test_a_crash_loop_is_held_before_it_spends_the_days_identifies(host, at_the_rig, left, shards, waits):
    application, waited = host.rig.rest.application, []
    application.identifies_left, application.identifies_reset_ms = left, 7_200_000

    async def sleep(seconds):
        waited.append(seconds)
        application.identifies_left = 1000

    await wait_for_discord(TOKEN, Settings(shard_count=shards), sleep)
    assert waited == waits


async def test_a_bot_that_has_run_before_starts_on_a_new_database_only_when_asked(host):
    host.rig.rest.commands[None] = [{"name": "blackjack"}, {"name": "fairness"}]
    assert "has run before, but there is no database" in await host.refusal()
    assert (host.file.exists(), host.rig.gateway.identifies) == (False, [])
    await host.start(HOLECARD_NEW_DATABASE="on")
    assert host.file.exists()


@pytest.mark.slow
async def test_a_start_with_no_terminal_logs_the_link_and_what_to_correct_and_waits_for_postgresql(host):
    host.rig.rest.application.settings["bot_require_code_grant"] = True
    bot = host.prepare(DATABASE_URL=f"postgresql://holecard@127.0.0.1:{free_port()}/chips")
    bot.launch()
    await until(lambda: bot.log.count("Waiting for it") >= 2)
    assert "Turn off Requires OAuth2 Code Grant" in bot.log
    assert await bot.kill(signal.SIGTERM) == 0
