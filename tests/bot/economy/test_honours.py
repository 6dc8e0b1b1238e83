"""Closing a week, on each kind of database. The posts are tested through Discord, in tests/bot/chat/economy."""

import pytest
from msgspec.structs import replace

from bot.economy.boards import Board, Measure, Period
from bot.errors import StorageError
from bot.runtime.port import Trouble
from tests.bot.fakes import DAY, Fault
from tests.bot.harness import ANN, GUILD, WIN


@pytest.fixture
async def week_and_leaders(harness):
    """A week that has just ended, and its leaders by net: one hand is quicker to play than twenty."""
    await harness.app.honours.configure(GUILD, lambda settings: replace(settings, announcements=1, prize=50))
    await harness.play(ANN, WIN)
    harness.clock.time += 7 * DAY
    (week,) = await harness.app.honours.weeks_due(GUILD)
    return week, (await harness.app.leaderboards.stored_page(GUILD, Board(Measure.NET, Period.LAST_WEEK))).ranks


@pytest.mark.parametrize("fault", [Fault.COMMIT_LOST, Fault.COMMIT_LANDED])
async def test_a_failed_commit_leaves_one_prize_and_one_announcement(harness, week_and_leaders, fault):
    harness.database.faults = [fault]
    with pytest.raises(StorageError):
        await harness.app.honours.close_week(GUILD, *week_and_leaders)
    await harness.app.honours.close_week(GUILD, *week_and_leaders)
    assert await harness.chips(ANN) == (1150, 0)
    assert [champion.prize for champion in await harness.app.honours.champions(GUILD)] == [50]
    assert len(await harness.app.honours.due_announcements(GUILD)) == 1


async def test_an_announcement_in_trouble_waits_an_hour_and_is_dropped_after_a_week(harness, week_and_leaders):
    honours = harness.app.honours
    await honours.close_week(GUILD, *week_and_leaders)
    for wait in 3600, 7 * DAY - 3600, 3600:
        (announcement,) = await honours.due_announcements(GUILD)
        await honours.put_off(announcement, Trouble.CANNOT_POST)
        assert await honours.due_announcements(GUILD) == []
        harness.clock.time += wait
    assert await honours.announcements(GUILD) == []


@pytest.mark.parametrize("commits_that_succeed", range(3))
async def test_the_rewards_change_whole_or_not_at_all(harness, commits_that_succeed):
    honours, before = harness.app.honours, await harness.dump()
    harness.database.faults = [*[None] * commits_that_succeed, Fault.BEFORE_COMMIT]
    try:
        await honours.configure(GUILD, lambda settings: replace(settings, announcements=1, champion_role=2))
    except StorageError:
        assert await harness.dump() == before
    else:
        assert [each.topic for each in await honours.announcements(GUILD)] == [Topic.ROLE]
    harness.database.faults = []
