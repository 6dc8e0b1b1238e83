"""The audit names each way in which the books can be wrong."""

import pytest

from bot.economy.store.audit import audit
from tests.bot.harness import ANN, GUILD, WIN

ESCROW = "Account 1 has {} in escrow for table {{table}}, but an open stake of {}, and {} on the table."


async def test_sound_books_are_counted(harness):
    await harness.play(ANN, WIN)
    await harness.bet(await harness.open(), ANN, 300)
    assert await harness.database.read(audit) == (1, 9, 300, [])


@pytest.mark.parametrize(
    ("corruption", "fault"),
    [
        (
            "UPDATE entries SET amount = amount + {} WHERE book = 'house'",
            f"The ledger of server {GUILD} sums to +7, not to zero.",
        ),
        (
            "UPDATE accounts SET balance = balance + {}",
            f"Account 1 (member {ANN.user_id} of server {GUILD}) has a balance of 907, but its entries come to 900.",
        ),
        ("UPDATE stakes SET amount = amount + {}", ESCROW.format(100, 107, 100)),
        (
            "UPDATE entries SET amount = amount + {} * CASE book WHEN 'escrow' THEN 1 WHEN 'house' THEN -1 ELSE 0 END",
            ESCROW.format(107, 100, 100),
        ),
    ],
    ids=["ledger", "balance", "stake", "escrow"],
)
async def test_a_broken_invariant_is_named(harness, corruption, fault):
    table = await harness.open()
    await harness.bet(table, ANN)
    await harness.tamper(corruption.format(7))
    assert await harness.faults() == [fault.format(table=table.place.table_id)]
    await harness.tamper(corruption.format(-7))


async def test_a_snapshot_that_disagrees_or_cannot_be_read_is_named(harness):
    table = await harness.open()
    await harness.bet(table, ANN, 123)
    await harness.tamper(r"""UPDATE tables SET snapshot = replace(snapshot, '"main"\:123', '"main"\:124')""")
    assert await harness.faults() == [ESCROW.format(123, 123, 124).format(table=table.place.table_id)]
    await harness.tamper("UPDATE tables SET snapshot = 'rubbish'")
    (fault,) = await harness.faults()
    assert fault.startswith(f"Table {table.place.table_id} has an unreadable snapshot")
    await harness.restart()
