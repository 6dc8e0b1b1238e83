"""`holecard run` as it is shipped: a first start, a second one, and the starts that must fail."""

import re
import socket

import aiohttp
import pytest

from bot.chat.emojis import NAMES
from bot.chat.permissions import INVITE
from tests.process.host import TOKEN, Host, answered, free_port, told, until
from tests.rig import Interaction, Rig
from tests.rig.gateway import GUILD_MESSAGES, GUILDS


async def test_a_first_start_plays_a_round(host, ann):
    bot = await host.start(HOLECARD_LOG_LEVEL="DEBUG")
    table = await host.open()
    await table.play(ann, "Same bet")
    await table.play(ann, "Deal")
    for label in "No insurance", "Stand":  # the shoe is a fair one, and may ask for neither
        if f"[{label}]" in table.text:
            await table.play(ann, label)

    net = await until(lambda: re.search(r"\*\*ann\*\* \*\*±?([-+]?\d+)\*\*", table.text))
    assert await table.chips(ann) == 1000 + int(net[1])
    assert host.file.is_file()
    assert re.search(rf"Invite .*client_id={host.rig.gateway.me.id}.*permissions={INVITE.value}\b", bot.log)
    assert host.rig.gateway.sessions[0].intents == GUILDS | GUILD_MESSAGES  # and none that is privileged
    assert " DEBUG " in bot.log
    assert TOKEN not in bot.log
    assert not re.search(r"token\d", bot.log), "an interaction's token was logged"


async def test_a_second_start_finishes_the_emojis_and_leaves_the_commands(host):
    rest = host.rig.rest
    rest.emojis.clear()
    bot = await host.start()
    await until(lambda: len(rest.emojis) >= 5)
    await bot.kill()
    first = dict(rest.emojis)
    assert len(first) < len(NAMES)

    await bot.start(settle=0)
    await until(lambda: len(rest.emojis) == len(NAMES))

    assert {emoji["name"] for emoji in rest.emojis.values()} == NAMES.keys()
    assert first.items() <= rest.emojis.items()
    assert rest.rejected == []
    assert len(host.requests("PUT .*/commands")) == 1


async def test_a_command_left_over_from_another_release_is_answered_and_logged(tmp_path, ann):
    async with Rig() as rig:
        bot = await Host(rig, tmp_path).start()

        command = rig.send(Interaction(2, ann, rig.channel()), {"id": "1", "name": "roulette", "type": 1})

        assert "Something went wrong" in await told(command)
        assert "'roulette' not found" in bot.log


async def test_metrics_count_and_health_follows_the_gateway(host, ann):
    port = free_port()
    bot = await host.start(HOLECARD_METRICS_PORT=str(port))
    table = await host.open()
    await answered(host.rig.slash(ann, table.channel, "blackjack leave"))  # refused, as she has no seat
    await until(lambda: "Ready" in bot.log)

    async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web:
        metrics = (await (await web.get("/metrics")).text()).splitlines()
        assert {"holecard_presses_total 3.0", "holecard_refusals_total 1.0", "holecard_open_tables 1.0"} <= set(metrics)
        assert (await web.get("/health")).status == 200

        await host.rig.gateway.drop(4009)
        health = await web.get("/health")
        assert (health.status, await health.text()) == (503, "not connected to Discord\n")


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"DISCORD_TOKEN": ""}, "DISCORD_TOKEN is not set"),
        ({"HOLECARD_SHARD_COUNT": "many"}, "HOLECARD_SHARD_COUNT must be a whole number"),
        ({"DATABASE_URL": "sqlite:///a-file/holecard.db"}, "a-file/holecard.db cannot be opened"),
    ],
    ids=["no token", "bad setting", "unwritable database"],
)
async def test_a_mistake_in_the_settings_gets_one_sentence(host, settings, words):
    (host.folder / "a-file").touch()  # a folder without write permission would not stop root
    assert words in await host.refusal(**settings)


async def test_a_rejected_token_gets_one_sentence(host):
    host.rig.inject("GET /users/@me", status=401)
    assert "Discord rejected DISCORD_TOKEN" in await host.refusal()


async def test_a_metrics_port_that_is_taken_gets_one_sentence(host):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Metrics cannot be served at 127.0.0.1:{port}" in await host.refusal(HOLECARD_METRICS_PORT=str(port))
