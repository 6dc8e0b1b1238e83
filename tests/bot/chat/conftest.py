import logging

import pytest

from tests.bot.chat.server import SimulatedServer


@pytest.fixture
async def server(sqlite_url, caplog):
    """Every test ends with an audit of the books, and fails if the bot logged an error that it did not expect."""
    server = SimulatedServer(sqlite_url)
    await server.open()
    yield server
    await server.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def ann(server):
    return server.member("ann")


@pytest.fixture
async def bob(server):
    return server.member("bob")


@pytest.fixture
async def mod(server):
    return server.member("mod", manager=True)
