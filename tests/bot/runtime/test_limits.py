"""No flood can grow a queue, or a server's tables, without bound."""

import pytest

from bot.runtime.limits import LONGEST_QUEUE
from bot.tables.registry import TABLES_A_SERVER
from domain.refusal import Refusal
from domain.table.commands import Close
from tests.bot.harness import ANN, MOD, OTHER_GUILD, together


async def test_a_server_has_a_limit_on_open_tables(harness):
    tables = [await harness.open() for _ in range(TABLES_A_SERVER)]
    with pytest.raises(Refusal, match="100 tables open"):
        await harness.open()
    assert (await harness.open(casino_id=OTHER_GUILD)).is_open
    await tables[0].play(Close(MOD.user_id, moderator=True), harness.new_id())
    assert (await harness.open()).is_open


async def test_a_flood_at_one_table_is_turned_away_beyond_the_queue(harness):
    table = await harness.open()
    await harness.bet(table, ANN)
    refusals = await together(*(harness.bet(table, ANN, amount) for amount in range(1, 101)))
    taken = 1 + LONGEST_QUEUE
    assert [str(refusal)[:19] for refusal in refusals] == ["Too much is waiting"] * (100 - taken)
    assert await harness.chips(ANN) == (1000 - taken, taken)


async def test_one_member_cannot_take_every_table(harness):
    for _ in range(5):
        await harness.open(opener=ANN)
    with pytest.raises(Refusal, match="You have 5 tables open"):
        await harness.open(opener=ANN)
    assert (await harness.open(opener=MOD)).is_open
