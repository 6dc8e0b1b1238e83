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
    token, name = _usable_token(load_settings().token)
    env_file.save(file, "DISCORD_TOKEN", token)
    print(f"The token is for {name}, and is saved in {file}. Keep that file to yourself.\n")
    if clean_token(os.environ.get("DISCORD_TOKEN", "")) not in (None, token):
        print("The environment holds another DISCORD_TOKEN, which wins over the file. Remove it there.\n")
        del os.environ["DISCORD_TOKEN"]
    link = _settle_install_settings(token)
    print(f"Open this link to add the bot to your server:\n\n  {link}\n")
    print("Once the bot is running, type /blackjack bet 500 in any channel there.")
    print(f"`{command('run')}` starts it, and `{command('doctor')}` checks that all is well.\n")
    return offer_to_start and _agrees("Start it now? It runs until you press Ctrl-C.")


def _usable_token(saved: str | None) -> tuple[str, str]:
    """With the name of its bot."""
    if saved and (name := _bot_name(saved, "The saved token")) and _agrees(f"A token for {name} is set. Keep it?"):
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


def _settle_install_settings(token: str) -> str:
    """Gives the invite link."""

    async def look() -> tuple[str, str | None, list[tuple[str, str]]]:
        async with logged_in(token) as client:
            found = discord_app.application_of(client)
            return invite_link(client), discord_app.install_link_fault(found), discord_app.portal_faults(found)

    async def mend() -> str | None:
        async with logged_in(token) as client:
            return await discord_app.mend_install_link(discord_app.application_of(client))

    link, wrong, for_the_host = asyncio.run(look())
    if wrong and _agrees(f"{wrong}\nCorrect the application's install settings?"):
        refusal = asyncio.run(mend())
        print(f"Discord refused ({refusal}). The link below does not depend on them.\n" if refusal else "Corrected.\n")
    for fact, remedy in for_the_host:
        print(f"{fact} {remedy}\n")
    return link


def _ask_secretly(question: str) -> str:
    try:
        return getpass.getpass(question) if sys.stdin.isatty() else input(question)
    except EOFError:
        raise SetupError("\nNo token was given, so nothing was changed.") from None


def _agrees(question: str) -> bool:
    """Enter is yes. With nobody there to answer, it is no."""
    while True:
        try:
            answer = input(f"{question} [Y/n] ").strip().lower()
        except EOFError:
            print()
            return False
        if answer in ("", "y", "yes", "n", "no"):
            return not answer.startswith("n")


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
    return [*findings, *await checkup.storage(settings), *await check_discord(settings.token, channel_id)]
