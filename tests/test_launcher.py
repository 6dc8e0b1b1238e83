"""`run.py`, up to the point at which it would install or start anything."""

import sys

import pytest

import run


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


def test_settings_beside_it_are_pointed_out_from_another_folder(tmp_path, monkeypatch, capsys):
    clone = tmp_path / "clone"
    clone.mkdir()
    (clone / ".env").touch()
    monkeypatch.setattr(run, "ROOT", clone)
    monkeypatch.setattr(sys, "argv", ["run.py"])
    monkeypatch.setattr(run, "set_up", sys.exit)

    with pytest.raises(SystemExit):
        run.main()
    said = capsys.readouterr().err
    assert f"{tmp_path}, which has no .env. It found .env beside run.py" in said
    assert said.endswith(f"go to {clone}.\n")

    monkeypatch.chdir(clone)
    with pytest.raises(SystemExit):
        run.main()
    assert capsys.readouterr().err == ""
