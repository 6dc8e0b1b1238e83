"""No flood can grow a queue, or a server's tables, without bound."""

import pytest

from bot.services.casino import TABLES_A_SERVER
from bot.services.turnstile import LONGEST_QUEUE
from domain.refusal import Refusal
from domain.table.commands import Close
from tests.services.club import ANN, MOD, OTHER_GUILD, together


async def test_a_server_has_a_limit_on_open_tables(club):
    tables = [await club.open() for _ in range(TABLES_A_SERVER)]
    with pytest.raises(Refusal, match="100 tables open"):
        await club.open()
    assert (await club.open(guild_id=OTHER_GUILD)).is_open
    await tables[0].play(Close(MOD.user_id, moderator=True), club.new_id())
    assert (await club.open()).is_open


async def test_a_flood_at_one_table_is_turned_away_beyond_the_queue(club):
    table = await club.open()
    await club.bet(table, ANN)
    refusals = await together(*(club.bet(table, ANN, amount) for amount in range(1, 101)))
    taken = 1 + LONGEST_QUEUE
    assert [str(refusal)[:19] for refusal in refusals] == ["Too much is waiting"] * (100 - taken)
    assert await club.chips(ANN) == (1000 - taken, taken)
