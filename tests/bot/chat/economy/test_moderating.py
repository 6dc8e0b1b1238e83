"""/casino."""

import pytest

from tests.balances import read_balances
from tests.bot.chat.server import buttons_of, refusal, text_of


def csv_file(*rows):
    return "balances.csv", "\r\n".join(rows).encode("utf-16")


@pytest.mark.parametrize(
    "command", ["settings", "rules", "chips", "ledger", "import", "export", "season", "rewards", "check"]
)
async def test_the_bot_checks_manage_server_even_where_discord_lets_everyone_in(server, ann, command):
    casino = next(synced for synced in await server.bot.tree.fetch_commands() if synced.name == "casino")
    server.guild.set_command_permissions(casino, {ann: True})
    options = {
        "settings": {"daily": "1m"},
        "chips": {"action": "give", "member": ann, "amount": "1", "reason": "mine"},
        "import": {"file": csv_file("user_id,balance", f"{ann.id},1")},
    }
    assert "Manage Server" in refusal(await server.slash(ann, f"casino {command}", **options.get(command, {})))


@pytest.mark.parametrize("custom_id", ["hc:season:1:100000", "hc:import:1", "hc:discard:1", "hc:ledger:0:0"])
async def test_moderators_buttons_check_manage_server_too(server, ann, custom_id):
    await server.slash(ann, "blackjack open")
    assert "Manage Server" in refusal(await server.press_stale(ann, custom_id))


async def test_settings_take_effect_and_last(server, ann, mod):
    lounge = server.guild.create_text_channel("lounge")
    await server.slash(
        mod, "casino settings", starting_chips="2k", min_bet="5", turn_seconds=45, channels=server.channel.mention
    )
    await server.restart()
    assert await server.balance(ann) == 2_000
    assert "cannot open in this channel" in refusal(await server.slash(ann, "blackjack open", lounge))
    await server.deal("TS TD 9S 7D", ann, bet=5)
    assert f"<t:{round(server.clock.now() + 45)}:R>" in server.text


async def test_settings_that_make_no_sense_are_refused_whole(server, mod):
    before = await server.say(mod, "casino settings")
    assert "cannot be above" in await server.say(mod, "casino settings", daily="1", min_bet="60k")
    assert "from 1 to 1,000,000,000" in await server.say(mod, "casino settings", max_bet="2b")
    assert "Mention from 1" in await server.say(mod, "casino settings", channels="general")
    assert await server.say(mod, "casino settings") == before


@pytest.mark.slow
async def test_house_rules_are_checked_priced_and_leave_open_tables_alone(server, ann, mod):
    await server.slash(ann, "blackjack open")
    assert "from 1 to 8" in await server.say(mod, "casino rules", decks=9)
    assert "needs a hole card" in await server.say(mod, "casino rules", hole_card="none")
    said = await server.say(mod, "casino rules", decks=1)
    assert "House edge: -0.205%" in said
    assert "favour the players" in said
    await server.press(ann, "Same bet")
    assert "### Vegas\n- 6 decks" in text_of(await server.choose(ann, "Rules"))
    await server.slash(ann, "blackjack close")
    await server.slash(ann, "blackjack open", rules="house")
    assert "### House rules\n- 1 deck" in text_of(await server.choose(ann, "Rules"))


async def test_the_ledger_says_who_changed_which_balance_and_why(server, ann, mod):
    await server.slash(mod, "casino chips", action="give", member=ann, amount="500", reason="quiz *prize*")
    assert "only 100,500 to take" in await server.say(
        mod, "casino chips", action="take", member=ann, amount="1m", reason="x"
    )
    await server.slash(mod, "casino chips", action="take", member=ann, amount="200", reason="typo")
    _, taken, why_taken, given, why_given, *_ = (await server.say(mod, "casino ledger")).splitlines()
    assert (taken, given) == ("**ann** -200 · taken", "**ann** +500 · given")
    assert why_taken.endswith(":R> · by mod · “typo”")
    assert why_given.endswith(r":R> · by mod · “quiz \*prize\*”")


@pytest.mark.slow
async def test_a_ledger_page_of_the_longest_names_and_reasons_fits(server):
    loud, louder = server.member("*" * 32, manager=True), server.member("_" * 32)
    for _ in range(11):
        await server.slash(loud, "casino chips", action="give", member=louder, amount="1000b", reason="<@" * 50)
    page = (await server.slash(loud, "casino ledger")).response
    assert len(page.content.splitlines()) == 1 + 2 * 10
    await server.press(loud, "Next", page)
    assert "starting chips" in page.content


async def test_an_import_is_shown_first_survives_a_restart_and_is_applied_once(server, ann, bob, mod):
    await server.slash(ann, "blackjack bet", amount="500")
    file = csv_file("Balances", "Total;User_ID", f"12.500;{ann.id}", "", f"7;{bob.id}")
    question = (await server.slash(mod, "casino import", file=file)).response
    assert "would change 2 balances" in question.content
    assert "**ann**: 99,500 and 500 on a table → 12,500" in question.content
    assert "undealt bets are cancelled, and a dealt hand is played out first" in question.content
    assert await server.balance(ann) == 99_500
    await server.restart()
    confirm = server.id_of("Confirm", question)
    await server.press(mod, "Confirm", question)
    await server.slash(ann, "daily")
    assert "out of date" in refusal(await server.press_stale(mod, confirm))
    assert (await server.balance(ann), await server.balance(bob)) == (22_500, 7)
    exported = await (await server.slash(mod, "casino export")).response.attachments[0].read()
    assert [row.balance for row in read_balances(exported).balances] == [22_500, 7]  # moderating opens no account


async def test_a_bad_file_is_refused_by_its_line_and_changes_nothing(server, ann, mod):
    file = csv_file("user_id,balance", f"{ann.id},5", "8.12346E+17,9")
    assert "ine 3" in refusal(await server.slash(mod, "casino import", file=file))
    assert await server.balance(ann) == 100_000


@pytest.mark.slow
async def test_a_new_season_waits_for_dealt_hands_and_no_parked_chip_outlives_it(server, ann, bob, mod):
    elsewhere = server.guild.create_text_channel("elsewhere")
    await server.slash(bob, "blackjack open", elsewhere, rules="classic")
    await server.slash(bob, "blackjack bet", elsewhere, amount="50k")
    await server.deal("TS TD 9S 7D", ann, bet=1000)
    assert "once its hand has been settled" in await server.confirm(mod, "casino season")
    assert server.chatter == []
    await server.press(ann, "Stand")
    await server.wait(3)
    assert "Season 1 is over.\n🥇 `#1` **ann** · 101,000" in server.chatter[-1]
    assert "bob" not in server.chatter[-1]  # who played no hand
    await server.slash(bob, "blackjack leave", elsewhere)
    assert (await server.balance(ann), await server.balance(bob)) == (100_000, 100_000)
    assert "**ann** · 101,000" in text_of(await server.slash(bob, "leaderboard", period="last_season"))


async def test_a_preview_says_how_the_file_was_read_and_a_cancelled_one_is_gone(server, ann, bob, mod):
    file = csv_file("Rank,User ID,Wallet,Bank Balance", f"1,{ann.id},100,9000000000", f"2,{bob.id},-5,0")
    question = (await server.slash(mod, "casino import", file=file, debts_as_zero=True, scale="1/10")).response
    for said in (
        "→ 900,000,010",
        "chips from “Wallet” + “Bank Balance”",
        "Not used: “Rank”",
        "zero: 1",
        "Consider a cap",
        bob.mention,
    ):
        assert said in question.content
    confirm = server.id_of("Confirm", question)
    await server.press(mod, "Cancel", question)
    await server.slash(ann, "blackjack open")
    assert "Send the file again" in refusal(await server.press_stale(mod, confirm))


@pytest.mark.slow
async def test_a_preview_of_the_longest_names_and_headings_fits_and_lists_everything(server, mod):
    rows = [f"{10**17 + number * 7919},{'*' * 40},{10**18 - number}" for number in range(1, 11)]
    file = csv_file(",".join(["user_id,name,balance", *["_@" * 20] * 30]), *rows)
    preview = (await server.slash(mod, "casino import", file=file)).response
    assert "lists them all" in preview.content or preview.content.count("→") == 10


async def test_a_file_that_changes_nothing_has_nothing_to_confirm(server, ann, mod):
    await server.slash(ann, "daily")
    preview = (await server.slash(mod, "casino import", file=csv_file("user_id,balance", f"{ann.id},110000"))).response
    assert ("would change 0" in preview.content, "Confirm" in buttons_of(preview)) == (True, False)


async def test_setting_a_balance_to_what_it_is_keeps_the_reason(server, ann, mod):
    await server.slash(ann, "daily")
    await server.slash(mod, "casino chips", action="set", member=ann, amount="110000", reason="checked by hand")
    assert "checked by hand" in await server.say(mod, "casino ledger")
