"""The checks of `holecard doctor` that ask Discord."""

import time
from collections.abc import AsyncIterator, Iterator
from email.utils import parsedate_to_datetime
from types import SimpleNamespace

import aiohttp
import discord

from bot.chat import emojis
from bot.chat.hosting import application
from bot.chat.hosting.application import TokenRejected, Unreachable, logged_in
from bot.chat.hosting.trial import try_samples
from bot.chat.permissions import invite_link
from bot.chat.tree import build_tree, outdated_commands
from bot.hosting.findings import Finding, fault, ok, skipped
from bot.invocation import command
from bot.settings import Settings

_AFTER_THE_TOKEN = ("clock", "install", "access", "chats", "servers", "commands", "emojis")
_CLOCK_SLACK_SECONDS = 5


class _ClockGap:
    """How far this computer's clock is ahead of Discord's, from the date on each answer."""

    def __init__(self) -> None:
        self.seconds: float | None = None
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._sent)
        self.trace.on_request_end.append(self._answered)

    async def _sent(self, _: object, request: SimpleNamespace, __: object) -> None:
        request.sent = time.time()

    async def _answered(self, _: object, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams) -> None:
        if date := end.response.headers.get("Date"):
            theirs = parsedate_to_datetime(date).timestamp()
            # It was stamped at some moment between the asking and the answer, so a slow answer is no gap.
            self.seconds = min(max(theirs, request.sent), time.time()) - theirs


async def check_discord(settings: Settings, channel_id: int | None) -> list[Finding]:
    set_up = f"Run `{command('setup')}`."
    findings: list[Finding] = []
    try:
        if settings.token is None:
            findings.append(fault("token", "DISCORD_TOKEN is not set.", set_up))
        else:
            async for finding in _ask(settings.token, channel_id, settings.group_chats):
                findings.append(finding)
    except TokenRejected as rejected:
        findings.append(fault("token", rejected.fact, set_up))
    except Unreachable as unreachable:
        findings.append(fault("network", unreachable.fact, "Check the network, and https://discordstatus.com."))
    done = {finding.check for finding in findings}
    left = [check for check in ("token", *_AFTER_THE_TOKEN, *(["channel"] if channel_id else [])) if check not in done]
    return findings + skipped("Discord could not be asked.", *left)


async def _ask(token: str, channel_id: int | None, group_chats: bool) -> AsyncIterator[Finding]:
    gap = _ClockGap()
    async with logged_in(token, gap.trace) as client:
        found = application.application_of(client)
        yield ok("token", f"It is for {found.name}, application {found.id}.")
        yield _clock(gap.seconds)
        for finding in _install_settings(found, group_chats):
            yield finding
        yield await _servers(client)
        yield await _commands(client, group_chats)
        uploaded = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        yield _emojis(uploaded)
        if channel_id:
            async for finding in try_samples(client, channel_id, emojis.faces_among(uploaded)):
                yield finding


def _clock(ahead: float | None) -> Finding:
    if ahead is None:
        return Finding("clock", "skipped", "Discord did not say what time it is.")
    if abs(ahead) <= _CLOCK_SLACK_SECONDS:
        return ok("clock", "It agrees with Discord's.")
    way = "ahead of" if ahead > 0 else "behind"
    detail = f"It is {abs(ahead):,.0f} s {way} Discord's, so players will see wrong countdowns."
    return fault("clock", detail, "Turn on the system's automatic time.")


def _install_settings(found: discord.AppInfo, group_chats: bool) -> Iterator[Finding]:
    faults = application.install_faults(found, group_chats=group_chats)
    for fact, remedy in faults:
        yield fault("install", fact, remedy)
    if not faults:
        yield ok("install", "The application's settings are right.")
    if found.bot_public:
        yield ok("access", f"The bot is public: anyone can add it to a server. {application.TO_MAKE_IT_PRIVATE}")
    else:
        yield ok("access", "The bot is private: only its owner can add it to a server.")
    setting, switch = ("on" if it else "off" for it in (group_chats, found.user_integration_config))
    yield ok("chats", f"HOLECARD_GROUP_CHATS is {setting}, and the application's User Install is {switch}.")


async def _servers(client: discord.Client) -> Finding:
    link = invite_link(client)
    if await client.http.get_guilds(1, with_counts=False):
        return ok("servers", f"The bot is in at least one. To add it to another: {link}")
    return fault("servers", "The bot is in no server.", f"Open {link}")


async def _commands(client: discord.Client, group_chats: bool) -> Finding:
    if outdated := await outdated_commands(build_tree(client, group_chats=group_chats)):
        detail = f"Discord's slash commands are not this release's: {', '.join(f'/{name}' for name in outdated)}."
        return fault("commands", detail, "Start or restart the bot, which sends them.")
    return ok("commands", "Discord has them all.")


def _emojis(uploaded: dict[str, discord.Emoji]) -> Finding:
    if missing := len(emojis.NAMES.keys() - uploaded.keys()):
        detail = f"{missing} of the {len(emojis.NAMES)} are missing, so cards are shown as text."
        return fault("emojis", detail, "Start or restart the bot, and give it a few minutes to upload them.")
    return ok("emojis", f"Discord has all {len(emojis.NAMES)}.")
