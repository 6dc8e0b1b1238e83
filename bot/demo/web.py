"""The page's server. A tab is told of changes over a WebSocket, and posts what its member does."""

import asyncio
import contextlib
import mimetypes
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bot import invocation, locales
from bot.demo.member import Member
from bot.demo.model import Answer, Json, Upload
from bot.demo.scene import Scene
from bot.demo.view import PICTURE_TYPES, View, component
from bot.demo.words import page_words
from bot.errors import SetupError
from domain.refusal import Refusal

LONGEST_LINE, MOST_UPLOADS = 2000, 10
_LARGEST_REQUEST = 15 * 2**20  # a file of 10 MB, in base64
_FRAME_SECONDS = 0.02
_PAGE = Path(__file__).parent / "page"
# By hand, because Windows takes these from its registry, where .js is often plain text.
_PAGE_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Press(msgspec.Struct, tag="press"):
    message: int
    custom_id: str
    kind: int
    values: list[str] = []


class Submit(msgspec.Struct, tag="submit"):
    form: int
    values: dict[str, list[str]]
    uploads: dict[str, list[Upload]] = {}


class Send(msgspec.Struct, tag="send"):
    line: str
    uploads: list[Upload] = []


class Suggest(msgspec.Struct, tag="suggest"):
    line: str


class Dismiss(msgspec.Struct, tag="dismiss"):
    message: int


class ChangeLanguage(msgspec.Struct, tag="language"):
    pass


Action = Press | Submit | Send | Suggest | Dismiss | ChangeLanguage
_read_action = msgspec.json.Decoder(Action, strict=False).decode  # not strict, because IDs come as strings


@contextlib.asynccontextmanager
async def serving(scene: Scene, port: int | None) -> AsyncIterator[str]:
    """Gives the page's address."""
    site = _Site(scene)
    application = web.Application(middlewares=[_only_from_the_page], client_max_size=_LARGEST_REQUEST)
    application.add_routes(
        [
            web.get("/changes", site.changes),
            web.post("/act", site.act),
            web.get("/emojis/{name:.+}", site.emoji),
            web.get("/files/{path:.+}", site.file),
            web.get("/{name:([a-z]+\\.[a-z]+)?}", _page_file),
        ]
    )
    application.on_shutdown.append(site.hang_up)
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, "127.0.0.1", port or 0).start()
        except OSError as error:
            raise SetupError(f"The demo's page cannot be served: {error.strerror}. Try another --port.") from None
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


@web.middleware
async def _only_from_the_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site can send a browser to a loopback address, or point a name of its own at one."""
    own_origin = f"http://{request.host}"
    if request.host.partition(":")[0] not in ("127.0.0.1", "localhost") or (
        request.headers.get("Origin", own_origin) != own_origin
    ):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response


async def _page_file(request: web.Request) -> web.StreamResponse:
    file = _PAGE / (request.match_info["name"] or "index.html")
    if file.suffix not in _PAGE_TYPES:
        raise web.HTTPNotFound
    headers = {"Content-Type": f"{_PAGE_TYPES[file.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
    return web.FileResponse(file, headers=headers)


class _Site:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._server = scene, scene.server
        self._sockets: set[web.WebSocketResponse] = set()

    def _visitor(self, request: web.Request) -> Member:
        """Who a tab is stands in its address, so a reload changes nothing. What is not understood gets the default."""
        visitors, query = self._scene.visitors, request.query
        member = visitors.get(query.get("as", "")) or next(iter(visitors.values()))
        channels = {str(channel.id): channel.id for channel in self._server.channels(member)}
        code = locales.choose(query.get("language")).code
        channel = channels.get(query.get("channel", ""), self._scene.channels[0])
        return Member(self._server, member, channel, "en-US" if code == locales.ENGLISH else code)

    async def changes(self, request: web.Request) -> web.WebSocketResponse:
        socket, visitor = web.WebSocketResponse(compress=False, timeout=1), self._visitor(request)
        await socket.prepare(request)
        self._sockets.add(socket)
        sending = asyncio.create_task(self._keep_up_to_date(socket, visitor))
        try:
            await self._scene.welcome(visitor)
            await socket.receive()  # the page sends nothing, so this ends when the tab goes
        finally:
            sending.cancel()
            self._sockets.remove(socket)
        return socket

    async def _keep_up_to_date(self, socket: web.WebSocketResponse, visitor: Member) -> None:
        view, t = View(visitor), locales.choose(visitor.locale)
        tab = {
            "as": self._server.directory()[visitor.id].name,
            "channel": str(visitor.channel),
            "language": t.code,
            "members": list(self._scene.visitors),
            "languages": {code: locales.choose(code).name for code in locales.CODES},
            "words": page_words(t),
            "setup": invocation.command("setup"),
        }
        with self._server.changes() as changed, contextlib.suppress(ConnectionError):
            await socket.send_json({"tab": tab})
            while True:
                changed.clear()
                if update := view.update():
                    await socket.send_json({"update": update})
                    await asyncio.sleep(_FRAME_SECONDS)  # so that a burst of edits is drawn once
                await changed.wait()

    async def hang_up(self, _: web.Application) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def act(self, request: web.Request) -> web.Response:
        visitor = self._visitor(request)
        try:
            action = _read_action(await request.read())
        except msgspec.DecodeError as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        self._scene.note_visitor()
        try:
            outcome = await self._perform(visitor, action)
        except Refusal as refusal:
            outcome = {"problem": locales.choose(visitor.locale)(refusal.sentence, **refusal.details)}
        return web.Response(body=msgspec.json.encode(outcome), content_type="application/json")

    async def _perform(self, visitor: Member, action: Action) -> Json:
        match action:
            case Press():
                return self._outcome(await visitor.press(action.message, action.custom_id, action.kind, action.values))
            case Submit():
                return self._outcome(await visitor.submit(action.form, action.values, action.uploads))
            case Send(line) | Suggest(line) if len(line) > LONGEST_LINE:
                raise Refusal("A message can have {most} characters at most.", most=LONGEST_LINE)
            case Send(_, uploads) if len(uploads) > MOST_UPLOADS:
                raise Refusal("A message can have {most} files at most.", most=MOST_UPLOADS)
            case Send(line, uploads) if line.lstrip().startswith("/"):
                return self._outcome(await visitor.run(line.strip(), uploads))
            case Send(line, uploads) if line.strip() or uploads:
                self._server.say(visitor.id, visitor.channel, line.strip(), uploads)
            case Suggest(line):
                return {"suggestions": await visitor.suggest(line)}
            case Dismiss(message):
                self._server.dismiss(visitor.id, visitor.channel, message)
            case ChangeLanguage():
                await self._scene.change_language(visitor, locales.choose(visitor.locale).code)
        return {}

    def _outcome(self, answer: Answer) -> Json:
        if answer.form is None:
            return {}
        return {"form": component(answer.form, self._server.directory()) | {"id": str(answer.interaction)}}

    async def emoji(self, request: web.Request) -> web.Response:
        if (picture := self._server.emojis.get(request.match_info["name"])) is None:
            raise web.HTTPNotFound
        return web.Response(body=picture, content_type="image/png", headers={"Cache-Control": "max-age=600"})

    async def file(self, request: web.Request) -> web.Response:
        path = request.match_info["path"]
        if (content := self._server.file(path)) is None:
            raise web.HTTPNotFound
        kind, _ = mimetypes.guess_type(path)
        # Anything but a picture is a download, so an uploaded page can never run as part of ours.
        return web.Response(body=content, content_type=kind if kind in PICTURE_TYPES else "application/octet-stream")
