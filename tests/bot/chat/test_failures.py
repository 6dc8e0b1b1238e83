"""The limits on waiting for Discord."""

import asyncio

import aiohttp
import pytest
from aiohttp import test_utils, web

from bot.chat import failures


@pytest.mark.parametrize(("calls_left", "is_given_longer"), [("1", False), ("0", True)])
async def test_the_sleep_after_a_good_edit_does_not_count_as_a_timeout(calls_left, is_given_longer):
    async def answer(_):
        return web.Response(headers={"X-RateLimit-Remaining": calls_left})

    async def edit():
        await session.patch(server.make_url("/"))
        return failures._patience.get().when() - asyncio.get_running_loop().time()

    app = web.Application()
    app.router.add_patch("/", answer)
    async with (
        test_utils.TestServer(app) as server,
        aiohttp.ClientSession(trace_configs=[failures.watching_answers()]) as session,
    ):
        assert (await failures.with_token_timeout(edit, "a table") > 5) == is_given_longer
