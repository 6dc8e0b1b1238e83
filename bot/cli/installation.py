"""`holecard setup`, which goes from nothing to a running bot, and `holecard doctor`, which checks the result."""

import asyncio
import getpass
import json
import os
import sys
from pathlib import Path

from bot import env_file
from bot.chat.hosting import application as discord_app
from bot.chat.hosting.application import TokenRejected, logged_in
from bot.chat.hosting.checkup import check_discord
from bot.chat.permissions import invite_link
from bot.errors import SetupError
from bot.hosting import checkup
from bot.hosting.findings import Finding, skipped
from bot.hosting.tokens import mistaken_for_token
from bot.invocation import command
from bot.settings import clean_token, load_settings

_MARKS = {"ok": "ok", "fault": "FAULT", "skipped": "-"}
_STEPS = """\
Holecard needs a Discord application of your own. It is free, and takes two minutes:

  1. Open https://discord.com/developers/applications and press New Application. Its name will be the bot's.
  2. On its Bot page press Reset Token, then Copy. Leave the privileged intents off.
"""


def set_up(offer_to_start: bool) -> bool:
    """Whether to start the bot now."""
    file = Path(".env").absolute()
    settings = load_settings()
    token, name = _usable_token(settings.token)
    env_file.save(file, "DISCORD_TOKEN", token)
    print(f"The token is for {name}, and is saved in {file}. Keep that file to yourself.\n")
    if clean_token(os.environ.get("DISCORD_TOKEN", "")) not in (None, token):
        print("The environment holds another DISCORD_TOKEN, which wins over the file. Remove it there.\n")
        del os.environ["DISCORD_TOKEN"]
    group_chats = _asks("Let members also play in DMs and group chats?", default=settings.group_chats)
    if group_chats != settings.group_chats:
        env_file.save(file, "HOLECARD_GROUP_CHATS", "on" if group_chats else "off")
        if os.environ.pop("HOLECARD_GROUP_CHATS", None):
            print("The environment holds another HOLECARD_GROUP_CHATS, which wins over the file. Remove it there.\n")
    _settle_install_settings(token, group_chats)
    print("Once the bot is running, type /blackjack bet 500 in any channel there.")
    print(f"`{command('run')}` starts it, and `{command('doctor')}` checks that all is well.\n")
    return offer_to_start and _asks("Start it now? It runs until you press Ctrl-C.", default=True, unanswered=False)


def _usable_token(saved: str | None) -> tuple[str, str]:
    """With the name of its bot."""
    if (
        saved
        and (name := _bot_name(saved, "The saved token"))
        and _asks(f"A token for {name} is set. Keep it?", default=True)
    ):
        return saved, name
    print(_STEPS)
    while True:
        token = clean_token(_ask_secretly("Paste the token and press Enter (it will not be shown): "))
        if token and (name := _bot_name(token, "That")):
            return token, name


def _bot_name(token: str, subject: str) -> str | None:
    async def ask_discord() -> str:
        async with logged_in(token) as client:
            return discord_app.application_of(client).name

    if mistake := mistaken_for_token(token):
        print(f"{subject} is {mistake}. The token is on the Bot page, behind Reset Token.")
        return None
    try:
        return asyncio.run(ask_discord())
    except TokenRejected:
        print(f"{subject} was rejected by Discord. Each press of Reset Token cancels the token before it.")
        return None


def _settle_install_settings(token: str, group_chats: bool) -> None:
    async def look() -> discord_app.Application:
        async with logged_in(token) as client:
            return discord_app.application_of(client)

    async def settle() -> None:
        async with logged_in(token) as client:
            if refusal := await discord_app.set_installs(client, for_strangers=for_strangers, group_chats=group_chats):
                print(f"Discord refused to change the install settings ({refusal}).")
                print(f"`{command('doctor')}` says what to change by hand.\n")
            print(f"Open this link to add the bot to your server:\n\n  {invite_link(client)}\n")
            if group_chats:
                print(f"This one adds it to your account, for your chats:\n\n  {discord_app.account_link(client)}\n")

    found = asyncio.run(look())
    question = "May strangers add this bot to their own servers? It would then run their games on your machine."
    for_strangers = found.bot_public and _asks(question, default=False)
    if found.bot_public and not for_strangers:
        print(f"Discord has it as a public bot, which anyone can add. {discord_app.TO_MAKE_IT_PRIVATE}\n")
    for fact, remedy in discord_app.portal_faults(found):
        print(f"{fact} {remedy}\n")
    asyncio.run(settle())


def _ask_secretly(question: str) -> str:
    try:
        return getpass.getpass(question) if sys.stdin.isatty() else input(question)
    except EOFError:
        raise SetupError("\nNo token was given, so nothing was changed.") from None


def _asks(question: str, *, default: bool, unanswered: bool | None = None) -> bool:
    """Enter gives the default. So does having nobody there to answer, unless `unanswered` is given."""
    while True:
        try:
            answer = input(f"{question} {'[Y/n]' if default else '[y/N]'} ").strip().lower()
        except EOFError:
            print()
            return default if unanswered is None else unanswered
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else default


def examine(channel_id: int | None, as_json: bool) -> int:
    findings = asyncio.run(_findings(channel_id))
    faults = sum(finding.status == "fault" for finding in findings)
    if as_json:
        print(json.dumps({"faults": faults, "checks": [finding._asdict() for finding in findings]}, indent=2))
    else:
        for check, status, detail, remedy in findings:
            print(f"{_MARKS[status]:6}{check:10}{detail}")
            if remedy:
                print(f"{'':16}To do: {remedy}")
        print(f"\nFaults: {faults}." if faults else "\nNo fault was found.")
    return 1 if faults else 0


async def _findings(channel_id: int | None) -> list[Finding]:
    about_settings, settings = checkup.read_settings()
    findings = [checkup.versions(), about_settings]
    if settings is None:
        return [*findings, *skipped("The settings must be mended first.", "database", "token")]
    return [*findings, *await checkup.storage(settings), *await check_discord(settings, channel_id)]
