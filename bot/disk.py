"""Putting a finished file in its place, so that a power cut leaves either the old one or the new."""

import os
import sys
from pathlib import Path


def put_in_place(draft: Path, target: Path) -> None:
    _sync(draft, os.O_RDWR)
    draft.replace(target)
    if sys.platform != "win32":  # which cannot open a folder
        _sync(target.parent, os.O_RDONLY)


def _sync(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        if sys.platform == "darwin":
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)
