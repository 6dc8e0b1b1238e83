"""The rig's own tests. They connect to nothing but the rig."""

import asyncio
import copy
import sys
from pathlib import Path
from random import Random

import pytest
import pytest_asyncio

from tests.rig import Bot, Fault, Rig, User, limits
from tests.rig.faults import strike
from tests.rig.inject.sitecustomize import check
from tests.rig.model import EPHEMERAL, TOKEN_SECONDS, V2, ApiError

FLOOR = [sys.executable, str(Path(__file__).with_name("floor_bot.py"))]
PROBE = [sys.executable, str(Path(__file__).with_name("probe_bot.py"))]
ann, boss = User("ann"), User("boss", locale="de", admin=True)
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the rig needs Linux")
shares_the_rig = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def rig():
    """With a probe bot on shard 0 of 2."""
    async with Rig(shards=2) as rig:
        await rig.spawn(PROBE, {"SHARD": "0"}, settle=0.1, shards=[0])
        yield rig


def channel_on(rig, shard=0):
    return rig.channel(rig.guild("fr", shard))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110 (another process gives no event to wait on)
            await asyncio.sleep(0.005)


async def post(rig, channel):
    return (await rig.slash(ann, channel_on(rig), "post", where=str(channel.id))).message.text


@pytest.mark.parametrize("host", ["example.invalid", "192.0.2.1", "127.0.0.1.invalid", "2001:db8::1", ""])
def test_the_guard_refuses_all_but_loopback(host):
    for loopback in ("127.0.0.1", "::1", "localhost", b"127.0.0.1"):
        check(loopback)
    with pytest.raises(PermissionError):
        check(host)  # the check alone: nothing is dialled


def test_flags_that_would_skip_the_guard_are_refused():
    with pytest.raises(ValueError, match="guard"):
        Bot(Rig().gateway, ["python", "-I"], {}, None)


def test_guilds_go_to_each_shard_in_turn_or_where_told():
    rig = Rig(shards=3)
    guilds = [rig.guild(), rig.guild(), rig.guild(), rig.guild(shard=1)]
    assert [(guild.id >> 22) % 3 for guild in guilds] == [0, 1, 2, 1]


def row(buttons, label="b"):
    return {"type": 1, "components": [{"type": 2, "label": label, "custom_id": str(n)} for n in range(buttons)]}


@pytest.mark.parametrize(
    ("most", "body"),
    [
        (2000, lambda n: {"content": "x" * n}),
        (4096, lambda n: {"embeds": [{"description": "x" * n}]}),
        (1024, lambda n: {"embeds": [{"fields": [{"name": "n", "value": "x" * n}]}]}),
        (25, lambda n: {"embeds": [{"fields": [{"name": "n", "value": "v"}] * n}]}),
        (3000, lambda n: {"embeds": [{"description": "x" * n}] * 2}),
        (5, lambda n: {"components": [row(n)]}),
        (1, lambda n: {"components": [row(1)] * n}),
        (80, lambda n: {"components": [row(1, "x" * n)]}),
        (40, lambda n: {"flags": V2, "components": [{"type": 10, "content": "x"}] * n}),
        (2000, lambda n: {"flags": V2, "components": [{"type": 10, "content": "x" * n}] * 2}),
    ],
)
def test_message_limits_are_exact(most, body):
    empty = {"content": "", "embeds": [], "components": [], "attachments": [], "flags": 0}
    limits.check_message(empty | body(most))
    with pytest.raises(ApiError):
        limits.check_message(empty | body(most + 1))


async def test_a_rate_strikes_its_share_of_requests_and_repeats_with_the_seed():
    async def strikes(seed):
        rig = Rig(seed=seed)
        rig.inject("POST", status=502, rate=0.05)
        return [n for n in range(2000) if await strike(rig.rest.faults, "POST /", rig.rest.random)]

    assert 70 < len(await strikes(1)) < 130
    assert await strikes(1) == await strikes(1) != await strikes(2)


async def test_a_fault_strikes_only_what_it_matches_and_is_used_up():
    fault = Fault("POST", status=502, times=2)
    struck = [await strike([fault], line, Random(0)) for line in ("GET /", "POST /", "POST /", "POST /")]
    assert struck == [None, fault, fault, None]


def test_what_has_expired_is_forgotten(monkeypatch):
    rig = Rig()
    table = rig.store.create(rig.channel(), {"components": [row(1)]}, {})
    deferred, refused = rig.press(ann, table, "b"), rig.press(ann, table, "b")
    rig.store.acknowledge(deferred, 6, {}, {})
    rig.store.acknowledge(refused, 4, {"content": "no", "flags": EPHEMERAL}, {})
    assert (len(rig.store.interactions), len(table.channel.messages), table.deferred) == (2, 2, [deferred])

    monkeypatch.setattr("time.perf_counter", lambda: refused.sent + TOKEN_SECONDS + 60)
    fresh = rig.press(ann, table, "b")
    assert list(rig.store.interactions) == [fresh.id]
    assert (list(table.channel.messages), table.deferred) == ([table.id], [])


async def test_the_floor_bot_edits_once_a_press_and_its_workers_are_measured():
    worker = "import time; big = b'x' * 200 * 2**20; print('worker used', time.process_time()); time.sleep(60)"
    async with Rig() as rig:
        channel = rig.channel()
        bot = await rig.spawn(["sh", "-c", '"$1" -c "$0" & exec "$@"', worker, *FLOOR], settle=0)
        table = (await rig.slash(ann, channel, "blackjack open")).message
        await until(lambda: "worker used" in bot.log)
        assert (await rig.press(ann, table, "Hit")).message is table
        assert "Presses: 1" in table.text
        assert table.edits == 1
        assert bot.rss_mb > 200
        assert bot.cpu_s > float(bot.log.partition("worker used")[2].split()[0])


@shares_the_rig
async def test_forms_menus_and_watchers(rig):
    seen = []
    rig.store.watchers.append(lambda message: seen.append((message.text, message.allowed_mentions)))
    table = (await rig.slash(ann, channel_on(rig), "layout")).message
    modal = (await rig.press(ann, table, "bet")).modal
    with pytest.raises(ValueError, match="length"):
        rig.submit(ann, modal, {"Amount": "12345", "Side": "Pairs"})
    assert (await rig.submit(ann, modal, {"Amount": "50", "Side": "Pairs"})).message.only_for is ann
    assert (await rig.select(ann, table, "Two")).message is table
    rig.store.watchers.clear()
    assert seen == [("Table\n[Bet now]\n[Seat]", {"parse": []}), ("bet 50 ['p']", None), ("seat ['2']", None)]


@shares_the_rig
async def test_stale_forged_and_repeated_presses_reach_the_bot(rig):
    table = (await rig.slash(ann, channel_on(rig), "layout")).message
    stale = copy.copy(table)
    await rig.select(ann, table, "Two")
    old, forged = rig.press(ann, stale, "Bet now"), rig.press_id(ann, table, "forged")
    rig.redeliver(forged)
    await until(lambda: rig.bots[0].log.count(f"interaction {forged.id} forged") == 2)
    assert f"interaction {old.id} bet" in rig.bots[0].log


@shares_the_rig
async def test_options_are_checked_as_a_client_would(rig):
    channel = channel_on(rig)
    assert (await rig.slash(boss, channel, "grant", who=ann, amount=9)).message.text == "ann 9 de fr True"
    for user, amount, why in ((ann, 1, "for admins"), (boss, 10, "outside"), (boss, "1", "bad value")):
        with pytest.raises(ValueError, match=why):
            rig.slash(user, channel, "grant", who=ann, amount=amount)


@shares_the_rig
async def test_files_emojis_and_follow_ups(rig):
    reply = (await rig.slash(ann, channel_on(rig), "tour")).message
    await until(lambda: reply.text.endswith("done"))
    assert reply.text == "b'12345' 1 done"
    assert rig.rest.file_bytes == 5


@shares_the_rig
@pytest.mark.parametrize(
    ("what", "age", "code"), [("twice", 0, 40060), ("long", 0, 50035), ("answer", 3.1, 10062), ("follow up", 0, 10015)]
)
async def test_what_discord_would_refuse_is_refused(rig, what, age, code):
    rig.rest.rejected.clear()
    rig.slash(ann, channel_on(rig), "do", what=what).sent -= age
    await until(lambda: rig.rest.rejected)
    assert [code for code, _ in rig.rest.rejected] == [code]


@shares_the_rig
async def test_an_unknown_route_is_reported(rig):
    rig.slash(ann, channel_on(rig), "do", what="unknown")
    await until(lambda: rig.rest.unknown)
    assert "GET /users/1" in rig.rest.unknown.pop()


@shares_the_rig
@pytest.mark.parametrize(
    ("how", "outcome", "posted"),
    [
        ({"status": 403}, "403 50013", 0),
        ({"code": 10008}, "404 10008", 0),
        ({"code": 50083}, "400 50083", 0),
        ({"code": 50027}, "401 50027", 0),
        ({"code": 30046, "retry_after": 0.01}, "ok", 1),  # a 429, which discord.py waits out
        ({"status": 503, "applied": True}, "503 0", 1),
        ({"latency": 0.01}, "ok", 1),
        ({"reset": True}, "Connection reset by peer", 0),
        ({"reset": True, "applied": True}, "Connection reset by peer", 1),
    ],
)
async def test_faults_reach_the_bot(rig, how, outcome, posted):
    channel = channel_on(rig)
    fault = rig.inject(f"POST /channels/{channel.id}", **how)
    assert await post(rig, channel) == outcome
    assert (len(channel.messages), fault.times) == (posted, 0)


@shares_the_rig
async def test_deletions_and_removal_from_a_server(rig):
    deleted, barred = channel_on(rig), channel_on(rig)
    table = (await rig.slash(ann, deleted, "layout")).message
    rig.delete(table)
    rig.delete(deleted)
    rig.remove(barred.guild)
    await until(lambda: all(f"gone {thing.id}" in rig.bots[0].log for thing in (table, deleted, barred.guild)))
    assert (await post(rig, deleted), await post(rig, barred)) == ("404 10003", "403 50001")


async def attempt(rig, what, where, message=None):
    origin = where if what == "edit by token" else channel_on(rig)
    options = {"where": str(where.id), "message": str(message.id if message else 0)}
    answer = (await rig.slash(ann, origin, "attempt", what=what, **options)).message
    await until(lambda: answer.text != "trying")
    return answer.text


def last(channel):
    return channel.messages[channel.last_message_id]


@shares_the_rig
async def test_the_life_of_a_thread(rig):
    channel = channel_on(rig)
    assert await attempt(rig, "start a thread", channel) == "ok"
    [thread] = channel.threads
    assert await attempt(rig, "start a thread", thread) == "50024"
    assert await attempt(rig, "send", thread) == await attempt(rig, "archive", thread) == "ok"
    await until(lambda: f"thread {thread.id} archived True" in rig.bots[0].log)
    assert await attempt(rig, "edit", thread, last(thread)) == "50083"
    with pytest.raises(ValueError, match="archived"):
        rig.slash(ann, thread, "here")
    assert (await attempt(rig, "send", thread), thread.archived) == ("ok", False)
    rig.lock(thread)
    assert await attempt(rig, "send", thread) == await attempt(rig, "edit", thread, last(thread)) == "160005"
    rig.delete(thread)
    await until(lambda: f"gone {thread.id}" in rig.bots[0].log)
    assert await attempt(rig, "send", thread) == "10003"


@shares_the_rig
async def test_threads_that_the_bot_may_not_start_enter_or_archive(rig):
    channel = channel_on(rig)
    private = rig.thread(channel, private=True)
    assert (await rig.slash(ann, private, "here")).message.text == "private_thread cached=False send=True"
    assert await attempt(rig, "send", private) == "50001"
    rig.let_in(private)
    assert (await rig.slash(ann, private, "here")).message.text == "private_thread cached=True send=True"
    assert (await attempt(rig, "send", private), await attempt(rig, "archive", private)) == ("ok", "50013")
    channel.guild.most_active_threads = 1
    assert await attempt(rig, "start a thread", channel) == "160006"


@shares_the_rig
@pytest.mark.parametrize(
    ("denied", "what", "in_thread", "outcome"),
    [
        ("view_channel", "send", False, "50001"),
        ("view_channel", "send", True, "50001"),
        ("send_messages", "send", False, "50013"),
        ("send_messages", "send", True, "ok"),
        ("send_messages_in_threads", "send", True, "50013"),
        ("attach_files", "send a picture", False, "50013"),
        ("create_public_threads", "start a thread", False, "50013"),
    ],
)
async def test_permissions_bind_the_bots_token_and_not_an_interactions(rig, denied, what, in_thread, outcome):
    channel = channel_on(rig)
    place = rig.thread(channel) if in_thread else channel
    rig.deny(channel, denied)
    assert await attempt(rig, what, place) == outcome
    assert (await rig.slash(ann, place, "here")).message.text.endswith(f"send={denied != 'send_messages'}")


@shares_the_rig
async def test_a_token_cannot_edit_what_it_did_not_send(rig):
    channel = channel_on(rig)
    await attempt(rig, "send", channel)
    assert last(channel).pinged == {ann.id}
    assert await attempt(rig, "edit by token", channel, last(channel)) == "10008"
    assert await attempt(rig, "edit", channel, last(channel)) == "ok"
    assert rig.say(ann, channel) is last(channel)
    assert await attempt(rig, "edit", channel, last(channel)) == "50005"


@shares_the_rig
async def test_an_edit_keeps_or_replaces_a_picture_but_cannot_show_one_that_it_drops(rig):
    channel = channel_on(rig)
    await attempt(rig, "send a picture", channel)
    for what, outcome, shown in [
        ("keep the picture", "ok", b"send a picture"),
        ("swap the picture", "ok", b"swap the picture"),
        ("drop the picture", "50035", b"swap the picture"),
    ]:
        assert await attempt(rig, what, channel, last(channel)) == outcome
        assert last(channel).pictures == list(last(channel).files.values()) == [shown]


@shares_the_rig
async def test_a_resume_replays_what_was_missed(rig):
    await rig.gateway.drop()
    missed = rig.slash(ann, channel_on(rig), "do", what="answer")
    await until(lambda: f"interaction {missed.id}" in rig.bots[0].log)
    assert rig.gateway.resumes == 1


@shares_the_rig
async def test_restarting_one_process_leaves_the_other_alone(rig):
    here, there, session = channel_on(rig, 0), channel_on(rig, 1), rig.gateway.sessions[0]
    other = await rig.spawn(PROBE, {"SHARD": "1"}, settle=0, shards=[1])
    assert await other.kill() == -9
    assert (await rig.slash(ann, here, "do", what="answer")).message
    await other.start(settle=0)
    answered = await rig.slash(ann, there, "do", what="answer")
    assert str(answered.id) in other.log
    assert str(answered.id) not in rig.bots[0].log
    assert rig.gateway.sessions[0] is session
    assert len(rig.gateway.identifies) == 3
