"""Who the page's server answers."""

import contextlib

import aiohttp
import pytest
from yarl import URL

from bot.demo.model import Upload
from bot.demo.server import file_path
from bot.demo.web import serving
from bot.errors import SetupError
from tests.bot.demo.sampler import sampling

CHAT = {"type": "send", "line": "hello"}


@contextlib.asynccontextmanager
async def visiting():
    async with (
        sampling() as (_, scene, visitor),
        serving(scene, None) as address,
        aiohttp.ClientSession(address) as client,
    ):
        yield client, visitor, URL(address)


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "https://example.com"}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}, {"Host": "example.com"}],
)
async def test_other_sites_are_refused(headers):
    async with visiting() as (client, visitor, address):
        assert (await client.post("/act", json=CHAT, headers=headers)).status == 403
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await client.ws_connect("/changes", headers=headers)
        assert visitor.messages() == []
        assert (await client.post("/act", json=CHAT, headers={"Origin": str(address.origin())})).status == 200
        assert [message.content for message in visitor.messages()] == ["hello"]


async def test_an_uploaded_page_is_only_ever_a_download():
    async with visiting() as (client, visitor, _):
        visitor.server.say(visitor.id, visitor.channel, "", [Upload("a.html", b"<p>"), Upload("a.svg", b"<svg/>")])
        for file in visitor.messages()[0].attachments:
            response = await client.get(f"/files/{file_path(file['url'])}")
            assert (response.status, response.content_type) == (200, "application/octet-stream")


async def test_a_mistake_is_answered_in_the_tabs_language():
    async with visiting() as (client, visitor, _):
        response = await client.post("/act?language=ko", json={"type": "send", "line": "x" * 2001})
        assert await response.json() == {"problem": "메시지는 2,000자까지 쓸 수 있어요."}
        assert (await client.post("/act", json={"type": "press"})).status == 400
        assert visitor.messages() == []


async def test_a_port_that_is_taken_is_named():
    async with sampling() as (_, scene, _), serving(scene, None) as address:
        with pytest.raises(SetupError, match="Try another --port"):
            await serving(scene, URL(address).port).__aenter__()
