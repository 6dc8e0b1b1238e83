import logging

import pytest

from tests.chat.club import Club


@pytest.fixture
async def club(sqlite_url, caplog):
    """Every test ends with an audit of the books, and fails if the bot logged an error that it did not expect."""
    club = Club(sqlite_url)
    await club.open()
    yield club
    await club.close()
    assert [record.getMessage() for record in caplog.get_records("call") if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def ann(club):
    return club.member("ann")


@pytest.fixture
async def bob(club):
    return club.member("bob")


@pytest.fixture
async def mod(club):
    return club.member("mod", manager=True)
