"""The audit names each way in which the books can be wrong."""

import pytest

from bot.store.audit import audit
from tests.services.club import ANN, GUILD, WIN

ESCROW = "Account 1 has {} in escrow for table {{table}}, but an open stake of {}, and {} on the table."


async def test_sound_books_are_counted(club):
    await club.play(ANN, WIN)
    await club.bet(await club.open(), ANN, 300)
    assert await club.database.read(audit) == (1, 9, 300, [])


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
async def test_a_broken_invariant_is_named(club, corruption, fault):
    table = await club.open()
    await club.bet(table, ANN)
    await club.tamper(corruption.format(7))
    assert await club.faults() == [fault.format(table=table.place.table_id)]
    await club.tamper(corruption.format(-7))


async def test_a_snapshot_that_disagrees_or_cannot_be_read_is_named(club):
    table = await club.open()
    await club.bet(table, ANN, 123)
    await club.tamper(r"""UPDATE tables SET snapshot = replace(snapshot, '"bet"\:123', '"bet"\:124')""")
    assert await club.faults() == [ESCROW.format(123, 123, 124).format(table=table.place.table_id)]
    await club.tamper("UPDATE tables SET snapshot = 'rubbish'")
    (fault,) = await club.faults()
    assert fault.startswith(f"Table {table.place.table_id} has an unreadable snapshot")
    await club.restart()
