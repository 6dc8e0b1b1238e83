"""What each release stored opens in this one, and the hands that it left open play on."""

import contextlib
import json
import re
import sqlite3
import sys
import time
from importlib.metadata import version
from pathlib import Path

import msgspec
import pytest
from alembic import command as alembic
from alembic import config
from sqlalchemy import MetaData, create_engine, func, insert, select, text

from bot.db import urls
from bot.db.database import Database
from domain.fairness.records import ShoeRecord
from domain.fairness.verify import differences
from tests.process.host import Host, Table, answered, assert_no_traceback, refusals, told, until
from tests.rig import Rig, User
from tests.rig.model import V2, Channel, Guild, Message

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the rig needs Linux")

RELEASES = sorted(Path(__file__).parent.glob("*.sql"))
# The clocks of the first three are short.
PLAY_ON = {
    "result": ("ann", "Deal", "Round 2"),
    "betting": ("ann", "Deal", "bet 500"),
    "tournament": ("ann", "Stand", "**bob** to play"),
    "empty": ("bob", "Same bet", "**bob** · bet 100"),
    "lobby": ("ann", "Start", "Place your bets"),
    "insurance": ("bob", "No insurance", "100🛡️"),
    "split": ("ann", "Double", "bet 300"),
    "together": ("ann", "Stand", "Place your bets"),
    "wagers": ("ann", "Free split", "🎁"),
    "duel": ("ann", "Stand", "👉 bob"),
    "closing": ("cy", "Stand", "Table closed"),
}
NOT_YET = {"1.0.0": {"wagers", "duel"}, "1.1.0": {"duel"}}


def test_this_release_has_a_fixture():
    assert version("holecard") in [path.stem for path in RELEASES]


def set_the_scene(rig, scene):
    """The server, channels and messages that the database remembers."""
    rig.gateway.guilds.append(guild := Guild(id=scene["server"]))
    members = {name: User(name, id=user_id, admin=name == "mod") for name, user_id in scene["members"].items()}
    guild.members.update({member.id: member for member in members.values()})
    for table in scene["tables"].values():
        channel = rig.gateway.channels[table["channel"]] = guild.channels[table["channel"]] = Channel(
            guild, table["channel"]
        )
        message = channel.messages[table["message"]] = Message(channel, rig.gateway.me, id=table["message"])
        message.body["flags"] = V2
    return members


async def showing(table, words):
    return await until(lambda: next((message for message in table.messages if words in message.text), None))


async def load_into_postgresql(file, url):
    """Under the schema of the release that wrote it, so that the bot has the upgrade to do."""

    def load(connection):
        settings = config.Config(attributes={"connection": connection})
        settings.set_main_option("script_location", "migrations:")
        with create_engine(f"sqlite:///{file}").connect() as old:
            alembic.upgrade(settings, old.scalar(text("SELECT version_num FROM alembic_version")))
            (schema := MetaData()).reflect(connection)
            for table in (it for it in schema.sorted_tables if it.name != "alembic_version"):
                if rows := old.execute(select(table)).mappings().all():
                    connection.execute(insert(table), list(map(dict, rows)))
                if rows and (serial := table.autoincrement_column) is not None:
                    sequence = func.pg_get_serial_sequence(table.name, serial.name)
                    connection.execute(select(func.setval(sequence, func.max(serial))))

    database = Database(urls.database_url(url))
    await database.write(load)
    await database.close()


@pytest.mark.slow
@pytest.mark.parametrize("dump", RELEASES, ids=lambda path: path.stem)
async def test_a_released_database_opens_whole_and_every_table_plays_on(dump, tmp_path, database_url):
    scene = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    assert scene["tables"].keys() == PLAY_ON.keys() - NOT_YET.get(dump.stem, set())
    async with Rig() as rig:
        host, members = Host(rig, tmp_path), set_the_scene(rig, scene)
        host.file.parent.mkdir()
        with contextlib.closing(sqlite3.connect(host.file)) as connection:
            still_open = f'"gives_up_at":{time.time() + 1800}'  # or the lobby would have lapsed since it was recorded
            connection.executescript(re.sub(r'"gives_up_at":[\d.]+', still_open, dump.read_text(encoding="utf-8")))
        if not database_url.startswith("sqlite"):
            await load_into_postgresql(host.file, database_url)
            host.url = database_url
        await host.start(DATABASE_URL=host.url)

        for phase, (name, label, words) in PLAY_ON.items():
            if (stored := scene["tables"].get(phase)) is None:
                continue
            table = Table(host, rig.gateway.channels[stored["channel"]])
            assert await refusals(rig.press(members[name], await showing(table, f"[{label}]"), label)) == [], phase
            await showing(table, words)

        def ask(name, command, **options):
            return rig.slash(members[name], table.channel, command, **options)

        assert await table.chips(members["cy"]) == 4242  # the `set` that was waiting for that hand
        assert await table.chips(members["dee"]) == 0
        (kept,) = (await answered(ask("dee", "privacy export"))).message.files.values()
        dates = json.loads(kept)["erased"]
        assert (dates["break_until"] - dates["erased_at"] + 60) // 86_400 == 365
        assert "**Daily chips:** 5,000" in await told(ask("mod", "casino settings", max_bet="50k"))
        assert "a prize" in await told(ask("mod", "casino ledger", member=members["cy"]))
        assert "Dealer:" in await told(ask("ann", "history"))
        assert "**ann**" in (await answered(ask("ann", "leaderboard", by="net", period="last_season"))).message.text
        for commitment in scene["fair_shoes"]:
            (record,) = (await answered(ask("bob", "fairness", shoe=commitment))).message.files.values()
            assert differences(msgspec.json.decode(record, type=ShoeRecord)) == []
        assert (await host.audit()).faults == []
        assert_no_traceback(rig)
