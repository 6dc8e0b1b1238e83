"""The owner's panel, by tapping alone."""

import discord
import pytest
from msgspec.structs import asdict

from bot import locales
from bot.chat.casinos.fields import PAGE_OF, PAGES, SETTINGS, Kind
from domain.casino_settings import RANGES, CasinoSettings
from domain.game.rules import preset
from tests.bot.chat.server import buttons_of, private_text, refusal, text_of


def stored(server):
    return server.bot.app.casinos.settings(server.guild.id)


async def page(server, mod, title):
    panel = (await server.slash(mod, "casino settings")).response
    await server.press(mod, title, panel)
    return panel


def test_every_setting_and_rule_is_in_the_table_of_fields():
    keys = {*asdict(CasinoSettings()), *asdict(CasinoSettings().rules)} - {"rules", "unreadable"}
    assert SETTINGS.keys() == keys


@pytest.mark.slow
@pytest.mark.parametrize("name", PAGES)
async def test_each_setting_is_reached_in_the_panel_and_agrees_with_its_option(server, mod, name):
    role = server.guild.create_role("crown", permissions=discord.Permissions.none())
    for setting in PAGES[name].settings:
        before, panel = stored(server), await page(server, mod, PAGES[name].title)
        now, label = before.value(setting.key), setting.label
        menu = 1 if name == "rules" else 0
        asked = await server.pick(mod, panel, label, menu=menu)
        match setting.kind:
            case Kind.SWITCH:
                option = not now
            case Kind.CHOICE:
                value = next(value for value in setting.choices if value != now)
                if setting.key == "hole_card":
                    await server.slash(mod, "casino rules", surrender="none")
                    before = stored(server)
                await server.press(mod, setting.choices[value], panel)
                option = str(value)
            case Kind.CHIPS | Kind.NUMBER:
                number = now + 1 if now < RANGES[setting.key][1] else now - 1
                await server.submit(mod, asked, value=str(number))
                option = str(number) if setting.kind is Kind.CHIPS else number
            case Kind.ZONE:
                await server.submit(mod, asked, value=(option := "서울"))
            case Kind.ROLE:
                await server.pick(mod, panel, option := role)
            case _:
                await server.pick(mod, panel, server.channel)
                option = server.channel.mention if setting.kind is Kind.CHANNELS else server.channel
        by_tapping = stored(server)
        assert by_tapping.value(setting.key) != now, setting.key
        await server.bot.app.casinos.change(server.guild.id, lambda _, before=before: before)
        await server.slash(mod, f"casino {PAGES[PAGE_OF[setting.key]].command}", **{setting.key: option})
        assert stored(server) == by_tapping, setting.key
        await server.bot.app.casinos.change(server.guild.id, lambda _: CasinoSettings())


@pytest.mark.parametrize("code", locales.CODES)
async def test_every_page_opens_in_each_language_and_leads_back(server, mod, code):
    server.locales[mod.id], t = "en-US" if code == "en" else code, locales.choose(code)
    panel = (await server.slash(mod, "casino settings")).response
    for label in (top := buttons_of(panel)):
        await server.press(mod, label, panel)
        await server.press(mod, t("Back"), panel)
        assert buttons_of(panel) == top
    assert len(server.private_messages(mod)) == 1


async def test_the_rules_page_shows_the_edge_as_they_change(server, mod):
    panel = await page(server, mod, "Rules")
    before = text_of(panel).partition("House edge")[2]
    await server.pick(mod, panel, "European")
    assert (stored(server).rules, text_of(panel).partition("House edge")[2] != before) == (preset("european"), True)


async def test_two_moderators_never_undo_each_other_and_each_press_checks_again(server, mod):
    other = server.member("other", manager=True)
    mine, theirs = await page(server, mod, "At the table"), await page(server, other, "At the table")
    await server.pick(other, theirs, "Turn off: Hints")
    await server.pick(mod, mine, "Turn off: Hints")
    await server.pick(mod, mine, "Turn off: Nudges")
    assert (stored(server).hints, stored(server).nudges) == (False, False)
    await server.bot.http.edit_member(server.guild.id, other.id, roles=[])
    assert "Manage Server" in refusal(await server.pick(other, theirs, "Turn off: Slow reveal"))


async def test_four_questions_set_a_server_up(server, mod):
    panel = await page(server, mod, "Quick set-up")
    await server.pick(mod, panel, server.channel)
    await server.press(mod, "한국어", panel)
    await server.submit(mod, await server.press(mod, "Find my city", panel), value="Beijing")
    await server.press(mod, "Small", panel)
    it = stored(server)
    assert (it.channels, it.language, it.timezone, it.min_bet) == ((server.channel.id,), "ko", "Asia/Shanghai", 10)


async def test_running_the_set_up_again_can_leave_the_stakes_alone(server, mod):
    await server.slash(mod, "casino settings", min_bet="50", max_bet="5000")
    panel = await page(server, mod, "Quick set-up")
    for _ in range(3):
        await server.press(mod, "Skip", panel)
    assert "bet from 50 to 5,000" in text_of(panel)
    await server.press(mod, "Skip", panel)
    assert "bets 50–5,000" in text_of(panel)


async def test_an_event_that_cannot_be_held_here_is_refused_before_its_form(server, mod):
    await server.slash(mod, "casino settings", channels="<#12345>")
    answer = await server.press(mod, "New event", await page(server, mod, "Events"))
    assert answer.modal is None


async def test_a_page_whose_settings_open_tables_keep_leads_to_those_tables(server, mod, ann):
    await server.deal("TS TD 9S 7D", ann, turn_seconds=300)
    panel = await page(server, mod, "Rules")
    await server.press(mod, "Open tables", panel)
    assert ann.mention in text_of(panel)


async def test_a_weekly_event_with_a_title_and_a_prize_is_picked_from_menus(server, mod):
    form = await server.press(mod, "New event", await page(server, mod, "Events"))
    friday = next(
        it["value"] for it in form.modal["components"][1]["component"]["options"][1:] if "Friday" in it["label"]
    )
    await server.submit(mod, form, title="Friday cards", day=[friday], hour=["20:00"], repeat=["weekly"], prize="5k")
    assert [words in server.text for words in ("Friday cards", "every week", "**5,000**")] == [True] * 3


async def test_a_file_is_attached_once_and_tried_in_several_ways(server, mod, ann, bob):
    panel, rows = await page(server, mod, "Moving in"), f"user_id,balance\n{ann.id},9000000000\n{bob.id},-5\n"
    await server.submit(mod, await server.press(mod, "Import a file", panel), file=("old.csv", rows.encode()))
    await server.press(mod, "Read debts as zero", panel)
    assert "under the minimum bet: **1**" in text_of(panel)
    for label in "Cap at 5,000,000", "Add to starting chips":
        await server.press(mod, label, panel)
    assert "cut to the cap of 5,000,000: 1." in text_of(panel)
    await server.press(mod, "Confirm", panel)
    assert (await server.balance(ann), await server.balance(bob)) == (5_000_000, 100_000)
    for label in "Undo", "Confirm":
        await server.press(mod, label, panel)
    assert await server.balance(ann) == 100_000


async def test_a_moderator_lists_the_open_tables_and_ends_one_now(server, mod, ann):
    await server.deal("TS TD 9S 7D", ann, turn_seconds=300)
    listed = await server.slash(mod, "casino tables")
    assert ann.mention in private_text(listed)
    await server.pick(mod, listed.response, "cards")
    assert await server.balance(ann) == 100_100
    assert "Table closed" in server.text


async def test_the_owner_adds_a_badge_and_a_role_and_a_member_buys_both(server, ann):
    owner = server.guild.add_member(
        server.env.create_user("owner"),
        roles=[server.guild.create_role("boss", permissions=discord.Permissions(administrator=True))],
    )
    panel = await page(server, owner, "Shop")
    assert "nothing of real value" in text_of(panel)
    await server.submit(owner, await server.press(owner, "Add a badge", panel), emoji="🥐", name="Bun", price="50")
    await server.submit(owner, await server.press(owner, "Sell a new role", panel), name="VIP", price="70")
    assert "Done" in text_of(panel)
    shop = (await server.slash(ann, "shop")).response
    for name, price in ("Bun", 50), ("VIP", 70):
        await server.pick(ann, shop, name, menu=-1)
        await server.press(ann, f"Buy for {price}", shop)
    member = await server.bot.get_guild(server.guild.id).fetch_member(ann.id)
    assert ([role.name for role in member.roles[1:]], await server.balance(ann)) == (["VIP"], 99_880)
    await server.slash(ann, "blackjack bet", amount="100")
    await server.slash(owner, "blackjack bet", amount="100", name="fake 🥐")
    assert server.text.count("🥐") == 1
