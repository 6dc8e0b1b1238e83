"""The table's message through a long evening, deletions and lost permissions."""

import gc

import discord
import pytest

from bot.store import accounts, servers
from bot.store.accounts import Member
from tests.chat.club import Club, refusal, text_of

SIXTEEN_AGAINST_NINETEEN = "TS TD 6S 9D"


def edits_by_bot_token(club):
    return [
        r
        for r in club.env.http_requests
        if r.method == "PATCH" and r.path.startswith("/channels/") and "/messages/" in r.path
    ]


async def test_a_clock_that_runs_out_after_the_last_token_has_died_still_redraws(club):
    players = [club.member(f"p{number}") for number in range(4)]
    await club.deal("2S 2H 2D 2C TD 3S 3H 3D 3C 9D", *players, turn_seconds=300)
    await club.wait(20 * 60)
    assert "**Dealer** · **+400**" in club.text
    assert edits_by_bot_token(club)
    assert all(edit.json["allowed_mentions"] == {"parse": []} for edit in edits_by_bot_token(club))


async def test_a_press_is_freed_without_the_garbage_collector(club, ann):
    await club.slash(ann, "blackjack open")
    gc.collect()
    gc.disable()
    try:
        before = interactions_in_memory()
        await club.press(ann, "Same bet")
        assert interactions_in_memory() <= before
    finally:
        gc.enable()


def interactions_in_memory():
    return sum(type(thing) is discord.Interaction for thing in gc.get_objects())


async def test_a_table_moves_to_a_fresh_message_before_it_is_an_hour_old(club, ann):
    await club.deal("TS TD 9S 7D " * 8, ann)
    first = club.table.id
    for _ in range(7):
        assert (club.clock.now() - club.table.created_at.timestamp()) < 3600
        await club.press(ann, "Stand")
        await club.wait(9 * 60)
        await club.press(ann, "Same bet")
    assert [table.id != first for table in club.tables] == [True]
    assert "Round 8" in club.text


async def test_a_deleted_table_is_posted_again_and_closed_if_it_is_deleted_again(club, ann):
    janitor = club.guild.add_member(
        club.env.create_user("janitor"),
        roles=[club.guild.create_role("j", permissions=discord.Permissions(manage_messages=True))],
    )
    await club.deal(SIXTEEN_AGAINST_NINETEEN, ann)
    await janitor.delete(club.table)
    await club.wait(30)
    assert "**16** · lost" in club.text
    await janitor.delete(club.table)
    await club.slash(ann, "blackjack open")  # refused, but it sends the bot to look
    assert not (await club.slash(ann, "blackjack open")).ephemeral
    assert await club.balance(ann) == 99_900


async def test_when_edits_are_forbidden_the_round_settles_once_and_the_channel_is_freed(club, ann, bob):
    await club.deal("TS 9S TD 6S TH 8D", ann, bob)
    for path in "/channels/*/messages*", "/webhooks/*":
        club.env.inject_error("*", path, status=403, code=50013, times=None)
    await club.wait(30)
    calls = len(club.env.http_requests)
    await club.wait(3600)
    assert len([r for r in club.env.http_requests[calls:] if "emojis" not in r.path]) <= 2
    assert (await club.balance(ann), await club.balance(bob)) == (99_900, 100_100)
    assert not (await club.slash(ann, "blackjack open")).ephemeral


async def test_a_press_explains_a_lost_permission(club, ann, bob):
    await club.deal("TS 9S TD 6S 2H 8D 2C", ann, bob)
    for path in "/channels/*/messages*", "/webhooks/*":
        club.env.inject_error("*", path, status=403, code=50013, times=None)
    await club.wait(30)
    club.env.backend.faults.pop()
    await club.press(bob, "Hit")  # made on the message that could not be redrawn
    assert "lost my permission" in club.text


async def test_names_are_left_out_when_automod_blocks_the_table(club, ann):
    await club.slash(ann, "blackjack open")
    club.env.inject_error("PATCH", "/webhooks/*", status=400, code=200000)
    await club.slash(ann, "blackjack bet", amount="100", name="rude")
    assert "**Player 1** 100" in club.text


@pytest.mark.parametrize("fate", ["archived", "deleted"])
async def test_a_table_in_a_thread_is_settled_when_the_thread_goes(club, ann, fate):
    made = await club.bot.get_channel(club.channel.id).create_thread(
        name="game", type=discord.ChannelType.public_thread
    )
    parent, club.channel = club.channel, club.channel.threads[0]
    await club.deal("TS TD 9S 7D", ann)
    await club.press(ann, "Same bet")
    await (made.edit(archived=True) if fate == "archived" else made.delete())
    await club.env.settle()
    assert await club.balance(ann, parent) == 100_100
    assert list(club.bot.casino.sessions()) == []


async def test_an_idle_player_alone_is_nudged_and_the_nudge_is_removed(club, ann, bob):
    await club.deal("TS 9S TD 6S TH 8D", ann, bob)
    await club.wait(14)
    assert club.chatter == []
    await club.wait(2)
    assert [text.partition(",")[0] for text in club.chatter] == [ann.mention]
    post = next(r for r in reversed(club.env.http_requests) if r.method == "POST" and r.path.endswith("/messages"))
    assert (post.json["allowed_mentions"]["parse"], post.json["allowed_mentions"]["users"]) == ([], [ann.id])
    await club.press(ann, "Stand")
    assert club.chatter == []


async def test_a_nudge_is_removed_after_a_restart(club, ann):
    await club.deal(SIXTEEN_AGAINST_NINETEEN, ann)
    await club.wait(16)
    assert club.chatter
    await club.restart()
    assert club.chatter == []


async def test_a_server_can_turn_nudges_and_hints_off(club, ann, mod):
    await club.deal(SIXTEEN_AGAINST_NINETEEN, ann)
    hint = club.id_of("Hint")
    await club.slash(mod, "casino settings", nudges=False, hints=False)
    await club.wait(20)
    assert club.chatter == []
    assert "Hint" not in club.buttons
    assert "Hints are off" in refusal(await club.press_stale(ann, hint))


async def test_cards_are_text_until_all_their_emojis_exist_and_none_is_uploaded_twice(sqlite_url):
    club = Club(sqlite_url)
    await club.open(emojis=True)
    try:
        with club.env.time_context():
            for emoji in (await club.bot.fetch_application_emojis())[:5]:
                await emoji.delete()
            club.env.inject_error("POST", "/applications/*/emojis", status=503)
            await club.restart()
            ann = club.member("ann")
            await club.deal("2S TD 3S 9D 4S", ann, turn_seconds=300)
            assert "`2♠ 3♠` · **hard 5**" in club.text
            await club.wait(60)
            await club.press(ann, "Hit")
            assert "<:4S:" in club.text
            assert "<:BACK:" in text_of(club.table)
            assert "hard 9" in club.text
            assert len(await club.bot.fetch_application_emojis()) == 53
    finally:
        await club.close()


async def test_a_removal_while_the_bot_was_down_is_noticed_and_its_table_settled(club, ann):
    await club.deal("TS TD 9S 7D", ann)
    del club.env.backend.guilds[club.guild.id]  # gone, with no event to say so
    await club.restart()
    assert list(club.bot.casino.sessions()) == []
    assert await club.database.read(servers.presence) == {club.guild.id: False}
    assert await club.database.read(accounts.chips, Member(club.guild.id, ann.id, "")) == (100_100, 0)
