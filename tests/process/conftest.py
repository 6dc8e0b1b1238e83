import sys

import pytest
import pytest_asyncio

from tests.process.host import Host, assert_no_traceback
from tests.rig import Rig, User


@pytest.fixture(scope="package", autouse=True)
def _on_linux():
    if sys.platform != "linux":
        pytest.skip("the rig, which runs the bot as a real process, needs Linux")


@pytest.fixture
def ann():
    return User("ann")


@pytest.fixture
def bob():
    return User("bob")


@pytest.fixture
async def host(tmp_path):
    """With no bot running yet."""
    async with Rig() as rig:
        yield Host(rig, tmp_path)
        assert_no_traceback(rig)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def _shared_host(tmp_path_factory):
    async with Rig() as rig:
        host = Host(rig, tmp_path_factory.mktemp("host"))
        await host.start(stacked=True)
        yield host


@pytest_asyncio.fixture(loop_scope="module")
async def casino(_shared_host):
    """A host whose bot is running, and serves the whole module. Every test must leave the books right."""
    yield _shared_host
    rig = _shared_host.rig
    rig.rest.faults.clear()
    for guild in list(rig.gateway.guilds):
        rig.remove(guild)  # so that no clock of this test runs out during another
    assert (await _shared_host.audit()).faults == []
    assert_no_traceback(rig)
