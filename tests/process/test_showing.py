"""What the table's message depends on in Discord, and simcord does not model."""

import pytest

from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, Table, told, until

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_private_thread_gets_a_table_only_once_the_bot_is_let_in(casino, ann):
    thread = casino.rig.thread(casino.rig.channel(await casino.server()), private=True)
    assert "Mention me in it" in await told(casino.rig.slash(ann, thread, "blackjack open"))
    casino.rig.let_in(thread)
    await Table(casino, thread).open()


async def test_the_limit_on_old_messages_moves_the_table_though_it_comes_as_a_429(casino, ann):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    await table.catch_up()
    (old,) = table.messages
    casino.rig.inject("PATCH", code=30046, retry_after=600, times=3)
    await told(casino.rig.slash(ann, table.channel, "blackjack bet", amount="200"))
    await until(lambda: table.messages not in ([], [old]) and old not in table.messages)
    await table.shows("200")


async def test_a_token_edits_the_pressed_table_as_its_original_response(casino, ann, bob):
    table = await casino.open(look="felt")
    press = await table.play(ann, "Same bet")
    rejected = len(casino.rig.rest.rejected)
    await told(casino.rig.slash(bob, table.channel, "blackjack bet", amount="200"))
    await until(lambda: casino.requests(f"PATCH .*{press.id}.*/messages/@original"))
    await table.catch_up()
    assert len(table.messages[-1].pictures) == 1
    assert len(casino.rig.rest.rejected) == rejected
    assert casino.requests(f"PATCH /channels/{table.channel.id}") == []
