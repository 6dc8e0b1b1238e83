"""The lobby and the night in play that release 1.0.0 stored as tables."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from bot.db.migrate import migrate
from domain.tournament.state import Phase
from tests.bot.harness import Harness
from tests.bot.tournaments.nights import Nights

DUMP = Path(__file__).parents[2] / "releases" / "1.0.0.sql"
SCENE = json.loads(DUMP.with_suffix(".json").read_text(encoding="utf-8"))


@pytest.fixture
async def nights(sqlite_url):
    harness = Harness(sqlite_url)
    with contextlib.closing(sqlite3.connect(harness.database.file)) as connection:
        connection.executescript(DUMP.read_text(encoding="utf-8"))
    await migrate(harness.database)
    await harness.start()
    nights = Nights(harness)
    await nights.restart()  # a second start must adopt nothing twice
    yield nights
    assert await harness.faults() == []
    await harness.close()


def id_in(scene, label):
    return int(SCENE["tables"][scene]["buttons"][label].split(":")[2])


async def test_a_lobby_keeps_its_id_its_message_and_its_entrants_and_frees_its_channel(nights):
    nights.id, stored = id_in("lobby", "Join"), SCENE["tables"]["lobby"]
    assert (nights.night.message_id, nights.tournament.organiser) == (stored["message"], SCENE["members"]["ann"])
    assert [player.name for player in nights.tournament.entrants] == ["ann", "bob"]
    assert nights.harness.tables.in_channel(SCENE["server"], stored["channel"]) is None


async def test_a_night_in_play_finishes_at_its_table_and_its_win_is_counted(nights):
    nights.id = id_in("tournament", "Stand")
    await nights.wait(300)
    assert nights.tournament.phase is Phase.FINISHED
    counted = await nights.harness.rows("SELECT DISTINCT account_id FROM tallies WHERE nights > 0")
    assert sorted(counted) == sorted((account,) for account in nights.tournament.winners) != []
