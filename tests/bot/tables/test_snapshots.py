"""The snapshots that release 1.0.0 stored."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from bot.tables.snapshots import TABLES
from domain.table.transition import escrow

FIRST_RELEASE = Path(__file__).parents[2] / "releases" / "1.0.0.sql"


@pytest.fixture(scope="module")
def released():
    with contextlib.closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(FIRST_RELEASE.read_text(encoding="utf-8"))
        yield connection


def test_each_keeps_its_stakes_cards_and_secrets_through_the_upgrade(released):
    rows = released.execute(
        """SELECT id, snapshot FROM tables WHERE snapshot NOT LIKE '%"started":false%'"""
    ).fetchall()
    assert len(rows) == 8
    for table_id, snapshot in rows:
        old, table = json.loads(snapshot)["table"], TABLES.decode(snapshot, table_id)
        stakes = released.execute("SELECT account_id, amount FROM stakes WHERE table_id = ?", [table_id])
        assert escrow(table) == dict(stakes)
        assert [seat.player.name for seat in table.seats] == [seat["player"]["name"] for seat in old["seats"]]
        assert table.next_secret == old["next_secret"]
        if round := table.round:
            assert (list(round.drawn), round.shoe.format) == (old["round"]["drawn"], "holecard-shoe-1")
        assert TABLES.decode(TABLES.encode(table), table_id) == table


def test_an_erased_member_and_a_hand_that_was_left_are_upgraded(released):
    query = """SELECT snapshot FROM tables WHERE snapshot LIKE '%"stage":"insurance"%'"""
    old = json.loads(released.execute(query).fetchone()[0])
    old["table"].update(opener=0, gone=[0], seats=old["table"]["seats"][1:])
    old["table"]["terms"]["guests"] = [0]
    old["table"]["players"][0].update(member=0, name="?")
    table = TABLES.decode(json.dumps(old), 1)
    assert (table.opener, table.terms.guests) == (None, ())
    assert [(part.player.member is None, part.left) for part in table.dealt_in] == [(True, True), (False, False)]
    assert [(box.insurance, box.deciding_insurance) for box in table.round.boxes] == [(50, False), (0, True)]


@pytest.mark.parametrize(
    "damaged", ["", "[]", b"\xff", None, '{"format": 1, "table": {}}', '{"format": 1, "table": 3}']
)
def test_a_damaged_snapshot_is_told_from_a_sound_one(damaged):
    assert TABLES.decode(damaged, 1) is None
