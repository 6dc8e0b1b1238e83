"""The table's message through a long evening, deletions and lost permissions."""

import gc

import discord
import pytest

from bot.casinos import store as casinos
from bot.ledger.members import Member
from bot.ledger.store import accounts
from tests.bot.chat.server import SimulatedServer, refusal, text_of

SIXTEEN_AGAINST_NINETEEN = "TS TD 6S 9D"


def edits_by_bot_token(server):
    return [
        r
        for r in server.env.http_requests
        if r.method == "PATCH" and r.path.startswith("/channels/") and "/messages/" in r.path
    ]


async def test_a_clock_that_runs_out_after_the_last_token_has_died_still_redraws(server):
    players = [server.member(f"p{number}") for number in range(4)]
    await server.deal("2S 2H 2D 2C TD 3S 3H 3D 3C 9D KS KH KD KC", *players, turn_seconds=300)
    await server.wait(20 * 60)
    assert server.text.count("**-100**") == 4
    assert edits_by_bot_token(server)
    assert all(edit.json["allowed_mentions"] == {"parse": []} for edit in edits_by_bot_token(server))


async def test_a_press_is_freed_without_the_garbage_collector(server, ann):
    await server.slash(ann, "blackjack open")
    gc.collect()
    gc.disable()
    try:
        before = interactions_in_memory()
        await server.press(ann, "Same bet")
        assert interactions_in_memory() <= before
    finally:
        gc.enable()


def interactions_in_memory():
    return sum(type(thing) is discord.Interaction for thing in gc.get_objects())


async def test_a_table_moves_to_a_fresh_message_before_it_is_an_hour_old(server, ann):
    await server.deal("TS TD 9S 7D " * 8, ann)
    first = server.table.id
    for _ in range(7):
        assert (server.clock.now() - server.table.created_at.timestamp()) < 3600
        await server.press(ann, "Stand")
        await server.wait(9 * 60)
        await server.press(ann, "Same bet")
    assert [table.id != first for table in server.tables] == [True]
    assert "Round 8" in server.text


async def deal_by_buttons(server, cards, player):
    """simcord counts a command's private answer as the channel's last message."""
    server.shoes.stack(cards)
    await server.slash(player, "blackjack open", turn_seconds=300)
    for label in "Same bet", "Deal":
        await server.press(player, label)


async def test_a_table_is_not_moved_for_its_own_nudge(server, ann):
    await deal_by_buttons(server, "TS TD 9S 7D", ann)
    first = server.table.id
    await server.wait(160)
    assert server.chatter
    await server.press(ann, "Stand")
    assert server.table.id == first


async def test_a_deleted_table_is_posted_again_and_closed_if_it_is_deleted_again(server, ann):
    janitor = server.guild.add_member(
        server.env.create_user("janitor"),
        roles=[server.guild.create_role("j", permissions=discord.Permissions(manage_messages=True))],
    )
    await server.deal(SIXTEEN_AGAINST_NINETEEN, ann)
    await janitor.delete(server.table)
    await server.wait(30)
    assert "❌ **ann**" in server.text
    await janitor.delete(server.table)
    await server.slash(ann, "blackjack open")  # refused, but it sends the bot to look
    assert not (await server.slash(ann, "blackjack open")).ephemeral
    assert await server.balance(ann) == 99_900


async def test_when_edits_are_forbidden_the_round_settles_once_and_the_channel_is_freed(server, ann, bob):
    await server.deal("TS 9S TD 6S TH 8D", ann, bob)
    for path in "/channels/*/messages*", "/webhooks/*":
        server.env.inject_error("*", path, status=403, code=50013, times=None)
    await server.wait(30)
    calls = len(server.env.http_requests)
    await server.wait(3600)
    assert len([r for r in server.env.http_requests[calls:] if "emojis" not in r.path]) <= 2
    assert (await server.balance(ann), await server.balance(bob)) == (99_900, 100_100)
    assert not (await server.slash(ann, "blackjack open")).ephemeral


async def test_a_press_explains_a_lost_permission(server, ann, bob):
    await server.deal("TS 9S TD 6S 2H 8D 2C", ann, bob)
    for path in "/channels/*/messages*", "/webhooks/*":
        server.env.inject_error("*", path, status=403, code=50013, times=None)
    await server.wait(30)
    server.env.backend.faults.pop()
    await server.press(bob, "Hit")  # made on the message that could not be redrawn
    assert "lost my permission" in server.text


async def test_names_are_left_out_when_automod_blocks_the_table(server, ann):
    await server.slash(ann, "blackjack open")
    server.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    await server.slash(ann, "blackjack bet", amount="100", name="rude")
    assert "**Player 1** · bet 100" in server.text


@pytest.mark.parametrize("fate", ["archived", "deleted"])
async def test_a_table_in_a_thread_is_settled_when_the_thread_goes(server, ann, fate):
    made = await server.bot.get_channel(server.channel.id).create_thread(
        name="game", type=discord.ChannelType.public_thread
    )
    parent, server.channel = server.channel, server.channel.threads[0]
    await server.deal("TS TD 9S 7D", ann)
    await server.choose(ann, "Same bet")
    await (made.edit(archived=True) if fate == "archived" else made.delete())
    await server.env.settle()
    assert await server.balance(ann, parent) == 100_100
    assert list(server.bot.app.tables.sessions()) == []


async def test_an_idle_player_alone_is_nudged_and_the_nudge_is_removed(server, ann, bob):
    await server.deal("TS 9S TD 6S TH 8D", ann, bob)
    await server.wait(14)
    assert server.chatter == []
    await server.wait(2)
    assert [text.partition(",")[0] for text in server.chatter] == [ann.mention]
    assert server.chatter[0].endswith(server.table.jump_url)
    post = next(r for r in reversed(server.env.http_requests) if r.method == "POST" and r.path.endswith("/messages"))
    assert (post.json["allowed_mentions"]["parse"], post.json["allowed_mentions"]["users"]) == ([], [ann.id])
    await server.press(ann, "Stand")
    assert server.chatter == []


async def test_whoever_loses_a_seat_is_told_after_the_result_and_same_bet_remembers(server, ann, bob):
    await server.deal("TS 9S TD TH 8S 8D " * 3, bob, ann, bet=700)
    for _ in range(2):
        for player in ann, bob:
            await server.slash(player, "blackjack bet", amount="700")
        await server.press(bob, "Stand")
        server.skips_reveal = False
        await server.wait(30)
        assert not any("seat" in text for text in server.chatter)
        await server.wait(6)
    assert server.chatter == [
        f"{ann.mention}, your time ran out twice, so your seat is free. “Same bet” brings you back."
    ]
    await server.choose(ann, "Same bet")
    assert "**ann** · bet 700" in server.text


async def test_a_nudge_is_removed_after_a_restart(server, ann):
    await server.deal(SIXTEEN_AGAINST_NINETEEN, ann)
    await server.wait(16)
    assert server.chatter
    await server.restart()
    assert server.chatter == []


async def test_a_server_can_turn_nudges_and_hints_off(server, ann, mod):
    await server.deal(SIXTEEN_AGAINST_NINETEEN, ann)
    hint = server.id_of("Hint")
    await server.slash(mod, "casino settings", nudges=False, hints=False)
    await server.wait(20)
    assert server.chatter == []
    assert "Hint" not in server.buttons
    assert "Hints are off" in refusal(await server.press_stale(ann, hint))


async def test_cards_are_text_until_all_their_emojis_exist_and_none_is_uploaded_twice(sqlite_url):
    server = SimulatedServer(sqlite_url)
    await server.open(emojis=True)
    try:
        with server.env.time_context():
            for emoji in (await server.bot.fetch_application_emojis())[:5]:
                await emoji.delete()
            server.env.inject_error("POST", "/applications/*/emojis", status=503)
            await server.restart()
            ann = server.member("ann")
            await server.deal("2S TD 3S 9D 4S", ann, turn_seconds=300)
            assert "`2♠ 3♠` hard 5" in server.text
            await server.wait(60)
            await server.press(ann, "Hit")
            assert "<:4S:" in server.text
            assert "<:BACK:" in text_of(server.table)
            assert "hard 9" in server.text
            assert len(await server.bot.fetch_application_emojis()) == 53
    finally:
        await server.close()


async def test_a_removal_while_the_bot_was_down_is_noticed_and_its_table_settled(server, ann):
    await server.deal("TS TD 9S 7D", ann)
    del server.env.backend.guilds[server.guild.id]  # gone, with no event to say so
    await server.restart()
    assert list(server.bot.app.tables.sessions()) == []
    assert await server.database.read(casinos.presence) == {server.guild.id: False}
    assert await server.database.read(accounts.chips, Member(server.guild.id, ann.id, "")) == (100_100, 0)
