import os
import secrets
from collections import Counter

import asyncpg
import pytest

from bot.db.database import Database
from bot.db.urls import database_url as with_driver
from tests.bot.harness import Harness
from tests.empty_database import make_empty

pytest.register_assert_rewrite("tests.process.host")


def pytest_terminal_summary(terminalreporter):
    """A line for each reason to skip. pytest's own summary has one for each test."""
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.line(f"{count} {reason}", yellow=True)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'holecard.db'}"


@pytest.fixture
async def postgres_url():
    """An empty database, made for this test in the cluster that HOLECARD_TEST_POSTGRES names."""
    if not (cluster := os.environ.get("HOLECARD_TEST_POSTGRES")):
        pytest.skip("no PostgreSQL: set HOLECARD_TEST_POSTGRES to a throwaway cluster's URL, as .ci/run does")
    name = f"holecard_test_{secrets.token_hex(6)}"
    await _administer(cluster, f"CREATE DATABASE {name}")
    yield f"{cluster.rpartition('/')[0]}/{name}"
    await _administer(cluster, f"DROP DATABASE {name} WITH (FORCE)")


async def _administer(cluster, statement):
    connection = await asyncpg.connect(cluster)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """Runs the test on each kind of database."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(database_url):
    database = Database(with_driver(database_url))
    await make_empty(database)
    yield database
    await database.close()


@pytest.fixture
async def harness(database, database_url):
    """The services, on each kind of database. Whatever the test does, the books must balance at its end."""
    harness = Harness(database_url)
    await harness.found()
    yield harness
    try:
        assert await harness.faults() == []
    finally:
        await harness.close()
