"""The host's application at Discord: logging in to it, and its install settings."""

import contextlib
from collections.abc import AsyncIterator

import aiohttp
import discord

from bot.chat.failures import FAILURES
from bot.chat.permissions import INVITE
from bot.errors import SetupError
from bot.hosting import tokens

_SCOPES = ["applications.commands", "bot"]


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


def install_link_fault(application: discord.AppInfo) -> str | None:
    """What is wrong with the portal's own install link, which is behind the Add App button. `mend` corrects it."""
    to_servers = application.guild_integration_config
    if to_servers is None:
        return "The application cannot be installed in a server." if application.user_integration_config else None
    link = to_servers.oauth2_install_params
    if link is None:  # there is no such link, as for a private bot
        return None
    if "bot" not in link.scopes:
        return "The Add App button installs the commands without the bot, so no table could open."
    if not (link.permissions.administrator or link.permissions >= INVITE):
        return "The Add App button does not ask for all the permissions that the bot needs."
    return None


async def mend_install_link(application: discord.AppInfo) -> str | None:
    """Gives Discord's reason if it refuses. Permissions that the link already asks for stay."""
    link = application.guild_integration_config and application.guild_integration_config.oauth2_install_params
    try:
        await application.edit(
            guild_install_scopes=_SCOPES, guild_install_permissions=INVITE | link.permissions if link else INVITE
        )
    except discord.HTTPException as error:
        return error.text or f"status {error.status}"
    return None


def portal_faults(application: discord.AppInfo) -> list[tuple[str, str]]:
    """Each setting that only the host can put right, with how."""
    faults = []
    if application.bot_require_code_grant:
        remedy = "Turn off Requires OAuth2 Code Grant on the Developer Portal's Bot page."
        faults.append(("The invite link will not add the bot, which is set to need a code grant.", remedy))
    if application.interactions_endpoint_url:
        remedy = "Empty Interactions Endpoint URL on the Developer Portal's General Information page."
        faults.append(("Discord sends every command and press to a web address, and none to the bot.", remedy))
    return faults
