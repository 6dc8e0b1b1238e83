import asyncio
import io
import sys

import discord
import pytest

from bot.settings import NAMES
from tests.bot import cli
from tests.rig.application import Application


@pytest.fixture
def at_the_rig(host, monkeypatch):
    """This process's discord.py calls the rig, and the working folder is the host's."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://{host.rig.gateway.host}/api/v10")
    monkeypatch.chdir(host.folder)
    host.rig.rest.application = Application(host.rig.gateway)  # as the Developer Portal makes one
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def holecard(at_the_rig, monkeypatch):
    """Runs a command in this process, which is quicker than one of its own."""

    async def run(*arguments, typed=()):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        return await asyncio.to_thread(cli.holecard, *arguments)

    return run
