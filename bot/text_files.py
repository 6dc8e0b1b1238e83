"""Text as editors and spreadsheets save it, in any of the encodings of Unicode."""

import io
import json
import re

END_OF_FILE = "\x1a"
"""Ctrl-Z, which Windows' `copy` still appends."""


def decode(data: bytes, errors: str = "replace") -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    text = data.decode(json.detect_encoding(data), errors).removesuffix(END_OF_FILE)
    return re.sub(r"\r\n?", "\n", text)


def as_text(file: io.BufferedReader) -> io.TextIOWrapper:
    r"""As `decode`, a line at a time, with `\n` for every line end."""
    return io.TextIOWrapper(file, json.detect_encoding(file.peek()), errors="replace")
