"""Whatever Discord does, the round settles once, and the table is redrawn, reposted or closed."""

import pytest

from tests.process.entrants import button_ids
from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, Table, answered, told, until
from tests.rig import User
from tests.rig.model import TOKEN_SECONDS

pytestmark = pytest.mark.asyncio(loop_scope="module")

PASSING = {
    "429": {"status": 429, "retry_after": 0.05},
    "502": {"status": 502},
    "502 after it landed": {"status": 502, "applied": True},
    "reset": {"reset": True},
    "reset after it landed": {"reset": True, "applied": True},
}
LASTING = {
    "10062": {"code": 10062},
    "40060": {"code": 40060},
    "resets without end": {"reset": True, "rate": 1},
    "429 for ten minutes": {"status": 429, "retry_after": 600},
}
RESETS = {name: fault for name, fault in PASSING.items() if "reset" in fault}


def each(faults):
    return pytest.mark.parametrize("fault", faults.values(), ids=faults)


def stand_while(table, player, fault):
    """The answer to this Stand meets the fault."""
    stand = table.press(player, "Stand")
    table.rig.inject(f"{stand.id}/callback", **fault)
    return stand


async def retired(casino, table):
    await until(lambda: not casino.sql("SELECT 1 FROM tables WHERE channel_id = ?", table.channel.id))


@each(PASSING | LASTING)
async def test_a_result_is_shown_and_paid_once_though_its_answer_fails(casino, ann, fault):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)

    stand = stand_while(table, ann, fault)

    await table.shows("+100")
    assert await table.chips(ann) == 1100
    assert len(casino.requests(str(stand.id))) <= 3


async def test_a_press_is_acknowledged_in_spite_of_a_reset(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    stand = stand_while(table, ann, {"reset": True})
    assert (await answered(stand)).ack_s is not None


async def test_an_expired_token_is_tried_once_and_the_bots_own_takes_over(casino, ann):
    table = await casino.deal("TH TS 2H 7S 7D", ann)
    hit = await table.play(ann, "Hit")
    hit.sent -= TOKEN_SECONDS + 1

    stand_while(table, ann, {"code": 10062})

    await table.shows("+100")
    assert len(casino.requests(f"PATCH /webhooks/.*{hit.id}")) == 1
    assert table.messages[0].allowed_mentions == {"parse": []}


async def test_a_token_that_is_told_to_wait_ten_minutes_does_not_hold_the_table_back(casino, ann):
    table = await casino.deal("TH TS 2H 7S 7D", ann)
    hit = await table.play(ann, "Hit")
    casino.rig.inject(f"PATCH /webhooks/.*{hit.id}", status=429, retry_after=600)

    stand_while(table, ann, {"code": 10062})

    await table.shows("+100")
    assert len(casino.requests(f"PATCH /webhooks/.*{hit.id}")) == 1


@each(RESETS)
async def test_a_private_answer_survives_a_reset(casino, ann, fault):
    table = await casino.open()

    balance = casino.rig.slash(ann, table.channel, "balance")
    casino.rig.inject(f"{balance.id}/callback", **fault)

    assert "1,000" in await told(balance)
    await until(lambda: len(casino.requests(f"{balance.id}/callback")) == 2)
    assert len([message for message in table.channel.messages.values() if message.only_for is ann]) == 1


async def test_a_form_survives_a_reset(casino, ann):
    bet = (await casino.open()).press(ann, "Bet")
    casino.rig.inject(f"{bet.id}/callback", reset=True)
    assert (await answered(bet)).modal


async def test_a_file_survives_a_reset(casino):
    table = await casino.open()

    export = casino.rig.slash(User("admin", admin=True), table.channel, "casino export")
    casino.rig.inject(str(export.id), reset=True)

    (content,) = (await answered(export)).message.files.values()
    assert b"user_id,name,balance" in content


@each(RESETS | {"10062": LASTING["10062"]})
async def test_a_new_table_gets_one_message_though_its_answer_fails(casino, ann, fault):
    table = Table(casino, casino.rig.channel())

    opening = casino.rig.slash(ann, table.channel, "blackjack open")
    casino.rig.inject(f"{opening.id}/callback", **fault)

    noted = "SELECT message_id FROM tables WHERE id = ? AND message_id IS NOT NULL"
    ((message_id,),) = await until(lambda: casino.sql(noted, opening.id))
    assert [message.id for message in table.messages] == [message_id]


async def test_a_deleted_table_is_posted_again_and_closed_if_deleted_again(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    for _ in range(2):
        await until(lambda: table.messages)
        casino.rig.delete(table.messages[0])
        assert "has a table already" in await told(casino.rig.slash(ann, table.channel, "blackjack open"))

    await retired(casino, table)
    assert await table.chips(ann) == 1100
    await table.open()


async def test_a_repost_that_landed_unheard_is_not_posted_twice(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    casino.rig.inject(f"POST /channels/{table.channel.id}", reset=True, applied=True)
    casino.rig.delete(table.messages[0])
    await told(casino.rig.slash(ann, table.channel, "blackjack open"))
    (repost,) = await until(lambda: table.messages)

    await told(casino.rig.slash(ann, table.channel, "blackjack leave"))

    await table.shows("+100")
    assert table.messages == [repost]


async def test_a_press_on_the_message_that_a_table_is_leaving_does_not_draw_it_back(casino, ann, bob):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    (old,) = table.messages
    casino.rig.inject(f"DELETE /channels/{table.channel.id}", status=403, rate=1)
    show = casino.rig.slash(ann, table.channel, "blackjack show")
    casino.rig.inject(f"{show.id}/callback", latency=0.3)
    await until(lambda: casino.requests(f"{show.id}/callback"))

    bet = casino.rig.press_id(bob, old, f"hc:amount:{button_ids(old)[0].split(':')[2]}:2:100")
    casino.rig.inject(f"{bet.id}/callback", latency=0.6)
    await until(lambda: bet.ack_s)
    await told(casino.rig.slash(ann, table.channel, "blackjack leave"))

    await table.shows("+100")
    assert table.messages[-1] is not old


async def test_a_table_that_may_neither_edit_nor_post_finishes_its_round_by_presses(casino, ann, bob):
    table = await casino.deal("TH TS 2H 7S 7D", ann)
    forbidden = casino.rig.inject(f"/channels/{table.channel.id}|PATCH /webhooks", code=50013, rate=1)
    saves = "SELECT version FROM tables WHERE channel_id = ?", table.channel.id
    dealt = casino.sql(*saves)
    await told(casino.rig.slash(bob, table.channel, "blackjack open"))  # makes it try an edit
    await until(lambda: casino.sql(*saves) != dealt)
    await table.catch_up()
    show = casino.rig.slash(ann, table.channel, "blackjack show")
    casino.rig.inject(f"{show.id}/callback", code=10062)  # leaves it wanting a message that it cannot post
    await until(lambda: casino.requests(f"GET /webhooks/.*{show.id}"))
    await table.catch_up()

    await table.play(ann, "Hit")
    assert "lost my permission" in table.text
    await table.play(ann, "Stand")

    assert "Table closed" in table.text
    assert await table.chips(ann) == 1100
    assert len(casino.requests(f"/channels/{table.channel.id}")) == 1
    forbidden.times = 0
    await table.open()


async def test_a_deleted_channel_settles_its_round(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)

    casino.rig.delete(table.channel)

    await retired(casino, table)
    assert await Table(casino, casino.rig.channel(table.channel.guild)).chips(ann) == 1100
    assert casino.requests(str(table.channel.id)) == []


async def test_removal_from_a_server_settles_its_rounds_and_keeps_the_chips(casino, ann, bob):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    await told(casino.rig.slash(bob, table.channel, "blackjack bet", amount="100"))

    casino.rig.remove(guild := table.channel.guild)

    await retired(casino, table)
    balances = casino.sql("SELECT user_id, balance FROM accounts WHERE casino_id = ?", guild.id)
    assert dict(balances) == {ann.id: 1100, bob.id: 1000}
    assert casino.requests(str(table.channel.id)) == []


async def test_a_press_missed_in_a_gateway_outage_is_played_on_resuming(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    gateway = casino.rig.gateway
    resumes = gateway.resumes

    await gateway.drop()
    table.press(ann, "Stand")

    await table.shows("+100")
    assert gateway.resumes == resumes + 1
    assert await table.chips(ann) == 1100


async def test_a_table_is_given_a_fresh_clock_after_a_new_gateway_session(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    gateway, before = casino.rig.gateway, table.text
    identifies = len(gateway.identifies)

    await gateway.drop(4009)

    await until(lambda: table.text != before)
    assert len(gateway.identifies) == identifies + 1
    await table.play(ann, "Stand")
    assert await table.chips(ann) == 1100
