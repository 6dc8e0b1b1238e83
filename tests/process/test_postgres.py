"""Several processes on one PostgreSQL, each with its shards."""

import asyncio
import signal

import asyncpg
import pytest

from bot.chat.emojis import NAMES
from bot.db import lease
from bot.db.database import Database
from bot.db.urls import database_url
from bot.errors import SetupError
from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, PATIENCE_SECONDS, Host, assert_no_traceback, told, until
from tests.process.proxy import Proxy
from tests.rig import Rig

IDENTIFY_SECONDS = 5
LEASE_HOLDERS = """
    SELECT DISTINCT pid FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND datname = current_database()
"""


def shard(url, number, count=2):
    return {
        "stacked": True,
        "shards": [number],
        "DATABASE_URL": url,
        "HOLECARD_SHARD_COUNT": str(count),
        "HOLECARD_SHARD_IDS": str(number),
    }


async def lease_holder(url, other_than=None):
    """The server process that holds the only lease, once there is one."""
    connection = await asyncpg.connect(url)
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (holder := await connection.fetchval(LEASE_HOLDERS)) in (None, other_than):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
        return holder
    finally:
        await connection.close()


@pytest.fixture
async def two_shards(postgres_url, tmp_path):
    async with Rig(shards=2) as rig:
        host = Host(rig, tmp_path)
        host.url = postgres_url
        yield host
        assert_no_traceback(rig)


@pytest.fixture
async def new_lease(postgres_url, monkeypatch):
    monkeypatch.setattr(lease, "CHECK_SECONDS", 0.02)
    made = []

    def make(url=postgres_url):
        database = Database(database_url(url))
        made.append((lease.Lease(database, 2, [0]), database))
        return made[-1][0]

    yield make
    for claim, database in made:
        await claim.release()
        await database.close()


async def test_one_process_is_killed_and_the_other_plays_on(two_shards, ann, bob):
    host, rig = two_shards, two_shards.rig
    rig.rest.emojis.clear()
    leader, _ = await asyncio.gather(host.start(**shard(host.url, 0)), host.start(**shard(host.url, 1)))
    assert rig.gateway.identifies[1] - rig.gateway.connections[0] >= IDENTIFY_SECONDS
    await until(lambda: len(rig.rest.emojis) == len(NAMES))
    crashed = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann, guild=await host.server(shard=0))
    unharmed = await host.deal(NINETEEN_AGAINST_SEVENTEEN, bob, guild=await host.server(shard=1))

    await leader.kill()
    await unharmed.play(bob, "Stand")
    assert await unharmed.chips(bob) == 1100
    await leader.start(settle=0)
    await crashed.play(ann, "Stand")

    assert await crashed.chips(ann) == 1100
    assert "Recovered 1 tables" in leader.log
    assert host.requests(f"/channels/{unharmed.channel.id}") == []
    assert (len(host.requests("PUT .*/commands")), len(host.requests("POST .*/emojis"))) == (1, len(NAMES))
    assert (await host.audit()).faults == []


async def test_a_database_restart_is_ridden_out_and_the_shard_stays_taken(two_shards, ann):
    host = two_shards
    async with Proxy(host.url) as proxy:
        await host.start(**shard(proxy.url, 0))
        table = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann, guild=await host.server(shard=0))
        before = await lease_holder(host.url)

        proxy.go_down()
        stand = table.press(ann, "Stand")
        await until(lambda: stand.ack_s)
        assert "+100" not in table.text
        await proxy.listen()

        await table.shows("+100")
        assert await table.chips(ann) == 1100
        await lease_holder(host.url, other_than=before)
        assert "already running these shards" in await host.refusal(**shard(host.url, 0))
        assert "different HOLECARD_SHARD_COUNT" in await host.refusal(**shard(host.url, 1, count=3))


@pytest.mark.slow
async def test_a_frozen_database_is_owned_up_to_and_does_not_hold_up_a_stop(two_shards, ann):
    host = two_shards
    async with Proxy(host.url) as proxy:
        bot = await host.start(**shard(proxy.url, 0))
        table = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann, guild=await host.server(shard=0))

        proxy.silence(new_ones_too=True)
        assert "nothing was changed" in await told(table.press(ann, "Stand"))
        assert await bot.kill(signal.SIGTERM) == 0

    assert "+100" not in table.text
    assert (await host.audit()).faults == []


async def test_a_lease_is_not_locked_out_by_its_own_lost_connection(postgres_url, new_lease):
    async with Proxy(postgres_url) as proxy:
        ours = new_lease(proxy.url)
        await ours.take()
        before = await lease_holder(postgres_url)

        async with asyncio.TaskGroup() as tasks:
            keeping = tasks.create_task(ours.keep())
            proxy.cut_clients()
            assert await lease_holder(postgres_url, other_than=before) != before
            keeping.cancel()


async def test_a_shard_taken_over_during_an_outage_is_given_up(postgres_url, new_lease):
    async with Proxy(postgres_url) as proxy:
        ours = new_lease(proxy.url)
        await ours.take()
        proxy.go_down()
        await take_when_free(new_lease())
        await proxy.listen()

        with pytest.raises(SetupError, match="already running these shards"):
            await asyncio.wait_for(ours.keep(), PATIENCE_SECONDS)


async def take_when_free(claim):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            try:
                return await claim.take()
            except SetupError:
                await claim.release()
