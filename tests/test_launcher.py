"""`run.py`, up to the point at which it would install or start anything."""

from pathlib import Path

import pytest

import run
from bot.cli import parser


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "DISCORD_TOKEN", "DATABASE_URL":
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("env", "arguments", "extras"),
    [
        ("", "", ["demo"]),
        ("# DISCORD_TOKEN=a.b\nDISCORD_TOKEN= # paste it here\nOTHER=1", "", ["demo"]),
        ("DISCORD_TOKEN=a.b", "", []),
        ("$env:discord_token = “a.b”", "", []),
        ("DISCORD_TOKEN=a.b", "demo", ["demo"]),
        ("", "setup", []),
        ("# DATABASE_URL=postgresql://db/x\nDATABASE_URL=sqlite:///postgres.db", "run", []),
        ('DATABASE_URL="postgresql://db/x"', "run", ["postgres"]),
        ("", "copy-db postgres://db/x", ["postgres"]),
    ],
)
def test_only_what_the_command_needs_is_installed(tmp_path, encoding, env, arguments, extras):
    (tmp_path / ".env").write_text(env, encoding)
    assert run.extras_for(arguments.split()) == extras


def test_the_environment_counts_too(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "a.b")
    monkeypatch.setenv("DATABASE_URL", "postgres://db/x")
    assert run.extras_for([]) == ["postgres"]


@pytest.mark.parametrize("own", [None, ".env", "data/holecard.db"])
def test_it_uses_its_own_folders_data_unless_the_working_folder_has_some(tmp_path, monkeypatch, own):
    for folder in "clone", "data":
        (tmp_path / folder).mkdir()
    if own:
        (tmp_path / own).touch()
    monkeypatch.setattr(run, "ROOT", tmp_path / "clone")
    monkeypatch.setenv("HOLECARD_CALLED_FROM", "")
    run.go_to_the_data()
    assert Path.cwd() == (tmp_path if own else tmp_path / "clone")
    assert parser().parse_args(["restore", "old.db"]).file.absolute() == tmp_path / "old.db"
