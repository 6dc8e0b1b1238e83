"""The routes of a panel host, each with no terminal."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.process.host import ROOT, TOKEN, until

EGG = json.loads((ROOT / "egg-holecard.json").read_text())


@pytest.fixture
def source(tmp_path_factory):
    """A repository of the files as they are now."""
    folder = tmp_path_factory.mktemp("source")
    for name in "bot", "domain", "migrations":
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in "run.py", "pyproject.toml", "constraints.txt", "requirements.txt", "README.md":
        shutil.copy(ROOT / name, folder)
    git = "git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm all"
    subprocess.run(git, shell=True, cwd=folder, check=True)
    return folder


async def play_a_round(host, ann, start):
    python = Path(sys.base_prefix, "bin")  # outside the tests' own environment
    how_pip_is_set_up = {name: value for name, value in os.environ.items() if name.startswith("PIP_")}
    environment = {it["env_variable"]: it["default_value"] for it in EGG["variables"]} | how_pip_is_set_up
    environment |= {"DISCORD_TOKEN": TOKEN, "P_SERVER_UUID": "test", "PATH": f"{python}:{os.environ['PATH']}"}
    # pip is not to be redirected to the rig, which would refuse it the network.
    install = start.replace("run.py run", "run.py").replace("run.py", "run.py --version")
    local = {"PYTHONUSERBASE": str(host.folder / ".local")}
    subprocess.run(install, shell=True, cwd=host.folder, env=os.environ | environment | local, check=True)  # noqa: ASYNC221
    bot = await host.rig.spawn(["sh", "-c", start.rpartition(";")[2]], environment | local, host.folder)
    assert json.loads(EGG["config"]["startup"])["done"] in bot.log
    assert "Invite the bot" in bot.log
    table = await host.open()
    for label in "Same bet", "Deal", "No insurance", "Stand":  # the shoe is a fair one, and may ask for no move
        if f"[{label}]" in table.text:
            await table.play(ann, label)
    await until(lambda: host.sql("SELECT count(*) FROM rounds") == [(1,)])


@pytest.mark.slow
async def test_the_eggs_own_commands_reach_a_played_round(host, ann, source):
    script = EGG["scripts"]["installation"]["script"].replace("/mnt/server", str(host.folder))
    subprocess.run(["bash", "-c", script], env=os.environ | {"GIT_ADDRESS": str(source)}, check=True)  # noqa: ASYNC221
    await play_a_round(host, ann, EGG["startup"])


@pytest.mark.slow
async def test_a_host_that_installs_the_requirements_itself_gets_no_second_copy(host, ann, source):
    shutil.copytree(source, host.folder, dirs_exist_ok=True)
    await play_a_round(host, ann, "python3 -m pip install -q --prefix .local -r requirements.txt; python3 run.py")
    assert not (host.folder / ".venv").exists()
