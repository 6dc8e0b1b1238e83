#!/usr/bin/env python3
"""Sets Holecard up in .venv and starts it. `run.py test` runs the tests; other arguments go to `holecard`."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install when the pins have changed or the folder has moved, and otherwise do nothing."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{extras}"
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up in .venv; this takes a minute, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists() or subprocess.call([str(PYTHON), "-m", "pip", "--version"], stdout=subprocess.DEVNULL):
        step([sys.executable, "-m", "venv", "--clear", str(VENV)], "On Debian or Ubuntu, install python3-venv first.")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    step([*pip, "--constraint", "constraints.txt", "--editable", f".[{extras}]"], "Check the network and try again.")
    stamp.write_text(wanted)


def step(command: "list[str]", advice: str) -> None:
    # To standard error, so that `run.py export > file` holds only the export.
    if subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        print(f"Setting up failed. {advice}", file=sys.stderr)
        sys.exit(2)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python gets to run
        print("Holecard needs Python 3.11 or newer.", file=sys.stderr)
        sys.exit(2)
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        set_up("dev")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "--numprocesses", "3", "-m", "not slow", *arguments[1:]]
    else:
        set_up("demo,postgres")
        command = [str(PYTHON), "-P", "-m", "bot", *arguments]
    if os.name == "nt":  # which has no true exec
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)  # so that signals reach the bot itself


if __name__ == "__main__":
    main()
