"""The `holecard` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import contextlib
import io
import os
import sys


def main() -> None:
    """Exits with 0 for success, 1 when a check finds a fault, and 2 for bad input or settings."""
    from bot.cli.app import app
    from bot.errors import SetupError
    from domain.refusal import Refusal

    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # suits and names, in any terminal
    try:
        app(prog_name="holecard")
    except (SetupError, Refusal) as mistake:
        print(mistake, file=sys.stderr)
        sys.exit(2)
    finally:
        try:
            sys.stdout.flush()
        except BrokenPipeError:  # the reader, such as `head`, has had enough
            with contextlib.suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
