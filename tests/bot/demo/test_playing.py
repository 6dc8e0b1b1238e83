"""The real bot on the demo's server: the robots, and what --keep keeps."""

import asyncio
import re
from dataclasses import replace

import pytest

from bot.demo import robots
from bot.demo.launcher import running
from bot.demo.member import Member, walk
from bot.errors import SetupError
from domain.refusal import Refusal
from tests.shoes import StackedShoes


@pytest.fixture(autouse=True)
def quick_robots(monkeypatch):
    monkeypatch.setattr(robots, "THINKING_SECONDS", (0.02, 0.05))
    monkeypatch.setattr("bot.chat.throttle.DOUBLE_TAP_MILLISECONDS", 0)


def visitor_of(scene, name="Player 1"):
    return Member(scene.server, scene.visitors[name], scene.channels[0])


def text_of(*messages):
    parts = [part for message in messages for part in ({"content": message.content}, *walk(message.components))]
    return "\n".join(part.get("content", "") for part in parts)


def robots_in(member):
    return set(re.findall(r"Robot \d+", text_of(*member.messages())))


async def until(condition):
    async with asyncio.timeout(60):
        while not (found := condition()):  # noqa: ASYNC110 - no one event says that it has come true
            await asyncio.sleep(0.02)
    return found


async def press(visitor, pattern):
    return await visitor.press(*(await until(lambda: robots.buttons(visitor, pattern)))[0])


async def balance(member):
    await member.run("/balance")
    said = await until(lambda: re.search(r"([\d,]+)\*\* chips free", text_of(member.messages()[-1])))
    return int(said[1].replace(",", ""))


def overhear(scene):
    """The IDs that the robots press, from now on."""
    pressed, interact = [], scene.server.interact

    def noting(member, channel, locale, kind, data, message=None):
        if member in scene.robots:
            pressed.append(data.get("custom_id", ""))
        return interact(member, channel, locale, kind, data, message)

    scene.server.interact = noting
    return pressed


async def test_the_robots_wait_for_the_visitor_and_then_play_by_the_chart_in_any_language(tmp_path):
    # The visitor holds 20, the robots 11 and 12, and the dealer shows an ace. Both robots draw a 9.
    async with running(tmp_path, 2, StackedShoes("TS 6S TC AD TH 5H 2C 6D 9C 9S 9H")) as scene:
        visitor, pressed = visitor_of(scene), overhear(scene)
        await scene.welcome(visitor)
        await scene.change_language(visitor, "ko")
        await asyncio.sleep(0.3)
        assert pressed == []

        await visitor.run("/blackjack bet 500")
        await press(visitor, "hc:move:.*:decline:0")
        await press(visitor, "hc:move:.*:stand:0")
        await until(lambda: len([it for it in pressed if it.startswith("hc:move")]) == 5)
        moves = [it.split(":")[-2] for it in pressed if it.startswith("hc:move")]
        assert moves == ["decline", "decline", "hit", "stand", "hit"]
        assert "딜러" in text_of(*visitor.messages())


async def test_a_kept_hand_is_played_on_after_a_restart(tmp_path):
    shoes = StackedShoes("TS 9D TH 9C")
    async with running(tmp_path, 0, shoes) as scene:
        visitor = visitor_of(scene)
        before = await balance(visitor)
        await visitor.run("/blackjack bet 500")
        await press(visitor, "hc:deal:.*")
        (stand,) = await until(lambda: robots.buttons(visitor, "hc:move:.*:stand:0"))
        with pytest.raises(SetupError, match="already running"):
            await running(tmp_path, 0).__aenter__()

    async with running(tmp_path, 0, shoes) as scene:
        visitor = visitor_of(scene)
        await visitor.press(*stand)
        assert await balance(visitor) == before + 500


async def test_a_table_comes_back_even_if_its_messages_were_not_saved(tmp_path):
    async with running(tmp_path, 0) as scene:
        await visitor_of(scene).run("/blackjack bet 500")
    (tmp_path / "messages.msgpack").write_bytes(b"cut sho")
    async with running(tmp_path, 0) as scene:
        await until(lambda: robots.buttons(visitor_of(scene), "hc:bet:.*"))


async def test_robots_who_find_the_table_full_play_at_another(tmp_path):
    async with running(tmp_path, 9) as scene:
        visitor = visitor_of(scene)
        scene.note_visitor()
        await visitor.run("/blackjack bet 500")
        (thread,) = await until(lambda: [it.id for it in scene.server.channels(visitor.id) if it.parent])
        there = replace(visitor, channel=thread)
        await until(lambda: len(robots_in(there)) == 2)
        assert len(robots_in(visitor)) == 7
        assert not robots_in(visitor) & robots_in(there)


@pytest.mark.slow
async def test_robots_join_a_tournament_and_follow_it_through_threads_to_the_podium(tmp_path):
    async with running(tmp_path, 9) as scene:
        moderator, pressed = visitor_of(scene, "Moderator"), overhear(scene)
        await moderator.run("/casino settings reveal:False")
        await moderator.run("/blackjack night rounds:1")
        await until(lambda: len(robots_in(moderator)) == 9)
        await press(moderator, "hc:start:.*")
        await until(lambda: any(message.attachments for message in moderator.messages()))
        assert len([it for it in scene.server.channels(moderator.id) if it.parent]) == 3
        assert len([it for it in pressed if it.startswith("hc:form")]) == 9 + 4


async def test_a_press_counts_even_if_the_table_moved_while_the_finger_was_down(tmp_path):
    async with running(tmp_path, 0) as scene:
        visitor = visitor_of(scene)
        await scene.welcome(visitor)
        before, ((old_message, same_bet),) = await balance(visitor), robots.buttons(visitor, "hc:repeat:.*")
        await visitor.run("/blackjack show")
        await until(lambda: all(message.id != old_message for message in visitor.messages()))
        await visitor.press(old_message, same_bet)
        await until(lambda: robots.buttons(visitor, "hc:deal:.*"))
        assert await balance(visitor) == before - 100


async def test_the_hello_is_in_the_language_of_the_first_visitor_and_follows_the_language_menu(tmp_path):
    async with running(tmp_path, 0) as scene:
        visitor = visitor_of(scene)
        (hello,) = await until(visitor.messages)
        await scene.welcome(replace(visitor, locale="ko"))
        korean = visitor.messages()[0].content
        assert "블랙잭" in korean
        assert re.findall("</.+?>", korean) == re.findall("</.+?>", hello.content) != []
        await scene.change_language(visitor, "en")
        assert visitor.messages()[0].content == hello.content


async def play_until(visitor, words):
    """Bet the least, and stand as soon as the rules allow, from the table and the panel."""
    async with asyncio.timeout(100):
        while words not in text_of(*visitor.messages()):
            await asyncio.sleep(0.25)
            for pattern in "hc:menu:.*:0", "hc:move:.*:stand:0", "hc:move:.*:hit:0", "hc:amount:.*":
                for found in robots.buttons(visitor, pattern)[:1]:
                    await visitor.press(*found)


@pytest.mark.slow
async def test_robots_accept_a_duel_and_play_the_bank(tmp_path):
    async with running(tmp_path, 2) as scene:
        visitor = visitor_of(scene, "Moderator")
        await visitor.run("/casino settings reveal:False")
        await visitor.run("/blackjack duel @Robot 2")
        await play_until(visitor, "All their duels")
        visitor = replace(visitor, channel=scene.channels[1])
        await visitor.run("/blackjack night game:bank rounds:2")
        await until(lambda: len(robots_in(visitor)) == 2)
        for pattern in "hc:join:.*", "hc:start:.*":
            await press(visitor, pattern)
        await play_until(visitor, "Final standings")


async def test_the_group_chat_is_a_casino_of_its_own_in_which_only_one_has_the_commands(tmp_path):
    async with running(tmp_path, 0) as scene:
        chat = next(it.id for it in scene.server.channels(scene.visitors["Player 1"]) if it.name == "group-chat")
        installer, friend = (replace(visitor_of(scene, name), channel=chat) for name in ("Player 1", "Player 2"))
        await visitor_of(scene).run("/daily")
        with pytest.raises(Refusal):
            await friend.run("/blackjack bet 500")
        await installer.run("/blackjack bet 500")
        await press(friend, "hc:repeat:.*")
        await until(lambda: "**Player 2** · bet 100" in text_of(*friend.messages()))
        assert (await balance(installer), await balance(visitor_of(scene))) == (99_500, 110_000)
