"""Tournaments on the real database: their tables, their prizes, and what may go wrong on the way."""

import pytest

from bot.errors import Duplicate
from bot.tournaments.hosted import CutMade
from domain.refusal import Refusal
from domain.table.commands import Abandon, Close, Leave
from domain.tournament.state import Phase, Reason
from tests.bot.fakes import DAY, Fault
from tests.bot.harness import GUILD, MOD, together
from tests.bot.tournaments.nights import CHANNEL, MODERATOR, Nights, all_win, crowd

NINE = crowd(9)
FOUR, (FIRST, SECOND) = NINE[:4], NINE[:2]
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)  # where the database makes no difference


@pytest.fixture
async def nights(harness):
    return Nights(harness)


def seated(session):
    return sorted(int(seat.player.name[-3:]) for seat in session.table.seats)


def winners(nights):
    return [nights.tournament.players[account].name for account in nights.tournament.winners]


async def prizes(harness):
    return await harness.rows("SELECT amount FROM entries WHERE kind = 'prize' AND amount > 0")


async def test_nine_play_two_heats_and_a_final_for_a_prize_that_is_no_winnings(harness, nights):
    await nights.start(NINE, prize=700)
    assert [(each.place.channel_id, seated(each)) for each in nights.tables] == [
        (nights.chat.threads[0], [0, 2, 4, 6, 8]),
        (nights.chat.threads[1], [1, 3, 5, 7]),
    ]
    await nights.play_stage(NINE)
    [final] = nights.tables
    assert (seated(final), {entrant.stack for entrant in final.table.heat.entrants}) == ([0, 1, 2, 3], {10_000})
    await nights.play_stage(NINE)
    assert winners(nights) == [FIRST.name]
    assert (await harness.chips(FIRST), await harness.chips(SECOND)) == ((1700, 0), (1000, 0))
    assert set(await harness.rows("SELECT nights, net, hands FROM tallies")) == {(1, 0, 0)}
    assert await harness.rows("SELECT * FROM heat_results") == []


@pytest.mark.parametrize("fault", [Fault.COMMIT_LOST, Fault.COMMIT_LANDED])
async def test_a_failed_commit_of_the_end_pays_once_and_plans_one_next_week(harness, nights, fault):
    await nights.start(FOUR, prize=700, weekly=True, after=600)
    [session] = nights.tables
    nights.chat.connected = False
    await nights.play_round(session, FOUR)
    await nights.wait(5)
    harness.database.faults, nights.chat.connected = [fault], True
    nights.app.director.wake(nights.id)
    await nights.wait(30)
    assert (harness.database.faults, await prizes(harness)) == ([], [(700,)])
    await nights.restart()
    await nights.wait(30)
    assert await prizes(harness) == [(700,)]
    assert sorted(night.tournament.phase for night in nights.app.registry.all()) == [Phase.FINISHED, Phase.SIGN_UP]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "crash"), [(Fault.COMMIT_LOST, True), (Fault.COMMIT_LANDED, True), (Fault.COMMIT_LANDED, False)]
)
@pytest.mark.parametrize("write", [1, 2, 3], ids=["placing", "opening", "noting"])
@on_sqlite
async def test_a_failure_at_each_step_of_opening_leaves_one_table_a_heat(harness, nights, fault, write, crash):
    await nights.announce(FOUR)
    await nights.app.start(harness.new_id(), nights.night, MODERATOR)
    harness.database.faults = [None] * write + [fault]
    await harness.settle()
    assert harness.database.faults == []
    if crash:
        await nights.restart()
    await nights.wait(30)
    [session], [heat] = nights.tables, nights.tournament.heats
    assert (heat.table, heat.is_in_play, heat.replayed) == (session.place.table_id, True, False)


@on_sqlite
async def test_a_result_outlives_its_table_and_a_crash(harness, nights):
    await nights.start(FOUR, prize=700)
    [session] = nights.tables
    nights.chat.connected = False
    await nights.play_round(session, FOUR)
    await harness.tables.retire(session)
    await nights.restart()
    assert nights.tournament.phase is Phase.PLAYING
    nights.chat.connected = True
    await nights.app.do_what_is_due()
    await nights.wait(0)
    assert (winners(nights), await prizes(harness)) == ([FIRST.name], [(700,)])


@pytest.mark.parametrize(("down", "reason", "tables"), [(14 * 60, None, 1), (16 * 60, Reason.MISSED, 0)])
@on_sqlite
async def test_being_down_at_the_start_starts_it_late_or_calls_it_off(harness, nights, down, reason, tables):
    await nights.announce(FOUR, after=3600)
    harness.clock.time += 3600 + down
    await nights.restart()
    await nights.wait(1)
    assert (nights.tournament.reason, len(nights.tables)) == (reason, tables)


@on_sqlite
async def test_a_heat_of_absent_players_holds_nobody_up(harness, nights):
    await nights.start(NINE, rounds=100)
    await nights.wait(120)
    assert (nights.tournament.reason, nights.tables) == (Reason.NOBODY_PLAYED, [])


async def test_an_abandoned_or_unreadable_table_is_played_again_and_the_second_loss_ends_it(harness, nights):
    await nights.start(NINE)
    await nights.tables[0].play(Abandon())
    await nights.wait(2)
    assert [(each.place.channel_id, seated(each)) for each in nights.tables[1:]] == [
        (nights.chat.threads[2], [0, 2, 4, 6, 8])
    ]
    await harness.tamper(f"UPDATE tables SET snapshot = 'torn' WHERE id = {nights.tables[1].place.table_id}")
    await nights.restart()
    await nights.wait(2)
    assert (nights.tournament.reason, nights.tables) == (Reason.TABLE_LOST, [])
    await nights.app.retire(nights.night)
    assert nights.chat.posts[-1].reason is Reason.TABLE_LOST
    assert await harness.rows("SELECT id FROM tournaments UNION SELECT table_id FROM heat_results") == []


@on_sqlite
async def test_without_threads_the_heats_take_turns_in_the_channel(nights):
    nights.chat.has_threads = False
    await nights.start(NINE)
    for _ in range(3):
        assert [each.place.channel_id for each in nights.tables] == [CHANNEL]
        await nights.play_stage(NINE)
        await nights.wait(20)
    assert winners(nights) == [FIRST.name]


@on_sqlite
async def test_one_table_takes_the_channel_or_else_a_thread_or_else_waits(harness, nights):
    await nights.start(FOUR)
    await nights.start(FOUR)
    assert [each.place.channel_id for each in nights.tables] == [CHANNEL, *nights.chat.threads]
    nights.chat.has_threads = False
    await nights.start(FOUR)
    assert nights.tournament.gives_up_at
    await nights.tables[0].play(Close(MOD.user_id, moderator=True), harness.new_id())
    await nights.wait(20)
    assert (nights.tournament.heats[0].channel, nights.tournament.gives_up_at) == (CHANNEL, None)


@on_sqlite
async def test_calling_it_off_closes_its_tables_and_pays_nothing(harness, nights):
    await nights.start(NINE, prize=700)
    await nights.app.cancel(harness.new_id(), nights.night, MODERATOR, for_good=True)
    await nights.wait(1)
    assert (nights.tables, await prizes(harness)) == ([], [])


@on_sqlite
async def test_being_left_alone_before_the_first_card_is_no_win(harness, nights):
    await nights.start([FIRST, SECOND])
    await nights.tables[0].play(Leave(SECOND.user_id), harness.new_id())
    await nights.wait(5)
    assert (nights.tournament.reason, await harness.rows("SELECT * FROM tallies")) == (Reason.NOBODY_PLAYED, [])


@on_sqlite
async def test_a_leader_who_leaves_after_the_last_hand_still_wins(harness, nights):
    harness.shoes.stack(all_win(2))
    await nights.start([FIRST, SECOND])
    [session] = nights.tables
    await harness.bet(session, FIRST, 900)
    await harness.bet(session, SECOND, 500)
    await harness.press(session, FIRST)
    await session.play(Leave(FIRST.user_id), harness.new_id())
    await harness.press(session, SECOND)
    await nights.wait(5)
    assert winners(nights) == [FIRST.name]


@on_sqlite
async def test_a_press_that_is_delivered_twice_counts_once(harness, nights):
    await nights.announce([FIRST])
    await nights.app.leave(request := harness.new_id(), nights.night, FIRST.user_id)
    await nights.join(FIRST)
    with pytest.raises(Duplicate):
        await nights.app.leave(request, nights.night, FIRST.user_id)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_break_in_the_same_instant_as_joining_leaves_nobody_signed_up(harness, nights, order):
    await nights.announce([])
    await together(*[nights.join(FIRST), harness.privacy.take_break(FIRST, 1, harness.new_id())][::order])
    assert nights.tournament.entrants == ()
    with pytest.raises(Refusal, match="on a break"):
        await nights.join(FIRST)


@pytest.mark.parametrize("erased", [False, True])
async def test_whoever_steps_away_between_stages_gives_up_their_place(harness, nights, erased):
    await nights.start(NINE)
    await nights.play_round(nights.tables[0], NINE)
    await harness.tables.retire(next(harness.tables.sessions()))
    privacy = harness.privacy
    await (privacy.erase(FIRST, harness.new_id()) if erased else privacy.take_break(FIRST, 1, harness.new_id()))
    stored = repr(await harness.dump())
    assert (FIRST.name in stored, str(FIRST.user_id) in stored, FIRST.name in repr(nights.night)) == (not erased,) * 3
    await nights.play_stage(NINE)
    assert seated(nights.tables[0]) == [1, 2, 3, 4]


@on_sqlite
async def test_an_erasure_while_the_table_is_opening_does_not_miss_it(harness, nights):
    start_thread = nights.chat.start_thread

    async def erase_first(*args):
        await harness.privacy.erase(FIRST, harness.new_id())
        return await start_thread(*args)

    nights.chat.start_thread = erase_first
    await nights.start(NINE)
    assert FIRST.name not in repr(await harness.dump())


async def test_an_export_lists_entries_and_a_purge_takes_the_tournament(harness, nights):
    await nights.announce([FIRST], after=60 * DAY)
    [entry], [organised] = [(await harness.exported(each))["tournaments"] for each in (FIRST, MOD)]
    assert (entry["joined_as"], entry["organiser"], organised["organiser"]) == (FIRST.name, False, True)
    await harness.app.casinos.note_presence(GUILD, present=False)
    harness.clock.time += 31 * DAY
    await harness.privacy.purge_casinos()
    await nights.app.do_what_is_due()
    assert (await harness.rows("SELECT * FROM tournaments"), nights.night) == ([], None)


async def test_a_damaged_tournament_keeps_no_other_from_recovery_and_goes_with_an_erasure(harness, nights):
    await nights.announce([FIRST])
    await harness.tamper("UPDATE tournaments SET snapshot = snapshot || 'torn'")
    await nights.announce([SECOND])
    await nights.restart()
    assert nights.app.registry.all() == [nights.night]
    await harness.privacy.erase(FIRST, harness.new_id())
    assert FIRST.name not in repr(await harness.dump())


@on_sqlite
async def test_no_table_opens_for_a_tournament_that_was_cancelled_while_its_thread_was_starting(harness, nights):
    start_thread = nights.chat.start_thread

    async def cancel_first(*args):
        await nights.app.cancel(harness.new_id(), nights.night, MODERATOR, for_good=True)
        await nights.app.retire(nights.night)
        return await start_thread(*args)

    nights.chat.start_thread = cancel_first
    await nights.start(NINE)
    assert (nights.night, nights.tables) == (None, [])


@on_sqlite
async def test_whoever_has_left_the_server_is_neither_seated_nor_paid(harness, nights):
    members = crowd(6)
    nights.chat.left.add(members[5].user_id)
    await nights.start(members, prize=40)
    (session,) = nights.tables
    assert session.seated(members[5].user_id) is None
    nights.chat.left.add(members[0].user_id)
    await nights.play_stage(members)
    assert [(await harness.chips(member)).free for member in members[:2]] == [1000, 1040]


@on_sqlite
async def test_a_time_cannot_be_set_again_and_again(harness, nights):
    await nights.announce([FIRST], after=DAY)
    moves = (nights.app.move(harness.new_id(), nights.night, MODERATOR, harness.clock.now() + 60) for _ in range(50))
    assert len(await together(*moves)) == 47


@on_sqlite
async def test_a_lobby_takes_the_servers_present_settings_or_ends_and_says_why(harness, nights):
    await nights.announce([FIRST], after=DAY, weekly=True, rules="free-bet")
    await harness.app.casinos.change(GUILD, lambda settings: settings.changed({"house_rules_only": True}))
    await nights.app.do_what_is_due()
    await nights.wait(1)
    assert nights.tournament.plan.terms.rules == harness.app.casinos.settings(GUILD).rules
    await harness.app.casinos.change(GUILD, lambda settings: settings.changed({"channels": (1,)}))
    await nights.app.do_what_is_due()
    await nights.wait(1)
    assert [hosted.tournament.reason for hosted in nights.app.registry.all()] == [Reason.CHANNEL_BARRED]


@on_sqlite
async def test_a_split_prize_goes_to_the_top_three_and_each_heat_is_told_who_goes_on(harness, nights):
    await nights.start(NINE, prize=100, split=True)
    for _ in range(2):
        await nights.play_stage(NINE)
    assert [(await harness.chips(member)).free for member in NINE[:4]] == [1050, 1030, 1020, 1000]
    assert [(len(post.through), len(post.accounts)) for post in nights.chat.posts if isinstance(post, CutMade)] == [
        (2, 5),
        (2, 4),
    ]
