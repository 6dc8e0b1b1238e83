"""A spoiled value in a casino's stored settings costs that value alone."""

import msgspec
import pytest
from msgspec.structs import replace
from sqlalchemy import text

from domain.casino_settings import CasinoSettings
from domain.game.rules import PRESETS
from tests.bot.harness import ANN, GUILD, OTHER_GUILD, SETTINGS, WIN, abroad

CHOSEN = CasinoSettings(
    daily=777,
    min_bet=60_000,
    max_bet=90_000,
    channels=(11, 12),
    hints=False,
    language="ko",
    rules=PRESETS["european"],
    house_rules_only=True,
    timezone="Asia/Seoul",
)


async def stored(harness):
    query = text(f"SELECT house FROM casinos WHERE casino_id = {GUILD}")
    return await harness.database.read(lambda db: db.scalar(query))


async def store(harness, row):
    statement = text(f"UPDATE casinos SET house = CAST(:row AS TEXT) WHERE casino_id = {GUILD}")
    await harness.database.write(lambda db: db.execute(statement, {"row": row}).close())
    await harness.restart()
    return harness.app.casinos.settings(GUILD)


async def spoil(harness, good, bad):
    await harness.app.casinos.change(GUILD, lambda _: CHOSEN)
    row = await stored(harness)
    assert good in row
    return await store(harness, row.replace(good, bad))


def values(settings):
    return msgspec.structs.asdict(settings) | {"unreadable": None}


@pytest.mark.parametrize(
    ("good", "bad", "key", "fallback"),
    [
        ('"daily":777', '"daily":"x"', "daily", 10_000),
        ('"daily":777', '"daily":7x7', "daily", 10_000),
        ('"daily":777', '"daily":', "daily", 10_000),
        ('"daily":777', '"daily":-1', "daily", 10_000),
        ('"daily":777', '"daily":1e400', "daily", 10_000),
        ('"daily":777', '"daily":' + "9" * 30, "daily", 10_000),
        ('"daily":777', '"daily":' + "[" * 5000 + "]" * 5000, "daily", 10_000),
        ('"daily":777', '"dailx":777', "daily", 10_000),
        ('"hints":false', '"hints":0', "hints", True),
        ('"turn_seconds":30', '"turn_seconds":3', "turn_seconds", 30),
        ('"top_up_hours":4', '"top_up_hours":0', "top_up_hours", 4),
        ('"min_bet":60000', '"min_bet":99999', "min_bet", 100),
        ('"max_bet":90000', '"max_bet":null', "max_bet", 60_000),
        ('"language":"ko"', '"language":"xx"', "language", None),
        ('"Asia/Seoul"', '"Asia/Sxoul"', "timezone", "UTC"),
        ('"Asia/Seoul"', '"Asia/Seoul', "timezone", "UTC"),
        ('"house_rules_only":true', '"house_rules_only":tru', "house_rules_only", True),
        ("[11,12]", '[11,"x"]', "channels", (11,)),
    ],
    ids=lambda it: str(it)[:24],
)
async def test_only_the_spoiled_value_falls_back(harness, caplog, good, bad, key, fallback):
    settings = await spoil(harness, good, bad)
    assert values(settings) == values(replace(CHOSEN, **{key: fallback}))
    assert list(dict(settings.unreadable)) == [key]
    assert f"server={GUILD} has settings that cannot be read: {key}" in caplog.text


@pytest.mark.parametrize(
    ("good", "bad", "fallback"),
    [
        ('"decks":6', '"decks":60', {"decks": 6}),
        ('"double_on":"9-11"', '"double_on":9-11"', {"double_on": "any"}),
        ('"surrender":"none"', '"surrender":"late"', {"surrender": "none"}),
        ('"surrender":"none"', '"surrender":5', {"surrender": "none"}),
    ],
)
async def test_only_the_spoiled_rule_falls_back(harness, good, bad, fallback):
    settings = await spoil(harness, good, bad)
    assert values(settings) == values(replace(CHOSEN, rules=replace(CHOSEN.rules, **fallback)))
    assert list(dict(settings.unreadable)) == list(fallback)


@pytest.mark.parametrize(
    "bad", ['"channels":null', '"channels":[11;12', '"chxnnels":[11]', 'channels":[11]', '"channels":"all"']
)
async def test_a_spoiled_channel_limit_opens_no_channel(harness, bad):
    settings = await spoil(harness, '"channels":[11,12]', bad)
    assert settings.channels
    assert settings.allows_no_channel


@pytest.mark.parametrize("row", ["", "{", "null", "[]", '{"daily":777,"min_b'])
async def test_a_row_that_is_cut_short_opens_no_channel_and_stops_nothing(harness, row):
    table = await harness.open(WIN, casino_id=OTHER_GUILD)
    await harness.deal(table, abroad(ANN))
    assert (await store(harness, row)).allows_no_channel
    assert harness.find(table).table.live_round
    assert harness.app.casinos.settings(OTHER_GUILD) == SETTINGS
    assert await stored(harness) == row


async def test_a_byte_that_is_not_utf8_spoils_one_value(harness):
    if harness.database.file is None:
        pytest.skip("PostgreSQL stores no such text")
    await harness.app.casinos.change(GUILD, lambda _: CHOSEN)
    settings = await store(harness, (await stored(harness)).encode().replace(b"Seoul", b"Se\xfful"))
    assert values(settings) == values(replace(CHOSEN, timezone="UTC"))
    assert harness.app.casinos.settings(OTHER_GUILD) == SETTINGS


async def test_a_spoiled_value_is_kept_until_it_is_itself_set(harness):
    await spoil(harness, "[11,12]", "[11;12]")
    await harness.app.casinos.change(GUILD, lambda settings: settings.changed({"daily": 5}))
    await harness.restart()
    settings = harness.app.casinos.settings(GUILD)
    assert (settings.daily, settings.allows_no_channel, "[11;12]" in await stored(harness)) == (5, True, True)

    await harness.app.casinos.change(GUILD, lambda settings: replace(settings, channels=(13,)))
    await harness.restart()
    assert harness.app.casinos.settings(GUILD) == replace(CHOSEN, daily=5, channels=(13,))


async def test_a_change_that_changes_nothing_leaves_the_row_alone(harness):
    await spoil(harness, '"daily":777', '"daily":7x7')
    row = await stored(harness)
    await harness.app.casinos.change(GUILD, lambda settings: settings)
    assert await stored(harness) == row


async def test_spoiled_command_ids_do_not_stop_the_start(harness):
    await harness.app.installation.commands_synced("digest", {"daily": 1})
    await harness.tamper("UPDATE notes SET value = 'x' WHERE name = 'command_ids'")
    assert await harness.app.installation.command_ids() == {}
