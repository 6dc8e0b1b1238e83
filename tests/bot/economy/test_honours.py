"""Closing a week, on each kind of database. The posts are tested through Discord, in tests/bot/chat/economy."""

import pytest
from msgspec.structs import replace

from bot.economy.boards import Board, Measure, Period
from bot.economy.honours import WeekResults
from bot.errors import StorageError
from bot.outbox.outbox import HeldUp
from bot.runtime.days import Calendar
from bot.runtime.port import Trouble, Undeliverable
from tests.bot.fakes import DAY, Fault
from tests.bot.harness import ANN, GUILD, WIN


@pytest.fixture
async def week_and_leaders(harness):
    """A week that has just ended, and its leaders by net: one hand is quicker to play than twenty."""
    await harness.app.honours.configure(GUILD, lambda settings: replace(settings, announcements=1, prize=50))
    await harness.play(ANN, WIN)
    week = Calendar().week(harness.clock.now())
    harness.clock.time += 7 * DAY
    return week, (await harness.app.leaderboards.stored_page(GUILD, Board(Measure.NET, Period.LAST_WEEK))).ranks


@pytest.mark.parametrize("fault", [Fault.COMMIT_LOST, Fault.COMMIT_LANDED])
async def test_a_failed_commit_leaves_one_prize_and_one_announcement(harness, week_and_leaders, fault):
    chat, harness.database.faults = harness.attach_chat(), [fault]
    with pytest.raises(StorageError):
        await harness.app.honours.close_week(GUILD, *week_and_leaders)
    await harness.app.honours.close_week(GUILD, *week_and_leaders)
    assert await harness.chips(ANN) == (1150, 0)
    assert [champion.prize for champion in await harness.app.honours.champions(GUILD)] == [50]
    await harness.settle()
    assert [type(post) for post in chat.posts] == [WeekResults]


async def test_an_announcement_in_trouble_waits_an_hour_and_is_dropped_after_a_week(harness, week_and_leaders):
    chat, tries = harness.attach_chat(), []

    async def refuse(casino_id, announcement, members, attempt):
        tries.append(type(announcement))
        raise Undeliverable(Trouble.CANNOT_POST, 1)

    async def tries_after(seconds):
        harness.clock.time += seconds
        await harness.app.outbox.wake_all()
        await harness.settle()
        return tries.count(WeekResults)

    chat.post = refuse
    await harness.app.honours.close_week(GUILD, *week_and_leaders)
    assert [await tries_after(seconds) for seconds in (0, 3599, 1, 7 * DAY)] == [1, 1, 2, 2]
    assert (tries.count(HeldUp), await harness.waiting()) == (1, [])


@pytest.mark.parametrize("commits_that_succeed", range(3))
async def test_the_rewards_change_whole_or_not_at_all(harness, commits_that_succeed):
    harness.attach_chat().connected = False
    honours, before = harness.app.honours, await harness.dump()
    harness.database.faults = [*[None] * commits_that_succeed, Fault.BEFORE_COMMIT]
    try:
        await honours.configure(GUILD, lambda settings: replace(settings, announcements=1, champion_role=2))
    except StorageError:
        assert await harness.dump() == before
    else:
        assert await harness.waiting() == ["role"]
    harness.database.faults = []
