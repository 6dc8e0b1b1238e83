"""Text as editors and spreadsheets save it, in whatever encoding they chose."""

import codecs
import re

import charset_normalizer

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # ahead of UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}

# What a run of non-ASCII bytes looks like in the likeliest code pages. A few names among many digits are too little
# prose for a statistical detector, which takes 张伟 for Korean, so these go first.
_CODE_PAGES = {
    "cp949": re.compile(rb"(?:[\xa4\xb0-\xc8][\xa1-\xfe])+"),  # Hangul
    "gb18030": re.compile(rb"[\xa1-\xd7][\xa1-\xfe](?:..)*"),  # a common Chinese character, then any
    "cp1252": re.compile(rb"[\x80\x85-\xff].?"),  # an accent or two among ASCII letters
}
_RARER_CODE_PAGES = ["cp1250", "cp1251", "cp932", "cp950"]
_SAMPLE_BYTES = 64 * 1024


def decode(data: bytes) -> str:
    r"""The text of a file, with `\n` for every line end. A byte that makes no sense becomes U+FFFD."""
    text = data.decode(_encoding(data), errors="replace")
    # Ctrl-Z is the end-of-file mark that Windows' `copy` still appends.
    return text.lstrip("\N{BYTE ORDER MARK}").removesuffix("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding

    # In UTF-16, every other byte of ASCII text is zero.
    even, odd = data[0:_SAMPLE_BYTES:2], data[1:_SAMPLE_BYTES:2]
    if odd.count(0) > len(odd) / 4:
        return "utf-16-le"
    if even.count(0) > len(even) / 4:
        return "utf-16-be"

    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _code_page(data)
    return "utf-8"


def _code_page(data: bytes) -> str:
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    runs = re.findall(rb"[\x80-\xff]+", sample)
    for encoding, typical in _CODE_PAGES.items():
        if sum(1 for run in runs if typical.fullmatch(run)) >= len(runs) * 3 / 4:
            return encoding
    guess = charset_normalizer.from_bytes(sample, cp_isolation=[*_CODE_PAGES, *_RARER_CODE_PAGES]).best()
    return guess.encoding if guess else "cp1252"
