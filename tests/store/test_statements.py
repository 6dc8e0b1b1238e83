"""Statistics, history and the ledger, as people are shown them."""

from bot.store import history, privacy, statements
from bot.store.ledger import Kind
from bot.store.tallies import Tally
from domain.hand import Move
from domain.shoe import commitment
from domain.table.commands import Close
from tests.services.club import ANN, BOB, GUILD, LOSS, MOD, NATURAL, OTHER_GUILD, PUSH, WIN, abroad


async def record(club, member=ANN):
    return await club.database.read(statements.member_record, member, 3)


async def test_a_newcomer_has_an_empty_record_and_is_given_no_account(club):
    assert await record(club) == ((1000, 0), Tally(), [], [])
    assert await club.rows("SELECT * FROM accounts") == []


async def test_a_push_leaves_a_streak_be(club):
    await club.play(ANN, WIN, PUSH, NATURAL, WIN, LOSS, PUSH, LOSS, WIN, LOSS)
    assert (await record(club)).tally == Tally(
        hands=9, wins=4, pushes=2, losses=3, naturals=1, net=150,
        biggest_win=150, streak=-1, best_streak=3, worst_streak=2,
    )  # fmt: skip


async def test_each_split_hand_is_tallied(club):
    table = await club.open("8H TS 8D 7S TH 5D")
    await club.deal(table, ANN)
    for move in Move.SPLIT, Move.STAND, Move.STAND:
        await club.press(table, ANN, move)
    assert (await record(club)).tally == Tally(hands=2, wins=1, losses=1)


async def test_the_bankroll_counts_staked_chips_and_history_is_newest_first(club):
    began = club.clock.now()
    await club.play(ANN, WIN, PUSH, NATURAL)
    await club.wait(60)
    await club.economy.give(ANN, BOB, 50, club.new_id())
    await club.play(ANN, LOSS)
    await club.bet(await club.open(), ANN, 700)
    found = await record(club)
    assert [(at - began, chips) for at, chips in found.bankroll] == [
        (0, 1000), (0, 1100), (0, 1250), (60, 1200), (60, 1100),
    ]  # fmt: skip
    assert [played.record.cards for played in found.rounds] == [LOSS, NATURAL, PUSH]


async def test_the_ledger_shows_who_changed_which_balance_and_why(club):
    async def lines(member, first=0, most=10):
        found = await club.database.read(statements.ledger_lines, GUILD, member, first, most)
        return [(line.kind, line.amount, line.name, line.actor_name, line.note) for line in found]

    await club.play(ANN, WIN)
    await club.adjust(ANN, Kind.TAKE, 30, "spam")
    await club.adjust(ANN, Kind.SET, 70, "a fresh start")
    await club.adjust(abroad(ANN), Kind.GIVE, 5)
    moderated = [("set", -1000, ANN.name, MOD.name, "a fresh start"), ("take", -30, ANN.name, MOD.name, "spam")]
    started = [("start", 1000, ANN.name, None, None)]
    assert await lines(None) == moderated + started
    assert [line[:2] for line in await lines(ANN, first=2, most=2)] == [("settlement", 200), ("bet", -100)]
    assert await lines(BOB) == []


async def test_a_shoes_secret_leaves_its_snapshot_only_when_the_shoe_is_retired(club):
    table = await club.open(WIN, penetration=75)
    await club.deal(table, ANN)
    await club.press(table, ANN)
    secret, channel_id = table.table.round.shoe.secret, table.place.channel_id

    async def revealed(guild_id=GUILD):
        prefixes = None, commitment(secret)[:8]
        return [await club.database.read(history.retired_shoe, guild_id, channel_id, prefix) for prefix in prefixes]

    shown = repr([await record(club), await club.database.read(privacy.export, ANN), table.view()])
    assert WIN in shown
    for hidden in secret, table.table.next_secret:
        assert hidden not in shown
        assert [name for name, rows in (await club.dump()).items() if hidden in str(rows)] == ["tables"]
    assert await revealed() == [None, None]

    await table.play(Close(ANN.user_id, moderator=False), club.new_id())
    assert [(shoe.secret, len(shoe.rounds)) for shoe in await revealed()] == [(secret, 1)] * 2
    assert await revealed(OTHER_GUILD) == [None, None]
