"""The `holecard` command. Each subcommand imports what it needs when it runs, so that all of them start quickly."""

import contextlib
import errno
import io
import os
import sys

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def main() -> None:
    """Exits with 0 for success, 1 when a check finds a fault, and 2 for bad input or settings."""
    try:
        try:
            _run()
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _drop_output()
        sys.exit(1)
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        _drop_output()
        print(f"{error.filename or 'The output'} could not be written in full: {error.strerror}.", file=sys.stderr)
        sys.exit(2)


def _run() -> None:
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


def _drop_output() -> None:
    """Otherwise Python tries to write it once more as it exits, and complains."""
    with contextlib.suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
