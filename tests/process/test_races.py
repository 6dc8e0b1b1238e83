"""Presses that arrive together, twice, or too fast."""

import asyncio
import copy

import pytest

from bot.chat.throttle import BURST
from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, answered, refusals, told, until
from tests.rig import Fault, User

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_a_hit_and_a_stand_take_one_request_each(casino, ann):
    table = await casino.deal("TH TS 2H 7S 7D", ann)
    await table.catch_up()
    casino.rig.rest.requests.clear()

    hit = await table.play(ann, "Hit")
    stand = await table.play(ann, "Stand")

    assert await table.chips(ann) == 1100
    *requests, _balance = casino.requests(f"callback|webhooks|{table.channel.id}")
    assert requests == [f"POST /interactions/{press.id}/token{press.id}/callback" for press in (hit, stand)]


async def test_a_double_stand_leaves_the_next_player_the_turn(casino, ann, bob):
    table = await casino.deal("TH 9C TS 9H 8C 7S", ann, bob)
    as_seen = copy.copy(table.messages[0])

    first = casino.rig.press(ann, as_seen, "Stand")
    await asyncio.sleep(0.02)
    second = casino.rig.press(ann, as_seen, "Stand")

    assert [text.splitlines()[0] for text in await refusals(first, second)] == ["You have finished playing this round."]
    assert "**bob** to play" in table.text


async def test_a_double_double_doubles_once(casino, ann, bob):
    table = await casino.deal("6H 9C TS 5H 8C 7S 2D 3D", ann, bob)

    assert len(await refusals(table.press(ann, "Double"), table.press(ann, "Double"))) == 1

    assert " 13 · 200\n" in table.text
    assert await table.chips(ann) == 800


async def test_two_bets_together_are_one_stake(casino, ann):
    table = await casino.open()

    await refusals(table.press(ann, "Same bet"), table.press(ann, "Same bet"))

    assert "**ann** · bet 100 " in table.text
    assert await table.chips(ann) == 900


async def test_everything_bet_at_two_tables_is_taken_by_one(casino, ann):
    guild = await casino.server()
    tables = [await casino.open(guild), await casino.open(guild)]
    forms = [(await answered(table.press(ann, "Bet"))).modal for table in tables]

    assert len(await refusals(*(casino.rig.submit(ann, form, {"Amount": "1000"}) for form in forms))) == 1

    assert sorted("**ann** · bet 1,000" in table.text for table in tables) == [False, True]
    assert await tables[0].chips(ann) == 0


async def test_a_press_delivered_twice_is_played_and_answered_once(casino, ann):
    table = await casino.deal("TH TS 2H 7S 3D 4D", ann)

    hit = table.press(ann, "Hit")
    casino.rig.redeliver(hit)

    assert await refusals(hit) == []
    await table.catch_up()
    assert "hard 15" in table.text
    assert len(casino.requests(str(hit.id))) == 1


@pytest.mark.parametrize("latency", [0, 0.25], ids=["in order", "the redraw overtakes an acknowledgement"])
async def test_eight_players_who_stand_at_once_are_all_heard(casino, latency):
    players = [User(f"player{number}") for number in range(8)]
    table = await casino.deal(" ".join(["TH"] * 9 + ["9H"] * 8 + ["7S"]), *players, pace="together")

    stands = [table.press(player, "Stand") for player in players]
    # While the first is being answered, the others are only acknowledged, and one later edit shows them all.
    casino.rig.rest.faults.append(Fault(f"/interactions/{stands[0].id}/", latency=latency))
    casino.rig.rest.faults.append(Fault(f"/interactions/{stands[2].id}/", latency=3 * latency))
    assert await refusals(*stands) == []

    await until(lambda: table.text.count("**+100**") == 8)
    assert [await table.chips(player) for player in players] == [1100] * 8


async def test_a_flood_is_slowed_in_private_while_the_table_plays_on(casino, ann, bob):
    table = await casino.deal(NINETEEN_AGAINST_SEVENTEEN, ann)

    flood = [table.press(bob, "Hit") for _ in range(5 * BURST)]
    await table.play(ann, "Stand")

    answers = [await told(press) for press in flood]
    assert not any("too fast" in answer for answer in answers[:BURST])
    assert any("too fast" in answer for answer in answers)
    assert await table.chips(ann) == 1100


@pytest.mark.slow
async def test_presses_on_a_database_that_stays_locked_are_told_so_and_take_no_card(casino, ann):
    table = await casino.deal("TH TS 2H 7S 3D 4D", ann)

    with casino.database_locked():
        hits = [table.press(ann, "Hit") for _ in range(6)]
        for hit in hits:
            assert "nothing was changed" in await told(hit)

    await table.play(ann, "Hit")
    await table.shows("hard 15")


async def test_a_hit_on_a_database_locked_for_four_seconds_is_acknowledged_and_takes_one_card(casino, ann):
    table = await casino.deal("TH TS 2H 7S 3D 4D", ann)

    with casino.database_locked():
        hit = table.press(ann, "Hit")
        await until(lambda: hit.age > 4)
        assert hit.ack_s is not None  # the rig takes none after three seconds
        assert "hard 12" in table.text

    await table.shows("hard 15")
