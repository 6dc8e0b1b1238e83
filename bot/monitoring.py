"""The optional /metrics and /health routes."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

from aiohttp import web
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.errors import SetupError


@contextlib.asynccontextmanager
async def serving(host: str, port: int, trouble: Callable[[], Awaitable[str | None]]) -> AsyncIterator[None]:
    """`trouble` says what is wrong, or None when all is well."""

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_LATEST})

    async def health(_: web.Request) -> web.Response:
        wrong = await trouble()
        return web.Response(status=503 if wrong else 200, text=f"{wrong or 'ok'}\n")

    app = web.Application()
    app.add_routes([web.get("/metrics", metrics), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            why = error.strerror if isinstance(error, OSError) else "not a host name"
            where = "HOLECARD_METRICS_HOST and HOLECARD_METRICS_PORT"
            raise SetupError(f"Metrics cannot be served at {host}:{port} ({why}); check {where}.") from None
        yield
    finally:
        await runner.cleanup()
