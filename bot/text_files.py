"""Text as editors and spreadsheets save it, in whatever encoding they chose."""

import io

import chardet

# A few names among many digits are little to go on, so the choice is kept to what Windows and Excel commonly write.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1252", "cp949", "gb18030", "cp1251", "cp932", "cp950"),
)
END_OF_FILE = "\x1a"
"""Ctrl-Z, which Windows' `copy` still appends."""


def decode(data: bytes) -> str:
    return as_text(io.BufferedReader(io.BytesIO(data)), data).read().removesuffix(END_OF_FILE)


def as_text(file: io.BufferedReader, sample: bytes) -> io.TextIOWrapper:
    r"""`file` in the encoding of `sample`, with `\n` for every line end. A byte that makes no sense becomes U+FFFD."""
    found = chardet.detect(sample, include_encodings=_ENCODINGS, max_bytes=len(sample) + 1)
    return io.TextIOWrapper(file, found["encoding"] or "utf-8", errors="replace")
