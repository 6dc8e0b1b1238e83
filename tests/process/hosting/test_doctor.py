import asyncio
import json
import shutil
import sqlite3
import time
from types import SimpleNamespace

import discord
import pytest

from bot import env_file
from bot.chat.hosting.samples import samples
from bot.chat.permissions import INVITE
from bot.chat.tree import build_tree
from bot.db.database import Database
from bot.db.migrate import migrate
from bot.db.urls import database_url
from bot.hosting.backups import Backups
from tests.bot.harness import ANN, WIN, Harness
from tests.process.host import TOKEN
from tests.rig.application import GUILD_INSTALL, install_link


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """The bytes of a database in which a round has been played."""

    async def play():
        harness = Harness(f"sqlite:///{file}")
        await migrate(harness.database)
        await harness.found()
        await harness.play(ANN, WIN)
        await harness.close()

    file = tmp_path_factory.mktemp("played") / "holecard.db"
    asyncio.run(play())
    return file.read_bytes()


@pytest.fixture(autouse=True)
async def _healthy(host, at_the_rig, played):
    host.file.parent.mkdir()
    host.file.write_bytes(played)
    host.sql("UPDATE entries SET at = ?", int(time.time()))
    env_file.save(host.folder / ".env", "DISCORD_TOKEN", TOKEN)
    database = Database(database_url(host.url))
    await Backups(database, host.file.parent / "backups").make_if_due(time.time())
    await database.close()
    host.rig.guild()
    portal(host)["integration_types_config"][GUILD_INSTALL] = install_link("bot", permissions=INVITE.value)
    tree = build_tree(discord.Client(intents=discord.Intents(guilds=True)), group_chats=False)
    host.rig.rest.commands[None] = [command.to_dict(tree) for command in tree.get_commands()]


def portal(host):
    return host.rig.rest.application.settings


def backup(host):
    return next(host.file.parent.glob("backups/*.db"))


def blank_a_page(host):
    host.file.write_bytes(host.file.read_bytes()[:-4096] + bytes(4096))


async def examine(holecard, *options):
    run = await holecard("doctor", "--json", *options)
    report = json.loads(run.out)
    faults = [check for check in report["checks"] if check["status"] == "fault"]
    assert (run.status, report["faults"], run.err) == (1 if faults else 0, len(faults), "")
    assert all(fault["remedy"] for fault in faults)
    assert TOKEN not in run.out
    return faults, {check["check"]: check["status"] for check in report["checks"]}


async def test_a_healthy_install_passes_every_check_and_is_not_changed(host, holecard):
    before = host.file.read_bytes()
    _, statuses = await examine(holecard)
    assert set(statuses.values()) == {"ok"}
    assert (host.file.read_bytes(), host.requests("^(?!GET)"), host.rig.gateway.connections) == (before, [], [])


# How to plant each fault, the check that must find it, and words that it must use.
FAULTS = {
    "a bad setting": (lambda h, m: m.setenv("HOLECARD_LOG_LEVEL", "loud"), "settings", "HOLECARD_LOG_LEVEL"),
    "a token for all to read": (lambda h, m: (h.folder / ".env").chmod(0o644), "settings", "chmod 600"),
    "an old SQLite": (lambda h, m: m.setattr(sqlite3, "sqlite_version_info", (3, 31, 1)), "database", "3.35"),
    "no database": (lambda h, m: h.file.unlink(), "database", "There is none at /"),
    "a damaged database": (lambda h, m: blank_a_page(h), "database", "restore FILE"),
    "a newer database": (lambda h, m: h.sql("UPDATE alembic_version SET version_num = '9999'"), "database", "newer"),
    "invented chips": (lambda h, m: h.sql("UPDATE accounts SET balance = 7"), "books", "has a balance of 7"),
    "a clock set back": (lambda h, m: h.sql("UPDATE entries SET at = at + 86400"), "history", "minutes ahead"),
    "a full disk": (
        lambda h, m: m.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**6)),
        "disk",
        "1 MB",
    ),
    "no backup": (lambda h, m: backup(h).unlink(), "backups", "none in"),
    "an old backup": (
        lambda h, m: backup(h).rename(backup(h).with_name("holecard-daily-2025-01-01.db")),
        "backups",
        "days old",
    ),
    "no token": (lambda h, m: (h.folder / ".env").unlink(), "token", "holecard setup"),
    "an ID for a token": (lambda h, m: m.setenv("DISCORD_TOKEN", "1" * 19), "token", "an application ID"),
    "a cancelled token": (lambda h, m: h.rig.inject("GET /users/@me", status=401), "token", "rejected"),
    "no network": (lambda h, m: h.rig.inject("GET /users/@me", status=503), "network", "cannot be reached"),
    "a slow clock": (lambda h, m: setattr(h.rig.rest.application, "clock_ahead_s", 90), "clock", "behind"),
    "a fast clock": (lambda h, m: setattr(h.rig.rest.application, "clock_ahead_s", -90), "clock", "ahead"),
    "the default install link": (
        lambda h, m: portal(h)["integration_types_config"][GUILD_INSTALL].update(install_link("applications.commands")),
        "install",
        "without the bot",
    ),
    "a code grant": (lambda h, m: portal(h).update(bot_require_code_grant=True), "install", "Code Grant"),
    "an endpoint": (lambda h, m: portal(h).update(interactions_endpoint_url="https://a.test"), "install", "Endpoint"),
    "no server": (lambda h, m: h.rig.gateway.guilds.clear(), "servers", "oauth2/authorize"),
    "a stray command": (lambda h, m: h.rig.rest.commands[None].append({"name": "roulette"}), "commands", "/roulette"),
    "a missing emoji": (lambda h, m: h.rig.rest.emojis.popitem(), "emojis", "1 of the"),
}


@pytest.mark.parametrize("name", FAULTS)
async def test_each_planted_fault_is_named_alone_with_its_remedy(host, holecard, monkeypatch, name):
    plant, check, words = FAULTS[name]
    plant(host, monkeypatch)
    (fault,), _ = await examine(holecard)
    assert fault["check"] == check
    assert words in f"{fault['detail']} {fault['remedy']}"
    assert host.file.exists() == (name != "no database")


async def test_without_a_token_the_rest_is_checked_and_discord_is_not_asked(host, holecard):
    (host.folder / ".env").unlink()
    _, statuses = await examine(holecard)
    assert (statuses["books"], statuses["emojis"], host.requests(".")) == ("ok", "skipped", [])


async def test_on_postgres_the_password_is_not_shown(holecard, monkeypatch, postgres_url):
    monkeypatch.setenv("DATABASE_URL", postgres_url.replace("@", ":hunter2@", 1))
    run = await holecard("doctor")
    assert ("There is none at postgresql://" in run.out, "hunter2" in run.out + run.err) == (True, False)


async def test_every_sample_is_posted_edited_and_deleted_and_pings_nobody(host, holecard):
    channel, seen = host.rig.channel(), []
    host.rig.store.watchers.append(lambda message: seen.append(message.allowed_mentions))
    _, statuses = await examine(holecard, "--channel", channel.id)
    assert (statuses["channel"], channel.messages, host.rig.rest.rejected) == ("ok", {}, [])
    assert seen == [{"parse": []}] * 2 * len(samples({}))


@pytest.mark.slow
async def test_what_discord_refuses_is_reported_and_nothing_is_left_behind(host, holecard):
    channel = host.rig.channel()
    host.rig.deny(channel, "attach_files")
    host.rig.inject("PATCH /channels", code=50035)
    (edit, post), _ = await examine(holecard, "--channel", channel.id)
    assert ("refused to edit 1 of" in edit["detail"], "report it" in edit["remedy"]) == (True, True)
    assert ("refused to post" in post["detail"], "/casino check" in post["remedy"]) == (True, True)
    assert channel.messages == {}


@pytest.mark.slow
async def test_a_wrong_channel_is_tried_once(host, holecard):
    (fault,), _ = await examine(holecard, "--channel", 5)
    assert ("Copy Channel ID" in fault["remedy"], len(host.requests("POST"))) == (True, 1)
