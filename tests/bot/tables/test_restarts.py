"""Tables and their clocks across downtime."""

import pytest
from sqlalchemy import event

from bot.db.migrate import migrate
from bot.errors import SetupError
from domain.game.hand import Move
from domain.refusal import Refusal
from domain.table.clocks import IDLE_SECONDS
from domain.table.state import Closure
from tests.bot.harness import ANN, BOB, GUILD, LOSS, OTHER_GUILD, WIN, Harness
from tests.releases.first_release import SCENE, fill

SPOIL = "UPDATE tables SET snapshot = '{{\"format\": 2}}', version = version + 1 WHERE id = {0.place.table_id}"


async def test_a_hand_is_played_on_after_a_kill_and_paid_once(harness):
    table = await harness.open(WIN)
    await harness.deal(table, ANN)
    await harness.restart()
    await harness.press(harness.find(table), ANN)
    await harness.restart()
    await harness.wait(60)
    assert await harness.chips(ANN) == (1100, 0)


async def test_a_player_who_walks_away_is_nudged_and_then_stands(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    await harness.wait(29)
    assert (harness.audience.nudged, await harness.chips(ANN)) == ([table], (900, 100))
    await harness.wait(1)
    assert (harness.audience.redrawn, await harness.chips(ANN)) == ([table], (900, 0))


async def test_a_clock_starts_afresh_after_a_restart(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    harness.clock.time += 3600
    await harness.restart()
    await harness.wait(29)
    assert harness.find(table).table.live_round
    await harness.wait(1)
    assert not harness.find(table).table.live_round


async def test_a_press_that_ends_a_pause_costs_nobody_their_turn(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    table.pause()
    await harness.wait(3600)
    await harness.bet(table, BOB)
    await harness.wait(29)
    assert table.table.live_round
    await harness.wait(1)
    assert not table.table.live_round


async def test_only_our_own_servers_tables_are_recovered(harness):
    ours, _ = await harness.open(), await harness.open(casino_id=OTHER_GUILD)
    await harness.restart(owns=lambda casino_id: casino_id == GUILD)
    assert [session.place for session in harness.tables.sessions()] == [ours.place]


async def test_an_idle_table_closes_and_leaves_no_row(harness):
    table = await harness.open()
    await harness.wait(IDLE_SECONDS)
    assert table.table.closure is Closure.IDLE
    await harness.tables.retire(table)
    assert (await harness.stored(table), harness.clock.timers) == (None, [])


async def test_an_unreadable_table_alone_is_refunded_at_a_restart(harness):
    spoilt, sound = await harness.open(LOSS, WIN), await harness.open()
    await harness.deal(spoilt, ANN)
    await harness.deal(sound, BOB)
    await harness.tamper(SPOIL.format(spoilt))
    assert [place for place, _ in await harness.restart()] == [spoilt.place]
    await harness.press(harness.find(sound), BOB)
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(1000, 0), (1100, 0)]
    assert (await harness.open(channel_id=spoilt.place.channel_id)).is_open


async def test_a_table_found_unreadable_in_play_is_refunded_and_closed(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    await harness.tamper(SPOIL.format(table))
    with pytest.raises(Refusal, match="That table has closed"):
        await harness.press(table, ANN)
    assert (harness.audience.gone, harness.clock.timers) == ([table], [])
    assert await harness.chips(ANN) == (1000, 0)


async def test_an_unreadable_table_with_no_session_gives_up_its_channel(harness):
    table = await harness.open()
    await harness.tamper(SPOIL.format(table))
    await harness.restart(owns=lambda _: False)
    assert (await harness.open(channel_id=table.place.channel_id)).is_open


async def test_a_mistyped_snapshot_is_refunded_and_kept_aside_with_its_secret(harness):
    table = await harness.open(LOSS)
    await harness.deal(table, ANN)
    await harness.tamper("""UPDATE tables SET snapshot = replace(snapshot, '"playing"', '7')""")
    await harness.restart()
    [(kept,)] = await harness.rows("SELECT snapshot FROM damaged_tables")
    assert (await harness.chips(ANN), table.table.round.shoe.secret in kept) == ((1000, 0), True)


async def test_a_snapshot_of_a_later_format_stops_the_start_and_nothing_is_touched(harness):
    spoilt, later = await harness.open(LOSS, LOSS), await harness.open()
    await harness.deal(spoilt, ANN)
    await harness.deal(later, BOB)
    await harness.tamper(SPOIL.format(spoilt))
    await harness.tamper(SPOIL.replace(": 2", ": 4").format(later))
    before = await harness.dump()
    with pytest.raises(SetupError, match="saved by a later release"):
        await harness.restart()
    assert await harness.dump() == before
    await harness.tamper(SPOIL.format(later))
    await harness.restart()


async def test_a_choice_made_ahead_and_the_seats_chips_survive_a_restart(harness):
    table = await harness.open("TS 5S 9D TH 6H 9H TC")
    await harness.bet(table, ANN)
    await harness.deal(table, BOB)
    shown = table.revision
    await harness.press(table, BOB, Move.DOUBLE)
    assert table.revision == shown
    await harness.restart()
    assert [seat.chips for seat in harness.find(table).view().seats] == [900, 900]
    await harness.press(harness.find(table), ANN)
    assert await harness.chips(BOB) == (1200, 0)


async def test_every_table_of_the_first_release_plays_to_its_end_and_hands_back_its_stakes(database_url):
    harness = Harness(database_url)
    try:
        await fill(harness.database)
        await migrate(harness.database)
        assert await harness.start() == []
        assert await harness.rows("SELECT * FROM stakes") != []
        await harness.wait(3600)
        assert [session for session in harness.tables.sessions() if session.is_open] == []
        assert await harness.rows("SELECT table_id FROM stakes UNION SELECT id FROM damaged_tables") == []
        waited = await harness.rows(f"SELECT balance FROM accounts WHERE user_id = {SCENE['members']['cy']}")
        assert (waited, await harness.faults()) == ([(4242,)], [])  # the `set` that was waiting for a hand
    finally:
        await harness.close()


@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_a_start_asks_a_distant_database_no_more_often_for_more_tables(harness):
    """All of it must fit into the time that one transaction is given."""
    statements, counts = [], []
    event.listen(harness.database.reader.sync_engine, "before_execute", lambda *_: statements.append(None))
    for member in ANN, BOB:
        await harness.bet(table := await harness.open(), member)
        statements.clear()
        await harness.restart()
        counts.append(len(statements))
        assert [seat.chips for seat in harness.find(table).view().seats] == [900]
    assert counts[0] == counts[1]
