"""The lobby and the night in play that release 1.0.0 stored as tables."""

import pytest

from bot.db.migrate import migrate
from domain.tournament.state import Phase
from tests.bot.harness import Harness
from tests.bot.tournaments.nights import Nights
from tests.releases.first_release import SCENE, fill


@pytest.fixture
async def nights(database_url):
    harness = Harness(database_url)
    await fill(harness.database)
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
