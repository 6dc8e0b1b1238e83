"""What a file of balances holds, whatever its format, and how IDs and chips are written in one."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from domain.amounts import parse_chips
from domain.ids import MemberId
from domain.refusal import Refusal

MOST_ROWS = 50_000
SPREADSHEET_DIGITS = 15
"""How many digits of a number a spreadsheet keeps."""

# An ID begins with the time since 2015, and had 17 digits before Discord had its first user.
DISCORD_IDS = range(10**16, 2**63)

_ID = re.compile(r"""(?:="|'|<@!?)?([0-9]{17,19})[">]?""")
_DIGITS = re.compile(r"[0-9]{1,30}")
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([,.])[0-9]{3}(?:\1[0-9]{3}){0,8}")
_SCIENTIFIC = re.compile(r"[0-9][.,]?([0-9]{0,15})[eE]\+?([0-9]{1,2})")
_INFINITY = "infinity", "inf", "∞"


class Balance(NamedTuple):
    user_id: MemberId
    name: str | None
    balance: int


class Row(NamedTuple):
    """A balance as the file has it, which may be a debt or infinite."""

    user_id: MemberId
    name: str | None
    chips: int | float


class Source(NamedTuple):
    """What was read, and what was not, so that a preview can say so."""

    id_column: str
    chip_columns: tuple[str, ...]
    unused_columns: tuple[str, ...] = ()
    missing_pages: int = 0
    other_servers: int = 0
    """How many rows were left out because they are another server's."""


def too_many_rows() -> Refusal:
    return Refusal("A file can hold {most} members at most. Split it and import the parts.", most=MOST_ROWS)


def no_rows_for_this_server(others: Iterable[int]) -> Refusal:
    return Refusal(
        "The file has no balances for this server, only for {others}. To use those, put this server's ID in its place.",
        others=", ".join(map(str, list(others)[:3])),
    )


def read_id(text: str) -> MemberId | None:
    match = _ID.fullmatch(text.strip())
    return MemberId(int(match[1])) if match and int(match[1]) in DISCORD_IDS else None


def read_chips(text: str) -> int | float | None:
    """A whole number with its sign, since cash may be overdrawn while the total is not. A float is infinity."""
    if _DIGITS.fullmatch(text):  # nearly every cell, so it goes first
        return int(text)
    number = text.strip().removeprefix("'")
    sign = 1
    if number.startswith(("-", "−")):
        sign, number = -1, number[1:]
    elif number.startswith("(") and number.endswith(")"):
        sign, number = -1, number[1:-1]

    if number.lower() in _INFINITY:
        return math.inf
    if _DIGITS.fullmatch(number) or _GROUPED.fullmatch(number):
        return sign * int(re.sub("[,.]", "", number))
    if scientific := _SCIENTIFIC.fullmatch(number):
        # 1.2500E+04 spells out every digit. 1.25E+04 may have lost two.
        exact = Decimal(number.replace(",", "."))
        return sign * int(exact) if len(scientific[1]) >= int(scientific[2]) and exact == int(exact) else None
    try:
        return sign * parse_chips(number, allow_zero=True)
    except Refusal:
        return None
