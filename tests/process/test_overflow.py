"""Nobody is turned away: a full or reserved table leads to another, in a thread if need be."""

import asyncio

import pytest

from tests.process.host import Table, answered, table_messages, told, until
from tests.rig import User
from tests.rig.model import CATEGORY, PUBLIC_THREAD

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def turned_away(table, member, command="blackjack bet", **options):
    """The private offer that the member gets."""
    return (await answered(table.host.rig.slash(member, table.channel, command, **options))).message


async def test_a_crowd_at_a_full_table_shares_one_new_thread_which_is_archived_at_the_end(casino):
    host, rig = casino, casino.rig
    table = await host.open()
    for number in range(8):
        await told(rig.slash(User(f"player {number}"), table.channel, "blackjack bet", amount="100"))
    ivy, jo, kit = User("ivy"), User("jo"), User("kit")
    offers = [await turned_away(table, member, amount="300") for member in (ivy, jo)]
    assert "This table is full" in offers[0].text

    presses = [rig.press(offer.only_for, offer, "Bet 300 there") for offer in offers]
    answers = [await told(press) for press in presses]
    [thread] = table.channel.threads
    assert all(f"<#{thread.id}>" in answer and "300" in answer for answer in answers)
    await until(lambda: table_messages(thread))
    assert [await table.chips(member) for member in (ivy, jo)] == [700, 700]

    offer = (await answered(rig.press(kit, table.messages[-1], "Bet"))).message
    assert f"<#{thread.id}>" in offer.text
    await told(rig.press(kit, offer, "Take a seat there"))
    await Table(host, thread).shows("kit")
    await told(rig.slash(User("mod", admin=True), thread, "blackjack close"))
    await until(lambda: thread.archived)


async def test_a_reserved_table_shuts_nobody_out_and_a_missing_permission_is_named(casino):
    host, rig = casino, casino.rig
    ann, bob = User("ann"), User("bob")
    table = Table(host, rig.channel(await host.server()))
    await answered(rig.slash(ann, table.channel, "blackjack open", players=f"<@{ann.id}>"))
    assert "in a thread" in (await turned_away(table, bob, "blackjack open")).text

    rig.deny(table.channel, "create_public_threads")
    offer = await turned_away(table, bob, amount="100")
    assert "Create Public Threads" in offer.text
    host.stack("TH TS 9H 7S")
    await answered(rig.press(bob, offer, "Play solo"))
    await until(lambda: any(it.only_for is bob and "bet 100" in it.text for it in table_messages(table.channel)))
    assert (table.channel.threads, rig.rest.rejected) == ([], [])


async def test_from_a_tournaments_table_the_offer_is_a_channel_nearby_and_never_a_private_thread(casino, ann, bob):
    rig, guild = casino.rig, await casino.server()
    category = rig.channel(guild, type=CATEGORY)
    table, next_door = (Table(casino, rig.channel(guild, category=category)) for _ in range(2))
    await answered(rig.slash(ann, table.channel, "blackjack night"))
    lobby = table.messages[-1]
    for player, label in (ann, "Join"), (bob, "Join"), (ann, "Start"):
        await answered(rig.press(player, lobby, label))
    await until(lambda: any("Same bet" in str(message.body) for message in table.messages))
    await Table(casino, rig.thread(table.channel, private=True, has_bot=True)).open()
    await Table(casino, rig.channel(guild)).open()
    assert "in a thread" in (await turned_away(table, User("cy"), amount="100")).text
    await next_door.open()
    assert f"<#{next_door.channel.id}>" in (await turned_away(table, User("dee"), amount="100")).text


@pytest.mark.slow
async def test_a_thread_that_must_wait_minutes_holds_nobody_up_and_stakes_no_chips(casino, ann, bob):
    rig, table = casino.rig, Table(casino, casino.rig.channel(await casino.server()))
    await answered(rig.slash(ann, table.channel, "blackjack open", players=f"<@{ann.id}>"))
    rig.inject(f"POST /channels/{table.channel.id}/threads", status=429, retry_after=300)
    for member in bob, User("cy"):
        offer = await turned_away(table, member, amount="100")
        assert "would not start a thread" in await told(rig.press(member, offer, "Bet 100 there"))
        assert await table.chips(member) == 1000


async def test_an_empty_thread_that_a_kill_left_behind_is_used(casino, ann, bob):
    rig, table = casino.rig, Table(casino, casino.rig.channel(await casino.server()))
    await answered(rig.slash(ann, table.channel, "blackjack open", players=f"<@{ann.id}>"))
    left = rig.store.channels.start_thread(table.channel, {"name": "Blackjack table 2", "type": PUBLIC_THREAD})
    await told(rig.press(bob, await turned_away(table, bob, amount="100"), "Bet 100 there"))
    await Table(casino, left).shows("bet 100")
    assert table.channel.threads == [left]


async def test_the_offer_at_a_full_table_keeps_the_name_and_side_bet_and_needs_the_chips(casino, ann, bob):
    rig, table = casino.rig, Table(casino, casino.rig.channel(await casino.server()))
    await answered(rig.slash(ann, table.channel, "blackjack open", players=f"<@{ann.id}>"))
    assert "Bet 5,000" not in (await turned_away(table, User("cy"), amount="5000")).text
    offer = await turned_away(table, bob, amount="700", name="Ace", pairs="100")
    await told(rig.press(bob, offer, "there"))
    await Table(casino, table.channel.threads[0]).shows("**Ace** · bet 700+100")


@pytest.mark.slow
async def test_a_member_cannot_start_thread_after_thread(casino, ann, bob):
    rig, table = casino.rig, Table(casino, casino.rig.channel(await casino.server()))
    await answered(rig.slash(ann, table.channel, "blackjack open", players=f"<@{ann.id}>"))
    for _ in range(3):
        await told(rig.press(bob, await turned_away(table, bob, amount="100"), "Bet 100 there"))
        thread = Table(casino, table.channel.threads[-1])
        await thread.shows("bet 100")
        await told(rig.slash(bob, thread.channel, "blackjack close"))
        await thread.shows("closed")
        await asyncio.sleep(1)  # or the limit on presses would be met first
    assert "several times" in await told(rig.press(bob, await turned_away(table, bob, amount="100"), "Bet 100 there"))
