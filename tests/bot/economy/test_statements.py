"""Statistics, history and the ledger, as people are shown them."""

from bot.coach.store import member_record
from bot.ledger.postings import EntryKind, Tally
from bot.tables.store import history
from domain.game.hand import Move
from domain.game.shoe import commitment
from domain.table.commands import Close
from tests.bot.harness import ANN, BOB, GUILD, LOSS, MOD, NATURAL, OTHER_GUILD, PUSH, WIN, abroad


async def record(harness, member=ANN):
    return await harness.database.read(member_record, member, 3)


async def test_a_newcomer_has_an_empty_record_and_is_given_no_account(harness):
    assert await record(harness) == ((1000, 0), Tally(), [], [], "UTC")
    assert await harness.rows("SELECT * FROM accounts") == []


async def test_a_push_leaves_a_streak_be(harness):
    await harness.play(ANN, WIN, PUSH, NATURAL, WIN, LOSS, PUSH, LOSS, WIN, LOSS)
    assert (await record(harness)).tally == Tally(
        hands=9, wins=4, pushes=2, losses=3, naturals=1, net=150,
        biggest_win=150, streak=-1, best_streak=3, worst_streak=2,
    )  # fmt: skip


async def test_each_split_hand_is_tallied(harness):
    table = await harness.open("8H TS 8D 7S TH 5D")
    await harness.deal(table, ANN)
    for move in Move.SPLIT, Move.STAND, Move.STAND:
        await harness.press(table, ANN, move)
    assert (await record(harness)).tally == Tally(hands=2, wins=1, losses=1)


async def test_the_bankroll_counts_staked_chips_and_history_is_newest_first(harness):
    began = harness.clock.now()
    await harness.play(ANN, WIN, PUSH, NATURAL)
    await harness.wait(60)
    await harness.give(ANN, BOB, 50)
    await harness.play(ANN, LOSS)
    await harness.bet(await harness.open(), ANN, 700)
    found = await record(harness)
    assert [(at - began, chips) for at, chips in found.bankroll] == [
        (0, 1000), (0, 1100), (0, 1250), (60, 1200), (60, 1100),
    ]  # fmt: skip
    assert [played.record.cards for played in found.rounds] == [LOSS, NATURAL, PUSH]


async def test_the_ledger_shows_who_changed_which_balance_and_why(harness):
    async def lines(member, first=0, most=10):
        found = await harness.economy.ledger_lines(GUILD, member, first, most)
        return [(line.kind, line.amount, line.name, line.actor_name, line.note) for line in found]

    await harness.play(ANN, WIN)
    await harness.adjust(ANN, EntryKind.TAKE, 30, "spam")
    await harness.adjust(ANN, EntryKind.SET, 70, "a fresh start")
    await harness.adjust(abroad(ANN), EntryKind.GIVE, 5)
    moderated = [("set", -1000, ANN.name, MOD.name, "a fresh start"), ("take", -30, ANN.name, MOD.name, "spam")]
    started = [("start", 1000, ANN.name, None, None)]
    assert await lines(None) == moderated + started
    assert [line[:2] for line in await lines(ANN, first=2, most=2)] == [("settlement", 200), ("bet", -100)]
    assert await lines(BOB) == []


async def test_a_shoes_secret_leaves_its_snapshot_only_when_the_shoe_is_retired(harness):
    table = await harness.open(WIN, penetration=75)
    await harness.deal(table, ANN)
    await harness.press(table, ANN)
    secret, channel_id = table.table.round.shoe.secret, table.place.channel_id

    async def revealed(casino_id=GUILD):
        prefixes = None, commitment(6, secret)[:8]
        return [await harness.database.read(history.retired_shoe, casino_id, channel_id, prefix) for prefix in prefixes]

    shown = repr([await record(harness), await harness.privacy.export(ANN), table.view()])
    assert WIN in shown
    for hidden in secret, table.table.next_secret:
        assert hidden not in shown
        assert [name for name, rows in (await harness.dump()).items() if hidden in str(rows)] == ["tables"]
    assert await revealed() == [None, None]

    await table.play(Close(ANN.user_id, moderator=False), harness.new_id())
    assert [(shoe.secret, len(shoe.rounds)) for shoe in await revealed()] == [(secret, 1)] * 2
    assert await revealed(OTHER_GUILD) == [None, None]
