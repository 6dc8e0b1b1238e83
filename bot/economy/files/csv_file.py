"""Balances as CSV: read as people and spreadsheets save them, and written so that they read back."""

import csv
import io
import itertools
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.economy.files.headings import Columns, choose_columns, is_header
from bot.economy.files.rows import (
    DISCORD_IDS,
    MOST_ROWS,
    SPREADSHEET_DIGITS,
    Balance,
    Row,
    Source,
    no_rows_for_this_server,
    read_chips,
    read_id,
    too_many_rows,
)
from domain.amounts import excerpt
from domain.ids import MemberId
from domain.refusal import Refusal

_MAX_TITLE_LINES = 100
_MAX_HEADER_LENGTH, _MAX_LINE_LENGTH = 2000, 200_000
_ROWS_SAMPLED = 100
_SEPARATORS = ",;\t|，；"

_LONG_NUMBER = re.compile(r"[0-9]{17}")
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum)|합계|총합|총계|계|总计|合计|总和|總計", re.IGNORECASE)
_ROUNDED_ID = re.compile(r"[0-9]{17,19}[.,]0+|[0-9](?:[.,][0-9]+)?[eE]\+?1[678]")

# Where an apostrophe stops a formula. Excel in much of Europe starts a new cell after a semicolon, quoted or not.
_CELL_START = r"(?:^|(?<=[;\t\n]))"
_FORMULA = r"""(?=['" ]*[-+=@－＋＝＠\t\r\n])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)


class _Header(NamedTuple):
    line: int
    separator: str
    headings: list[str]

    def label(self, place: int) -> str:
        return excerpt(self.headings[place]) or f"#{place + 1}"


def write(rows: Iterable[Balance]) -> str:
    """`user_id,name,balance` and the rows, with no name left that a spreadsheet would run as a formula."""
    rows = [row for row in rows if row.user_id in DISCORD_IDS]  # 1.0.0 imported other numbers, which are nobody
    suspects = _rounded_ids([row.user_id for row in rows])
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Balance._fields)
    for user_id, name, balance in rows:
        mark = "'" if user_id in suspects else ""  # it ends in zeros by chance, and must not be taken for rounded
        writer.writerow([f"{mark}{user_id}", _UNGUARDED.sub("'", name or ""), balance])
    return text.getvalue()


def read(text: str, server: int | None) -> tuple[list[Row], Source]:
    text = text.rstrip(_SEPARATORS + " \n")  # a spreadsheet may save a million empty rows
    if text.count("\n") > 2 * MOST_ROWS + _MAX_TITLE_LINES:
        raise too_many_rows()
    lines = text.split("\n")
    lines[:-1] = (line + "\n" for line in lines[:-1])
    if long := next((number for number, line in enumerate(lines, start=1) if len(line) > _MAX_LINE_LENGTH), None):
        raise _misaligned(long)
    header = _find_header(lines)
    sample = [cells for _, cells in itertools.islice(_records(lines, header), header.line + _ROWS_SAMPLED)]
    columns = choose_columns(header.line, header.headings, lambda place: any(_is_id(row[place]) for row in sample))
    rows, elsewhere = dict[int, Row](), Counter[int]()
    for line, cells in _records(lines, header):
        if (line < header.line and _is_title(cells, columns)) or _is_a_total(cells, columns, rows):
            continue
        if columns.server is not None and server and (theirs := _server_id(line, cells[columns.server])) != server:
            elsewhere[theirs] += 1
        elif len(rows) == MOST_ROWS:
            raise too_many_rows()
        else:
            rows[line] = _row(line, cells, header, columns)
    if elsewhere and not rows:
        raise no_rows_for_this_server(elsewhere)

    # Rounding comes first, because it can also make two members look like one.
    if suspects := _rounded_ids([row.user_id for row in rows.values()]):
        for line, row in rows.items():
            if row.user_id in suspects and not _is_marked_as_text(row.user_id, lines[line - 1]):
                raise _rounded(line, str(row.user_id))
    _check_distinct(rows)

    used = {columns.user_id, columns.name, columns.server, *columns.chips, *columns.parts}
    unused = tuple(header.label(place) for place in range(len(header.headings)) if place not in used)
    source = Source(header.label(columns.user_id), tuple(map(header.label, columns.chips)), unused)
    return list(rows.values()), source._replace(other_servers=elsewhere.total())


def _find_header(lines: list[str]) -> _Header:
    """The first line that some separator splits into the headings we need. Excel's `sep=;` is one more title."""
    opening = lines[:_MAX_TITLE_LINES]
    for line, text in enumerate(opening, start=1):
        for separator in _SEPARATORS if len(text) <= _MAX_HEADER_LENGTH else ():
            if is_header(cells := _split(text, separator)):
                while not cells[-1].strip():
                    cells.pop()
                return _Header(line, separator, cells)

    above = itertools.takewhile(lambda text: not _LONG_NUMBER.search(text), opening)
    splits = [_split(text[:_MAX_HEADER_LENGTH], separator) for text in above for separator in _SEPARATORS]
    found = max(([cell for cell in cells if cell.strip()] for cells in splits), key=len, default=[])
    if len(found) < 2:
        raise Refusal(
            "The file needs a header above the balances that names the columns, such as user_id,name,balance."
        )
    raise Refusal(
        "The file's headings are {found}. It needs user_id, and either balance or cash and bank. Rename the columns.",
        found=", ".join(f"“{excerpt(cell)}”" for cell in found[:10]),
    )


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _records(lines: list[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row but the header and the empty ones, with the number of the line that it starts on."""
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True)
    line, heading = 1, lines[header.line - 1].strip()
    try:
        for cells in reader:
            if reader.line_num > line:
                # A lenient reader lets one stray quotation mark swallow the rows below it; a strict one raises.
                spanned = lines[line - 1 : reader.line_num]
                next(csv.reader(spanned, delimiter=header.separator, skipinitialspace=True, strict=True))
            if "".join(cells).strip() and lines[line - 1].strip() != heading:
                yield line, cells + [""] * (len(header.headings) - len(cells))
            line = reader.line_num + 1
    except csv.Error:
        raise _misaligned(line) from None


def _is_id(cell: str) -> bool:
    return bool(read_id(cell) or _ROUNDED_ID.fullmatch(cell.strip()))


def _is_title(cells: list[str], columns: Columns) -> bool:
    """Sorting a sheet can leave members above its header, where they must not pass for titles."""
    return not (_is_id(cells[columns.user_id]) and cells[columns.chips[0]].strip())


def _is_a_total(cells: list[str], columns: Columns, above: dict[int, Row]) -> bool:
    """A row with no member in it, which is called a total or else is the sum of those above it."""
    member = cells[columns.user_id].strip()
    if _is_id(member):
        return False
    if any(_TOTAL.fullmatch(cell.strip(" :：")) for cell in cells):
        return not any(character.isdigit() for character in member)
    chips = sum(read_chips(cells[place]) or 0 for place in columns.chips)
    return not member and len(above) > 1 and chips == sum(row.chips for row in above.values())


def _server_id(line: int, text: str) -> int:
    if server := read_id(text):
        return server
    raise Refusal("Line {line}: “{text}” is not a server's ID.", line=line, text=excerpt(text))


def _row(line: int, cells: list[str], header: _Header, columns: Columns) -> Row:
    if "".join(cells[len(header.headings) :]).strip():
        raise _misaligned(line)
    user_id = _user_id(line, cells[columns.user_id])
    name = "" if columns.name is None else cells[columns.name].strip()
    if "'" in name:
        name = _GUARD.sub("", name)

    chips = sum(_chips(line, cells[place]) for place in columns.chips)
    parts = sum(_chips(line, cells[place]) for place in columns.parts) if columns.parts else chips
    if math.inf in (chips, parts):
        return Row(user_id, name or None, math.inf)
    if parts != chips:
        raise Refusal(
            "Line {line}: cash and bank make {parts}, but the total is {total}. Correct it, or keep only the total.",
            line=line,
            parts=parts,
            total=chips,
        )
    if columns.doubtful is not None and _chips(line, cells[columns.doubtful]):
        raise Refusal(
            "Line {line}: “{balance}” may or may not include “{part}”. Name the two columns cash and bank to add them "
            "up, or rename “{balance}” to total.",
            line=line,
            balance=header.label(columns.chips[0]),
            part=header.label(columns.doubtful),
        )
    return Row(user_id, name or None, chips)


def _user_id(line: int, text: str) -> MemberId:
    if user_id := read_id(text):
        return user_id
    if _ROUNDED_ID.fullmatch(text.strip()):
        raise _rounded(line, text)
    raise Refusal(
        "Line {line}: “{text}” is not a user ID. Use the digits that Copy User ID gives in Discord.",
        line=line,
        text=excerpt(text),
    )


def _chips(line: int, text: str) -> int | float:
    if (chips := read_chips(text)) is None:
        raise Refusal(
            "Line {line}: the balance “{text}” is not a whole number. Write every digit, as in 12500.",
            line=line,
            text=excerpt(text),
        )
    return chips


def _rounded_ids(ids: list[MemberId]) -> set[MemberId]:
    """The IDs that a spreadsheet seems to have cut to 15 digits and filled up with zeros.

    Any one ID may end in zeros by chance, so it takes several, and most of the file's.
    """
    suspects = [user_id for user_id in ids if not str(user_id)[SPREADSHEET_DIGITS:].strip("0")]
    return set(suspects) if len(suspects) > max(1, len(ids) / 2) else set()


def _is_marked_as_text(user_id: MemberId, line: str) -> bool:
    return any(f"{mark}{user_id}" in line for mark in ("'", '="', '=""', "@", "@!"))


def _check_distinct(rows: dict[int, Row]) -> None:
    first_lines: dict[MemberId, int] = {}
    for line, row in rows.items():
        if (first := first_lines.setdefault(row.user_id, line)) != line:
            raise Refusal(
                "Line {line}: member {user_id} is listed twice, first on line {first}. Keep one of the two.",
                line=line,
                user_id=str(row.user_id),
                first=first,
            )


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
