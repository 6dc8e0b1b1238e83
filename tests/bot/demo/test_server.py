"""The simulated server: what each member sees, what it forgets, and what it saves."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.demo import server
from bot.demo.scene import Scene
from domain.refusal import Refusal
from tests.bot.demo.sampler import png, sampling


def picture_in(visitor):
    return server.file_path(visitor.messages()[0].attachments[0]["url"])


async def test_a_private_reply_is_its_members_alone_and_buries_nothing():
    async with sampling() as (_, scene, visitor):
        answer = await visitor.run("/order Player 2 3")
        assert [(it.content, it.command) for it in visitor.messages()] == [("Heard", "order")]
        assert replace(visitor, id=scene.robots[0]).messages() == []
        assert scene.server.channels(visitor.id)[0].last_message is None
        scene.server.dismiss(visitor.id, visitor.channel, answer.message)
        assert visitor.messages() == []


async def test_what_is_old_is_forgotten(monkeypatch):
    async with sampling() as (bot, scene, visitor):
        form = await visitor.run("/show form ticks")
        for _ in range(server.KEPT_ARCHIVED_THREADS + 2):
            await visitor.run("/show thread archived:True")
        oldest, newest = bot.heard.get_nowait(), scene.server.channels(visitor.id)[-1].id
        old_picture, new_picture = (picture_in(replace(visitor, channel=it)) for it in (oldest, newest))
        for number in range(server.KEPT_MESSAGES):
            scene.server.say(visitor.id, visitor.channel, str(number), ())

        monkeypatch.setattr(server._RealClock, "now", lambda _: datetime.now(UTC) + timedelta(minutes=16))
        scene.server.tidy()

        messages = visitor.messages()
        assert [it.content for it in messages if not it.private] == list(map(str, range(server.KEPT_MESSAGES)))
        assert sum(it.private for it in messages) == server.KEPT_PRIVATE_MESSAGES
        assert (
            len(scene.server.channels(visitor.id))
            == len([*scene.channels, "the group chat"]) + server.KEPT_ARCHIVED_THREADS
        )
        assert scene.server.file(old_picture) is None
        assert scene.server.file(new_picture).startswith(b"\x89PNG")
        with pytest.raises(Refusal, match="expired"):
            await visitor.submit(form.interaction, {})
        with pytest.raises(Refusal, match="gone"):
            await replace(visitor, channel=oldest).run("/show everything")


async def test_threads_messages_and_pictures_come_back_from_a_save():
    async with sampling() as (bot, scene, visitor):
        await visitor.run("/show thread")
        inside = replace(visitor, channel=bot.heard.get_nowait())
    later = Scene(robots=0)
    later.server.restore(scene.server.save())
    assert later.server.emojis == {"dot": png("red")}
    async with sampling(later) as (bot, _, _):
        assert bot.get_channel(inside.channel).name == "Side room"
        assert later.server.messages(visitor.id, inside.channel) == inside.messages()
        assert later.server.file(picture_in(inside)) == scene.server.file(picture_in(inside))
