#!/usr/bin/env python3
"""Sets Holecard up in .venv and starts it. `run.py test` runs the tests; other arguments go to `holecard`."""

import hashlib
import importlib.metadata
import importlib.util
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
MODULE_OF = {"demo": "simcord", "postgres": "asyncpg"}
NEED_NO_SETTINGS = ("demo", "odds", "replay", "verify", "--version", "--help", "-h")


def extras_for(arguments: "list[str]") -> "list[str]":
    extras = []
    has_a_token = any(is_set(name, r"\w") for name in ("DISCORD_TOKEN", "BOT_TOKEN", "DISCORD_BOT_TOKEN"))
    if arguments[:1] == ["demo"] or not (arguments or has_a_token or "P_SERVER_UUID" in os.environ):
        extras.append("demo")
    if is_set("DATABASE_URL", "postgres") or any("://" in word and "postgres" in word.lower() for word in arguments):
        extras.append("postgres")
    return extras


def is_set(name: str, beginning: str) -> bool:
    """Whether a setting begins so. Only a glance, since the libraries that read `.env` are not installed yet."""
    try:
        saved = re.sub(rb"[^\t\n\r -~]", b"", Path(".env").read_bytes()).decode()
    except OSError:
        saved = ""
    lines = [f"{name}={os.environ.get(name, '')}", *saved.splitlines()]
    return any(re.match(rf"[^#]*\b{name}\b[^\w#]*{beginning}", line, re.I) for line in lines)


def set_up(extras: "list[str]") -> None:
    """Install when an extra is missing, the pins have changed or the folder has moved, and otherwise do nothing."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamps = [VENV / f"installed-{part}" for part in ("holecard", *extras)]
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and all(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    print("Setting up in .venv; this takes a minute, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or subprocess.call([str(PYTHON), "-m", "pip", "--version"], stdout=subprocess.DEVNULL):
        step([sys.executable, "-m", "venv", "--clear", str(VENV)], "On Debian or Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = f".[{','.join(extras)}]" if extras else "."
    step([*pip, "--constraint", "constraints.txt", "--editable", project], "Check the network and try again.")
    for stamp in stamps:
        stamp.write_text(wanted)


def step(command: "list[str]", advice: str) -> None:
    # To standard error, so that `run.py export > file` holds only the export.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        print(f"Setting up failed. {advice}", file=sys.stderr)
        sys.exit(2)


def go_to_the_data() -> None:
    """The settings and the data are those beside this file, unless the working folder has its own."""
    has_its_own = (
        Path(".env").exists() or Path("data/holecard.db").exists() or is_set("DATABASE_URL", r"sqlite.*?:///[^/]")
    )
    if not has_its_own and Path.cwd() != ROOT:
        os.environ["HOLECARD_CALLED_FROM"] = str(Path.cwd())
        os.chdir(ROOT)


def is_installed_already(extras: "list[str]") -> bool:
    """Whether this Python has this very folder installed, as a panel host does from requirements.txt."""
    try:
        source = json.loads(importlib.metadata.distribution("holecard").read_text("direct_url.json") or "{}")
    except importlib.metadata.PackageNotFoundError:
        return False
    has_extras = all(importlib.util.find_spec(MODULE_OF[extra]) for extra in extras)
    return has_extras and source.get("url") == ROOT.as_uri() and not VENV.exists()


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python gets to run
        print("Holecard needs Python 3.11 or newer.", file=sys.stderr)
        sys.exit(2)
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        set_up(["dev", "demo", "postgres"])
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses", "3", "-m", "not slow", *arguments[1:]]
    else:
        if not arguments or arguments[0] not in NEED_NO_SETTINGS:
            go_to_the_data()
        python, extras = sys.executable, extras_for(arguments)
        if not is_installed_already(extras):
            set_up(extras)
            python = str(PYTHON)
        os.environ["HOLECARD_STARTED_AS"] = f"{'py' if os.name == 'nt' else 'python3'} {sys.argv[0]}"
        command = [python, "-P", "-m", "bot", *arguments]
    if os.name == "nt":  # which has no true exec
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the bot too, and it needs time to stop
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)  # so that signals reach the bot itself


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
