"""Opening the files that subcommands are given."""

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from bot.errors import SetupError


@contextlib.contextmanager
def opened(path: Path) -> Iterator[BinaryIO]:
    """`-` is standard input."""
    if str(path) == "-":
        yield sys.stdin.buffer
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise SetupError(f"{path} cannot be read: {error.strerror}.") from None
    with file:
        yield file


def read_at_most(path: Path, limit: int) -> bytes:
    """One byte more than `limit` if the file is longer, so that the caller can refuse it without reading it all."""
    with opened(path) as file:
        return file.read(limit + 1)
