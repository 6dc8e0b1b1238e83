"""Reading and writing `.env` a line at a time, because the lines of other programs need not parse."""

import contextlib
import io
import re
from collections.abc import Collection
from pathlib import Path

from dotenv.parser import parse_stream

from bot.disk import put_in_place
from bot.errors import SetupError
from bot.text_files import decode

_QUOTES = "\"'“”„‘’‚`"
# People paste lines that were meant for cmd or PowerShell.
_NAME_AND_REST = re.compile(r"""(?:export\s+|set\s+|\$env:)?["']?(\w*)["']?(.*)""", re.I)
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
# Marks of no width come along when text is pasted from a web page or two files are joined.
_INVISIBLE = str.maketrans("", "", "\u200b\ufeff")


def read(path: Path, names: Collection[str]) -> dict[str, str]:
    """Those of `names` that have a value."""
    values = {}
    for number, (name, rest) in enumerate(map(_split, _lines(path)), start=1):
        if name in names:
            # Backslashes are hidden from dotenv, which would read a tab in "C:\temp".
            value = next(parse_stream(io.StringIO(name + rest.replace("\\", "\0")))).value
            if value is None:
                raise SetupError(f"Line {number} of {path} must read {name}=value, with any quotes closed.")
            if _NOT_UTF_8.search(value):
                raise SetupError(f"Line {number} of {path} is in another encoding; save the file again as UTF-8.")
            if value := unquote(value.replace("\0", "\\")):
                values[name] = value
    return values


def save(path: Path, name: str, value: str) -> None:
    """The other lines are kept, and only the file's owner may read it afterwards."""
    new = f"{name}={value}"
    lines = [new if _split(line)[0] == name else line for line in _lines(path)]
    target = path.resolve()  # .env may be a link
    draft = target.with_name(f"{target.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        draft.write_text("\n".join(lines if new in lines else [*lines, new]) + "\n", "utf-8", "surrogateescape")
        put_in_place(draft, target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None


def _split(line: str) -> tuple[str, str]:
    _, name, rest, _ = _NAME_AND_REST.split(line.translate(_INVISIBLE).strip(), maxsplit=1)
    return name.upper(), re.sub(r"^\s*＝", "=", rest)  # as a Chinese keyboard types it


def _lines(path: Path) -> list[str]:
    try:
        text = decode(path.read_bytes(), errors="surrogateescape")
    except FileNotFoundError:
        if path.with_name(".env.txt").exists():  # Notepad adds the ending, and Explorer hides it
            raise SetupError(f"Rename {path}.txt to .env, or its settings will not be read.") from None
        return []
    except UnicodeDecodeError:
        text = "\0"
    except OSError as error:
        raise SetupError(f"{path} must be a file that this user can read ({error.strerror}).") from None
    if "\0" in text:  # as when PowerShell's >> appends UTF-16 to UTF-8
        raise SetupError(f"{path} is not plain text in one encoding; save it again as UTF-8.")
    return text.splitlines()


def unquote(text: str) -> str:
    """Docker's --env-file and cmd's `set` leave the quotes in a value."""
    return text.strip().strip(_QUOTES).strip()
