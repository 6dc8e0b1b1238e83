"""Solo tables in the registry and on the disk."""

import pytest

from bot.errors import StorageError
from bot.tables import registry
from bot.tables.bettors import typed_bet
from bot.tables.changes import Place
from domain.refusal import Refusal
from domain.table.commands import Leave
from tests.bot.fakes import Fault
from tests.bot.harness import ANN, BOB, GUILD, LOSS, WIN, together

CHANNEL = 600_000_000_000_000_000


async def solo(harness, member, amount=100, rules=None, channel_id=CHANNEL):
    place = Place(harness.new_id(), GUILD, channel_id, "en-US")
    bet = typed_bet(member, amount) if amount else None
    return (await harness.bettors.play_solo(place, member, rules, bet)).session


async def test_solo_tables_hold_no_channel_and_none_of_the_servers_tables(harness, monkeypatch):
    monkeypatch.setattr(registry, "TABLES_A_SERVER", 1)
    await solo(harness, ANN, None)
    public = await harness.open(channel_id=CHANNEL)
    await solo(harness, BOB, None)
    await harness.restart()
    assert harness.tables.in_channel(GUILD, CHANNEL).place == public.place
    assert len(list(harness.tables.sessions())) == 3


async def test_a_member_has_one_at_a_time_wherever_and_however_often_they_ask(harness):
    harness.shoes.stack(WIN)
    assert await together(*(solo(harness, ANN, channel_id=CHANNEL + number) for number in range(3))) == []
    await harness.restart()
    table = await solo(harness, ANN, 500, "classic", CHANNEL + 9)
    assert (list(harness.tables.sessions()), await harness.chips(ANN)) == ([table], (900, 100))
    await harness.press(harness.tables.by_id(GUILD, CHANNEL + 9, table.place.table_id), ANN)
    assert await harness.chips(ANN) == (1100, 0)


async def test_other_rules_between_hands_replace_the_table(harness):
    first = await solo(harness, ANN, None)
    with pytest.raises(Refusal, match="Bets at this table"):
        await solo(harness, ANN, 10**6, "classic")
    assert first.is_open
    second = await solo(harness, ANN, None, "classic")
    assert (first.is_open, second.table.terms.rules.decks) == (False, 1)
    assert await solo(harness, ANN, None) is second


async def test_walking_away_never_refunds_a_hand_and_nobody_is_nudged(harness):
    harness.shoes.stack(LOSS)
    await solo(harness, ANN)
    await harness.wait(599)
    assert await harness.chips(ANN) == (900, 100)
    await harness.wait(1)
    assert (await harness.chips(ANN), harness.audience.nudged) == ((900, 0), [])


async def test_a_reset_does_not_wait_for_a_solo_hand(harness):
    harness.shoes.stack(LOSS)
    await solo(harness, ANN)
    await harness.set(ANN, 77)
    assert (await harness.chips(ANN), await harness.rows("SELECT count(*) FROM plays")) == ((77, 0), [(1,)])


async def test_an_erasure_closes_it_and_leaves_no_id(harness):
    harness.shoes.stack(WIN)
    table = await solo(harness, ANN)
    await harness.privacy.erase(ANN, harness.new_id())
    assert (table.is_open, str(ANN.user_id) in str(await harness.dump())) == (False, False)


async def test_one_whose_opening_seemed_to_fail_is_found_and_not_doubled(harness):
    harness.shoes.stack(WIN)
    harness.database.faults = [None, Fault.COMMIT_LANDED, *[Fault.COMMIT_LOST] * 9]
    with pytest.raises(StorageError):
        await solo(harness, ANN)
    harness.database.faults = []
    table = await solo(harness, ANN)
    await harness.wait(10)
    assert (list(harness.tables.sessions()), await harness.chips(ANN)) == ([table], (900, 100))


async def test_its_shoe_is_the_channels_latest_only_for_its_player(harness):
    table = await solo(harness, ANN)
    await table.play(Leave(ANN.user_id), harness.new_id())
    found = [await harness.tables.retired_shoe(GUILD, CHANNEL, None, member.user_id) for member in (ANN, BOB)]
    assert [record and record.secret for record in found] == [table.table.round.shoe.secret, None]
