"""Tables and their clocks across downtime."""

import pytest

from domain.refusal import Refusal
from domain.table.state import IDLE_SECONDS, Ending
from tests.services.club import ANN, BOB, GUILD, LOSS, OTHER_GUILD, WIN

SPOIL = "UPDATE tables SET snapshot = '{{\"format\": 99}}', version = version + 1 WHERE id = {0.place.table_id}"


async def test_a_hand_is_played_on_after_a_kill_and_paid_once(club):
    table = await club.open(WIN)
    await club.deal(table, ANN)
    await club.restart()
    await club.press(club.find(table), ANN)
    await club.restart()
    await club.wait(60)
    assert await club.chips(ANN) == (1100, 0)


async def test_a_player_who_walks_away_is_nudged_and_then_stands(club):
    table = await club.open(LOSS)
    await club.deal(table, ANN)
    await club.wait(29)
    assert (club.audience.nudged, await club.chips(ANN)) == ([table], (900, 100))
    await club.wait(1)
    assert (club.audience.redrawn, await club.chips(ANN)) == ([table], (900, 0))


async def test_a_clock_starts_afresh_after_a_restart(club):
    table = await club.open(LOSS)
    await club.deal(table, ANN)
    club.clock.time += 3600
    await club.restart()
    await club.wait(29)
    assert club.find(table).table.live_round
    await club.wait(1)
    assert not club.find(table).table.live_round


async def test_a_press_that_ends_a_pause_costs_nobody_their_turn(club):
    table = await club.open(LOSS)
    await club.deal(table, ANN)
    table.pause()
    await club.wait(3600)
    await club.bet(table, BOB)
    await club.wait(29)
    assert table.table.live_round
    await club.wait(1)
    assert not table.table.live_round


async def test_only_our_own_servers_tables_are_recovered(club):
    ours, _ = await club.open(), await club.open(guild_id=OTHER_GUILD)
    await club.restart(owns=lambda guild_id: guild_id == GUILD)
    assert [session.place for session in club.casino.sessions()] == [ours.place]


async def test_an_idle_table_closes_and_leaves_no_row(club):
    table = await club.open()
    await club.wait(IDLE_SECONDS)
    assert table.table.ending is Ending.IDLE
    await club.casino.retire(table)
    assert (await club.stored(table), club.clock.timers) == (None, [])


async def test_an_unreadable_table_alone_is_refunded_at_a_restart(club):
    spoilt, sound = await club.open(LOSS, WIN), await club.open()
    await club.deal(spoilt, ANN)
    await club.deal(sound, BOB)
    await club.tamper(SPOIL.format(spoilt))
    assert [stored.place for stored in await club.restart()] == [spoilt.place]
    await club.press(club.find(sound), BOB)
    assert [await club.chips(ANN), await club.chips(BOB)] == [(1000, 0), (1100, 0)]
    assert (await club.open(channel_id=spoilt.place.channel_id)).is_open


async def test_a_table_found_unreadable_in_play_is_refunded_and_closed(club):
    table = await club.open(LOSS)
    await club.deal(table, ANN)
    await club.tamper(SPOIL.format(table))
    with pytest.raises(Refusal, match="That table has closed"):
        await club.press(table, ANN)
    assert (club.audience.gone, club.clock.timers) == ([table], [])
    assert await club.chips(ANN) == (1000, 0)


async def test_an_unreadable_table_with_no_session_gives_up_its_channel(club):
    table = await club.open()
    await club.tamper(SPOIL.format(table))
    await club.restart(owns=lambda _: False)
    assert (await club.open(channel_id=table.place.channel_id)).is_open
