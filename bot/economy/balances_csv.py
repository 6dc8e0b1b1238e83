"""Balances as CSV: read as people and spreadsheets save them, and written so that they read back."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from bot.text_files import decode
from domain.amounts import MAX_GRANT, excerpt, parse_chips
from domain.refusal import Refusal

MAX_BYTES = 10 * 1024 * 1024

_MAX_ID = 2**63 - 1
_MAX_TITLE_LINES = 100
_MAX_HEADER_LENGTH = 2000
_SEPARATORS = ",;\t|，；"

# Headings, in lower case and with only their letters. A later set counts only if the earlier ones are absent.
_ID_HEADINGS = ({"userid", "memberid", "discordid", "discorduserid", "playerid"}, {"id", "uid"}, {"user", "member"})
_NAME_HEADINGS = {"name", "username", "displayname", "nickname", "user", "member", "player"}
_TOTAL_HEADINGS = ({"balance", "total", "chips"}, {"coins", "money", "amount"})
_PART_HEADINGS = {"cash", "wallet", "bank"}

_ID = re.compile(r"""(?:="|'|<@!?)?([0-9]{1,19})[">]?""")
_FLOAT = re.compile(r"[0-9]+[.,]0+|[0-9](?:[.,][0-9]+)?[eE]\+?[0-9]+")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.])[0-9]{3}(?:\1[0-9]{3}){0,3}")
_SCIENTIFIC = re.compile(r"[0-9][.,]?([0-9]{0,15})[eE]\+?([0-9]{1,2})")
_SPREADSHEET_DIGITS = 15

# Where an apostrophe stops a formula. Excel in much of Europe starts a new cell after a semicolon, quoted or not.
_CELL_START = r"(?:^|(?<=[;\t\n]))"
_FORMULA = r"""(?=['" ]*[-+=@－＋＝＠\t\r\n])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)


class Balance(NamedTuple):
    user_id: int
    name: str | None
    balance: int


class _Header(NamedTuple):
    """Where the header is, and which of its columns hold what."""

    line: int
    separator: str
    width: int
    user_id: int
    name: int | None
    total: int | None
    parts: list[int]  # other bots split a balance into cash and bank


def too_large() -> Refusal:
    """The refusal of a file over `MAX_BYTES`, for callers who know its size before they fetch it."""
    return Refusal("The file is larger than {megabytes} MB. Split it and import the parts.", megabytes=MAX_BYTES >> 20)


def read_balances(data: bytes) -> list[Balance]:
    """Every balance in the file, in order, or a `Refusal` that names the faulty line and the cause."""
    lines = _lines(data)
    header = _find_header(lines)
    rows = {line: _balance(line, cells, header) for line, cells in _records(lines, header)}
    if not rows:
        raise _empty()

    # Rounding comes first, because it can also make two members look like one.
    if suspects := _rounded_ids([row.user_id for row in rows.values()]):
        for line, row in rows.items():
            if row.user_id in suspects and not _is_marked_as_text(row.user_id, lines[line - 1]):
                raise _rounded(line, str(row.user_id))
    _check_distinct(rows)
    return list(rows.values())


def write_balances(rows: Iterable[Balance]) -> str:
    """`user_id,name,balance` and the rows, with no name left that a spreadsheet would run as a formula."""
    rows = list(rows)
    suspects = _rounded_ids([row.user_id for row in rows])
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Balance._fields)
    for user_id, name, balance in rows:
        mark = "'" if user_id in suspects else ""  # round by chance: vouch for it, or it would not read back
        writer.writerow([f"{mark}{user_id}", _UNGUARDED.sub("'", name or ""), balance])
    return text.getvalue()


def _lines(data: bytes) -> list[str]:
    if len(data) > MAX_BYTES:
        raise too_large()
    text = decode(data)
    if "\0" in text or text.startswith(("PK\x03\x04", "%PDF")):
        raise Refusal("The file is not text. If it is a spreadsheet, save it as CSV first.")
    if not text.strip():
        raise _empty()
    return io.StringIO(text).readlines()


def _find_header(lines: list[str]) -> _Header:
    """The first line that some separator splits into the headings we need. Excel's `sep=;` is one more title."""
    for line, text in enumerate(lines[:_MAX_TITLE_LINES], start=1):
        if len(text) > _MAX_HEADER_LENGTH:
            continue
        for separator in _SEPARATORS:
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
            if header := _header(line, separator, cells):
                return header
    raise Refusal("The file needs a header above the balances that names the columns, such as user_id,name,balance.")


def _header(line: int, separator: str, cells: list[str]) -> _Header | None:
    headings = {place: re.sub(r"[\W_]", "", cell.lower()) for place, cell in enumerate(cells) if cell.strip()}

    def columns(*choices: set[str]) -> list[int]:
        found = ([place for place, heading in headings.items() if heading in choice] for choice in choices)
        return next(filter(None, found), [])

    ids, totals, parts = columns(*_ID_HEADINGS), columns(*_TOTAL_HEADINGS), columns(_PART_HEADINGS)
    if not ids or not (totals or parts):
        return None
    for rivals in (ids, totals, columns({"cash", "wallet"}), columns({"bank"})):
        if len(rivals) > 1:
            raise Refusal(
                "Line {line}: the columns “{first}” and “{second}” could mean the same. Remove or rename one.",
                line=line,
                first=excerpt(cells[rivals[0]]),
                second=excerpt(cells[rivals[1]]),
            )
    name = next((place for place in columns(_NAME_HEADINGS) if place not in ids), None)
    return _Header(line, separator, max(headings) + 1, ids[0], name, totals[0] if totals else None, parts)


def _records(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row that should hold a balance, with the number of the line it starts on."""
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line:
                # A lenient reader lets one stray quotation mark swallow the rows below it; a strict one raises.
                spanned = lines[line - 1 : reader.line_num]
                next(csv.reader(spanned, delimiter=header.separator, skipinitialspace=True, strict=True))
            if "".join(cells).strip() and lines[line - 1] != lines[header.line - 1]:
                cells += [""] * (header.width - len(cells))
                if line > header.line or not _is_title(cells, header):
                    yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise _misaligned(line) from None


def _is_title(cells: list[str], header: _Header) -> bool:
    """Sorting a sheet can leave members above its header, where they must not pass for titles."""
    chips = cells[header.parts[0] if header.total is None else header.total]
    return not (_ID.fullmatch(cells[header.user_id].strip()) and re.search("[0-9]", chips))


def _balance(line: int, cells: list[str], header: _Header) -> Balance:
    if len(cells) > header.width and "".join(cells[header.width :]).strip():
        raise _misaligned(line)
    user_id = _user_id(line, cells[header.user_id].strip())
    name = "" if header.name is None else cells[header.name].strip()
    if "'" in name:
        name = _GUARD.sub("", name)

    parts = sum(_chips(line, cells[place]) for place in header.parts) if header.parts else 0
    chips = parts if header.total is None else _chips(line, cells[header.total])
    if header.parts and chips != parts:
        raise Refusal(
            "Line {line}: cash and bank make {parts}, but the total is {total}. Correct it, or keep only the total.",
            line=line,
            parts=parts,
            total=chips,
        )
    if chips < 0:
        raise Refusal("Line {line}: the balance {chips} is negative. Make it 0 or more.", line=line, chips=chips)
    if chips > MAX_GRANT:
        raise _not_chips(line, str(chips))
    return Balance(user_id, name or None, chips)


def _user_id(line: int, text: str) -> int:
    if (match := _ID.fullmatch(text)) and 0 < (user_id := int(match[1])) <= _MAX_ID:
        return user_id
    if _FLOAT.fullmatch(text):
        raise _rounded(line, text)
    raise Refusal(
        "Line {line}: “{text}” is not a user ID. Use the digits that Copy User ID gives in Discord.",
        line=line,
        text=excerpt(text),
    )


def _chips(line: int, text: str) -> int:
    """A number of chips with its sign, since cash may be overdrawn while the total is not."""
    # Two short cuts take nearly every cell, several times faster than parse_chips.
    if len(text) < _SPREADSHEET_DIGITS and text.isdecimal():
        return int(text)
    if grouped := _GROUPED.fullmatch(text):
        return int(text.replace(grouped[1], ""))

    number = text.strip().removeprefix("'")
    sign = 1
    if number.startswith(("-", "−")):
        sign, number = -1, number[1:]
    elif number.startswith("(") and number.endswith(")"):
        sign, number = -1, number[1:-1]
    # 1.2500E+04 spells out every digit. 1.25E+04 may have lost two.
    if (scientific := _SCIENTIFIC.fullmatch(number)) and len(scientific[1]) >= int(scientific[2]):
        exact = Decimal(number.replace(",", "."))
        if exact == int(exact):
            return sign * int(exact)
    try:
        return sign * parse_chips(number, allow_zero=True)
    except Refusal:
        raise _not_chips(line, text) from None


def _rounded_ids(ids: list[int]) -> set[int]:
    """The IDs that a spreadsheet seems to have cut to 15 digits and filled up with zeros.

    Any one ID may end in zeros by chance, so it takes several, and most of those that are long enough to tell.
    """
    long = [digits for digits in map(str, ids) if len(digits) > _SPREADSHEET_DIGITS + 1]
    suspects = [int(digits) for digits in long if not digits[_SPREADSHEET_DIGITS:].strip("0")]
    return set(suspects) if len(suspects) > max(1, len(long) / 2) else set()


def _is_marked_as_text(user_id: int, line: str) -> bool:
    return any(f"{mark}{user_id}" in line for mark in ("'", '="', '=""', "@", "@!"))


def _check_distinct(rows: dict[int, Balance]) -> None:
    first_lines: dict[int, int] = {}
    for line, row in rows.items():
        if (first := first_lines.setdefault(row.user_id, line)) != line:
            raise Refusal(
                "Line {line}: member {user_id} is listed twice, first on line {first}. Keep one of the two.",
                line=line,
                user_id=str(row.user_id),
                first=first,
            )


def _empty() -> Refusal:
    return Refusal("The file is empty: it has no balances.")


def _misaligned(line: int) -> Refusal:
    return Refusal(
        "Line {line}: the cells do not fit the header. Look for a stray separator or quotation mark.", line=line
    )


def _rounded(line: int, text: str) -> Refusal:
    return Refusal(
        "Line {line}: a spreadsheet has rounded the ID {text}. Load the original file with the ID column as text.",
        line=line,
        text=excerpt(text),
    )


def _not_chips(line: int, text: str) -> Refusal:
    return Refusal(
        "Line {line}: the balance “{text}” is not a whole number up to {most}. Write it like 12500.",
        line=line,
        text=excerpt(text),
        most=MAX_GRANT,
    )
