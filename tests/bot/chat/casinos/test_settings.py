"""/casino settings: the options that shape new tables, and the time zone."""

import pytest

from tests.bot.chat.server import refusal


def stored(server):
    return server.bot.app.casinos.settings(server.guild.id)


async def test_new_tables_take_the_servers_pace_look_and_side_bets_after_a_restart(server, mod, ann):
    await server.slash(mod, "casino settings", pace="together", look="felt", side_bets=False, reveal=False)
    await server.restart()
    await server.slash(ann, "blackjack bet", amount="100")
    terms = next(server.bot.app.tables.sessions()).table.terms
    assert (terms.pace, terms.look, terms.side_bets, stored(server).reveal) == ("together", "felt", False, False)


async def test_a_server_can_keep_tables_and_tournaments_to_its_own_rules(server, mod, ann):
    await server.slash(mod, "casino rules", preset="european")
    await server.slash(mod, "casino settings", house_rules_only=True)
    for command in "blackjack open", "blackjack night":
        assert "keep to its own rules" in refusal(await server.slash(ann, command, rules="vegas"))
    assert not (await server.slash(ann, "blackjack open", rules="european")).ephemeral


@pytest.mark.parametrize(("typed", "zone"), [("asia/seoul", "Asia/Seoul"), (" new york", "America/New_York")])
async def test_a_time_zone_is_read_as_people_type_it(server, mod, typed, zone):
    assert zone.partition("/")[2].replace("_", " ") in await server.say(mod, "casino settings", timezone=typed)
    assert stored(server).timezone == zone


async def test_what_is_not_one_time_zone_changes_nothing(server, mod):
    for typed in "GMT+9", "EST", "../../etc/passwd", "United States":
        assert "not one time zone" in refusal(await server.slash(mod, "casino settings", timezone=typed, daily="1"))
    assert (stored(server).timezone, stored(server).daily) == ("UTC", 10_000)


async def test_time_zones_are_suggested(server, mod):
    suggested = await mod.autocomplete(server.channel, "casino settings", "timezone", "seo")
    assert suggested[0]["value"] == "Asia/Seoul"
    assert len(await mod.autocomplete(server.channel, "casino settings", "timezone", "")) == 25


async def test_what_changed_comes_first_and_open_tables_follow_a_new_language(server, mod, ann):
    await server.slash(ann, "blackjack open")
    answer = await server.say(mod, "casino settings", language="ko")
    assert answer.splitlines()[0] == "✅ Language: **한국어**"
    assert "베팅" in server.buttons
