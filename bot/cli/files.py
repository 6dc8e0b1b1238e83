"""Reading the files that subcommands are given. `-` is standard input."""

import contextlib
import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from bot.errors import SetupError
from bot.text_files import END_OF_FILE, as_text
from domain.names import tidy

# Joining files leaves byte order marks between the lines.
_PADDING = " \t\n\N{NO-BREAK SPACE}\N{BYTE ORDER MARK}" + END_OF_FILE


def read_at_most(path: Path, limit: int) -> bytes:
    """One byte more than `limit` if the file is longer, so that the caller can refuse it without reading it all."""
    with _opened(path) as file:
        return file.read(limit + 1)


def read_lines(path: Path, limit: int) -> Iterator[str | None]:
    """Each line of JSON, trimmed, as it arrives. None stands for one over `limit` bytes, which is never held whole."""
    with _opened(path) as file, as_text(file) as text:
        while line := text.readline(limit + 1):
            too_long = len(line.rstrip("\n").encode()) > limit
            yield None if too_long else line.strip(_PADDING)
            while too_long and line and not line.endswith("\n"):
                line = text.readline(limit)


def json_fault(error: Exception) -> str:
    """Why some JSON could not be read, as a short sentence that is safe to print."""
    if isinstance(error, RecursionError):
        return "It is nested too deeply."
    return tidy(str(error))[:200].removesuffix(".") + "."


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[io.BufferedReader]:
    try:
        if str(path) != "-":
            with path.open("rb") as file:
                yield file
        elif sys.stdin is None:
            raise SetupError("Standard input is closed, so there is nothing to read.")
        else:
            yield cast(io.BufferedReader, sys.stdin.buffer)
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
