"""From a file's bytes to balances that can be stored, or a `Refusal` that names the faulty place and the cause."""

import contextlib
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.economy.files import csv_file, json_file
from bot.economy.files.rows import Balance, Row, Source
from bot.text_files import decode
from domain.amounts import excerpt
from domain.refusal import Refusal

MAX_BYTES = 10 * 1024 * 1024
_CODE_PAGES = "utf-8", "utf-16", "cp1252", "cp949", "gb18030", "cp1251", "cp932", "cp950"
_MEMBERS_NAMED = 5
_SCALE = re.compile(r"[0-9]{1,19}(?:/[0-9]{1,19})?|[0-9]{0,19}\.[0-9]{1,19}")
_LOOKS_LIKE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}\.[0-9]{3}")


class Conversion(NamedTuple):
    """How another bot's money becomes chips."""

    debts_as_zero: bool = False
    scale: Fraction = Fraction(1)
    """Each balance is multiplied by this, and rounded down."""
    cap: int | None = None
    """The most that a member ends with, starting chips included."""
    add_starting_chips: bool = False
    """Each member gets the file's chips on top of a newcomer's."""
    back_to_export: bool = False
    """Rows of an export that nobody has edited are applied too, with the chips that were on tables then."""


class BalanceFile(NamedTuple):
    balances: list[Balance]
    source: Source
    debts: int
    """How many were read as zero."""
    conversion: Conversion = Conversion()


class InDebt(Refusal):
    pass


class Sheet(NamedTuple):
    """A file as it was read, before any conversion."""

    rows: list[Row]
    source: Source


def too_large() -> Refusal:
    """The refusal of a file over `MAX_BYTES`, for callers who know its size before they fetch it."""
    return Refusal("The file is larger than {megabytes} MB. Split it and import the parts.", megabytes=MAX_BYTES >> 20)


def parse_scale(text: str) -> Fraction:
    number = re.sub(r"^0,", "0.", "".join(text.split()))
    with contextlib.suppress(ZeroDivisionError):
        if _SCALE.fullmatch(number) and not _LOOKS_LIKE_THOUSANDS.fullmatch(number) and Fraction(number):
            return Fraction(number)
    raise Refusal("“{text}” is not a scale. Type a number above zero, such as 10, 0.01 or 1/1000.", text=excerpt(text))


def read_sheet(data: bytes, server: int | None = None) -> Sheet:
    """Where the file says which server a row is for, only this one's are read."""
    if len(data) > MAX_BYTES:
        raise too_large()
    text, is_unicode = _text(data)
    if data.startswith((b"PK\x03\x04", b"%PDF")) or "\0" in text:
        raise Refusal("The file is not text. If it is a spreadsheet, save it as CSV first.")
    if not text.strip():
        raise _empty()
    rows, source = json_file.read(text, server) if json_file.is_json(text) else csv_file.read(text, server)
    if not rows:
        raise _empty()
    if not is_unicode:  # a name might be garbled, and Discord knows the right one
        rows = [row if (row.name or "").isascii() else row._replace(name=None) for row in rows]

    if infinite := [str(row.user_id) for row in rows if isinstance(row.chips, float)]:
        raise Refusal(
            "Infinity is not a number of chips. Members who have it ({count}): {members}. Give each a number, or take "
            "them out of the file.",
            count=len(infinite),
            members=first_few(infinite),
        )
    return Sheet(rows, source)


def _text(data: bytes) -> tuple[str, bool]:
    """And whether it was Unicode. Excel saves a CSV in the computer's code page, which can only be guessed."""
    try:
        return decode(data, errors="strict"), True
    except UnicodeDecodeError:
        import chardet  # it keeps some 28 MB, so it is loaded only for such a file

        guess = chardet.detect(data, include_encodings=_CODE_PAGES)["encoding"] or "utf-8"
        return decode(data.decode(guess, "replace").encode()), False


def convert(sheet: Sheet, conversion: Conversion) -> BalanceFile:
    rows, source = sheet
    debts = [f"{row.user_id} ({row.chips:,})" for row in rows if row.chips < 0]
    if debts and not conversion.debts_as_zero:
        raise InDebt(
            "A balance cannot be negative. Members in debt ({count}): {members}. Correct them, or import with the "
            "option that reads debts as zero.",
            count=len(debts),
            members=first_few(debts),
        )
    times, over = conversion.scale.as_integer_ratio()
    balances = [Balance(user_id, name, max(int(chips), 0) * times // over) for user_id, name, chips in rows]
    return BalanceFile(balances, source, len(debts), conversion)


def first_few(items: Sequence[str]) -> str:
    return ", ".join(items[:_MEMBERS_NAMED]) + (", …" if len(items) > _MEMBERS_NAMED else "")


def _empty() -> Refusal:
    return Refusal("The file is empty: it has no balances.")
