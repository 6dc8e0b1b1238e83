"""Two ways to run `holecard`: in this process, which is quick, and in one of its own."""

import contextlib
import io
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pytest

from bot.cli import main

COMMAND = [sys.executable, "-c", "from bot.cli import main; main()"]
ROOT = Path(__file__).parents[3]


class Run(NamedTuple):
    status: int
    out: str
    err: str


def holecard(*arguments):
    with (
        patch.object(sys, "argv", ["holecard", *map(str, arguments)]),
        contextlib.redirect_stdout(io.StringIO()) as out,
        contextlib.redirect_stderr(io.StringIO()) as err,
        pytest.raises(SystemExit) as exit,
    ):
        main()
    return Run(exit.value.code, out.getvalue(), err.getvalue())


def holecard_process(*arguments, stdin=b""):
    done = subprocess.run([*COMMAND, *map(str, arguments)], input=stdin, capture_output=True, cwd=ROOT, timeout=120)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode())
