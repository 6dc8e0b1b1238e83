"""After kill -9 the same messages and buttons go on, and no stake is paid twice."""

import re
import time

from tests.process.host import NINETEEN_AGAINST_SEVENTEEN, Table, answered, told, until
from tests.rig import User

GLOBAL_LIMIT = 50


async def test_a_round_goes_on_where_it_was_and_pays_once(host, ann, bob):
    bot = await host.start(stacked=True)
    table = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    (message,) = table.messages
    panel = (await answered(table.press(bob, "☰"))).message
    form = (await answered(host.rig.press(bob, panel, "Bet"))).modal
    taken_back = await answered(host.rig.press(bob, panel, "100"))
    await told(host.rig.slash(bob, table.channel, "blackjack leave"))

    await bot.kill()
    await until(lambda: time.time() + 300 > deadline(table) + 2)  # so that a fresh clock can be told from the old
    edits, restarted = message.edits, int(time.time())
    await bot.start(settle=0)

    await until(lambda: message.edits > edits)
    assert deadline(table) >= restarted + 300
    host.rig.redeliver(taken_back)
    await until(lambda: len(host.requests(f"{taken_back.id}/callback")) == 2)
    assert await table.chips(bob) == 1000
    assert "bet 250" in await told(host.rig.submit(bob, form, {"Amount": "250"}))
    await table.play(ann, "Stand")
    assert table.messages == [message]
    assert (await table.chips(ann), await table.chips(bob)) == (1100, 750)
    assert (await host.audit()).faults == []


async def test_a_new_table_ends_up_with_one_message_wherever_the_crash_fell(host, ann):
    bot = await host.start()
    guild = await host.server()
    unposted, unnoted = Table(host, host.rig.channel(guild)), Table(host, host.rig.channel(guild))
    await unnoted.open()
    (orphan,) = unnoted.messages
    opening = host.rig.slash(ann, unposted.channel, "blackjack bet", amount="100")
    host.rig.inject(f"{opening.id}/callback", status=429, retry_after=600)
    await until(lambda: host.requests(f"{opening.id}/callback"))

    await bot.kill()
    host.sql("UPDATE tables SET message_id = NULL")  # for the other: killed between its post and the note of it
    await bot.start(settle=0)

    await unposted.shows("**ann** · bet 100")
    assert await unposted.chips(ann) == 900
    await until(lambda: host.sql("SELECT 1 FROM tables WHERE message_id IS NULL") == [])
    host.rig.press(ann, orphan, "Same bet")
    await unnoted.shows("**ann** · bet 100")
    await until(lambda: orphan not in unnoted.messages)
    assert len(unposted.messages) == len(unnoted.messages) == 1


async def test_an_unreadable_snapshot_closes_that_table_alone(host, ann, bob):
    bot = await host.start(stacked=True)
    broken = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    sound = await host.deal(NINETEEN_AGAINST_SEVENTEEN, bob)

    await bot.kill()
    host.sql("UPDATE tables SET snapshot = '{' WHERE channel_id = ?", broken.channel.id)
    host.rig.inject(f"PATCH /channels/{broken.channel.id}", reset=True)
    await bot.start(settle=0)

    await broken.shows("could not be restored, so it is closed")
    assert broken.messages[0].allowed_mentions == {"parse": []}
    await broken.open()
    await sound.play(bob, "Stand")
    assert (await broken.chips(ann), await sound.chips(bob)) == (1000, 1100)
    assert (await host.audit()).faults == []


async def test_redraws_after_a_restart_stay_under_the_global_limit(host):
    bot = await host.start()
    tables = [Table(host, host.rig.channel()) for _ in range(GLOBAL_LIMIT + 10)]
    for table in tables:
        await answered(host.rig.slash(User("opener"), table.channel, "blackjack open"))
    await until(lambda: host.sql("SELECT 1 FROM tables WHERE message_id IS NULL") == [])

    await bot.kill()
    await bot.start(settle=0)
    await until(lambda: all(table.messages[0].edits for table in tables))

    edits = [at for at, line in host.rig.rest.requests if line.startswith("PATCH /channels")]
    assert len(edits) == len(tables)
    assert min(later - at for at, later in zip(edits, edits[GLOBAL_LIMIT:], strict=False)) > 1


async def test_a_second_bot_is_refused_and_a_killed_one_leaves_nothing_behind(host, ann):
    first = await host.start(stacked=True)
    table = await host.deal(NINETEEN_AGAINST_SEVENTEEN, ann)
    await told(table.press(ann, "Hint"))
    assert first.group_size == 1, "the coach needs no process of its own"
    assert "Another Holecard is already running" in await host.refusal()

    first.process.kill()  # the bot alone, not its group
    await until(lambda: first.group_size == 0)

    await host.start(stacked=True)
    await table.play(ann, "Stand")
    assert await table.chips(ann) == 1100


def deadline(table):
    return int(re.search(r"<t:(\d+):R>", table.text)[1])
