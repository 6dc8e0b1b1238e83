"""The host's application at Discord: logging in to it, and its install settings."""

import contextlib
from collections.abc import AsyncIterator
from typing import Any

import aiohttp
import discord

from bot.chat.failures import FAILURES
from bot.chat.permissions import INVITE
from bot.errors import SetupError
from bot.hosting import tokens
from bot.invocation import command

TO_MAKE_IT_PRIVATE = (
    "To keep it to yourself, set Install Link to None on the Developer Portal's Installation page, "
    "and then turn off Public Bot on its Bot page."
)
_SCOPES = ["applications.commands", "bot"]
_GUILD_INSTALL, _USER_INSTALL = "0", "1"

Application = discord.AppInfo


class TokenRejected(SetupError):
    def __init__(self, fact: str = "Discord rejected DISCORD_TOKEN.") -> None:
        self.fact = fact
        super().__init__(f"{fact} {tokens.WHERE}")


class Unreachable(SetupError):
    def __init__(self, error: Exception) -> None:
        why = f"status {error.status}" if isinstance(error, discord.HTTPException) else type(error).__name__
        self.fact = f"Discord cannot be reached ({why})."
        super().__init__(f"{self.fact} Check the network.")


@contextlib.asynccontextmanager
async def logged_in(token: str, trace: aiohttp.TraceConfig | None = None) -> AsyncIterator[discord.Client]:
    """A client that never opens the gateway, so it spends no identify and cannot disturb a running bot."""
    if mistake := tokens.mistaken_for_token(token):
        raise TokenRejected(f"DISCORD_TOKEN is {mistake}, not the bot's token.")
    nobody, trace = discord.AllowedMentions.none(), trace or aiohttp.TraceConfig()
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=nobody, http_trace=trace
    ) as client:
        try:
            await client.login(token)
            yield client
        except discord.LoginFailure:
            raise TokenRejected from None
        except (*FAILURES, discord.GatewayNotFound) as error:
            raise Unreachable(error) from None


def application_of(client: discord.Client) -> discord.AppInfo:
    if client.application is None:
        raise RuntimeError("the client has not logged in")
    return client.application


def add_app_button_fault(application: discord.AppInfo) -> str | None:
    """What is wrong with the portal's own install link, which a public bot's profile offers to everyone."""
    to_servers = application.guild_integration_config
    if to_servers is None or (link := to_servers.oauth2_install_params) is None:
        return None
    if "bot" not in link.scopes:
        return "The Add App button installs the commands without the bot, so no table could open."
    if not (link.permissions.administrator or link.permissions >= INVITE):
        return "The Add App button does not ask for all the permissions that the bot needs."
    return None


def install_faults(application: discord.AppInfo, *, group_chats: bool) -> list[tuple[str, str]]:
    """Each setting that is wrong, with how to put it right."""
    faults, set_up = [], f"`{command('setup')}` does it too."
    if application.guild_integration_config is None and application.user_integration_config:
        remedy = f"Tick Guild Install on the Developer Portal's Installation page. {set_up}"
        faults.append(("The application cannot be added to a server, so the invite link will fail.", remedy))
    if group_chats and application.user_integration_config is None:
        remedy = f"Tick User Install on the Developer Portal's Installation page. {set_up}"
        faults.append(("HOLECARD_GROUP_CHATS is on, but nobody can add the application to their account.", remedy))
    if wrong := add_app_button_fault(application):
        faults.append((wrong, f"If strangers may add the bot, `{command('setup')}` corrects it. {TO_MAKE_IT_PRIVATE}"))
    return faults + portal_faults(application)


def portal_faults(application: discord.AppInfo) -> list[tuple[str, str]]:
    """Those that only the host can put right."""
    faults = []
    if application.bot_require_code_grant:
        remedy = "Turn off Requires OAuth2 Code Grant on the Developer Portal's Bot page."
        faults.append(("The invite link will not add the bot, which is set to need a code grant.", remedy))
    if application.interactions_endpoint_url:
        remedy = "Empty Interactions Endpoint URL on the Developer Portal's General Information page."
        faults.append(("Discord sends every command and press to a web address, and none to the bot.", remedy))
    return faults


async def set_installs(client: discord.Client, *, for_strangers: bool, group_chats: bool) -> str | None:
    """Gives Discord's reason if it refuses. The Add App button is left as it is, unless it is to be `for_strangers`."""
    application = application_of(client)
    to_servers, to_accounts = application.guild_integration_config, application.user_integration_config
    link = _link_of(to_servers)
    if for_strangers:
        asked_for = int(link.get("oauth2_install_params", {}).get("permissions", 0))
        link = {"oauth2_install_params": {"scopes": _SCOPES, "permissions": str(INVITE.value | asked_for)}}
    wanted = {_GUILD_INSTALL: link} | ({_USER_INSTALL: _link_of(to_accounts)} if group_chats else {})
    if to_servers and link == _link_of(to_servers) and bool(to_accounts) == group_chats:
        return None
    try:  # `AppInfo.edit` cannot allow a kind of install without giving it a link
        await client.http.edit_application_info(reason=None, payload={"integration_types_config": wanted})
    except discord.HTTPException as error:
        return error.text or f"status {error.status}"
    return None


def _link_of(config: discord.IntegrationTypeConfig | None) -> dict[str, Any]:
    if config and (link := config.oauth2_install_params):
        return {"oauth2_install_params": {"scopes": link.scopes, "permissions": str(link.permissions.value)}}
    return {}


def account_link(client: discord.Client) -> str:
    """It adds the application to a member's own account, for DMs and group chats."""
    query = f"client_id={client.application_id}&integration_type={_USER_INSTALL}&scope=applications.commands"
    return f"https://discord.com/oauth2/authorize?{query}"
