"""Balances as UnbelievaBoat's leaderboard API gives them: a list of users, or pages that each hold such a list."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from bot.economy.files.rows import Row, Source, read_chips, read_id
from domain.amounts import excerpt
from domain.ids import MemberId
from domain.refusal import Refusal

# Numbers are kept as they were written, since a float would round an ID or a large balance.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=lambda text: re.sub(r"\.0+$", "", text), parse_constant=str)
_BETWEEN_DOCUMENTS = re.compile(r"[\s,\ufeff]*")
_WHOLE = re.compile(r"-?(?:[0-9]+|Infinity)")
_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{])')
_PARTS = "cash", "bank"
_KNOWN = "user_id", "total", *_PARTS


def is_json(text: str) -> bool:
    """Or meant to be. A bracket alone is not enough, since a CSV's title may begin with one."""
    return bool(_START.match(text)) or '"user_id":' in text[:1000]


def read(text: str) -> tuple[list[Row], Source]:
    users: list[Any] = []
    pages: list[dict[str, Any]] = []
    for document in _documents(text):
        for item in document if isinstance(document, list) else [document]:
            if isinstance(item, dict) and isinstance(item.get("users"), list):
                pages.append(item)
                users += item["users"]
            else:
                users += item if isinstance(item, list) else [item]

    rows: dict[MemberId, Row] = {}
    for number, user in enumerate(users, start=1):
        row = _row(number, user)
        if rows.setdefault(row.user_id, row) is not row:
            raise Refusal(
                "Entry {number}: member {user_id} is listed twice. Fetch each page once, while nobody is playing.",
                number=number,
                user_id=str(row.user_id),
            )

    fields = dict.fromkeys(field for user in users for field in user)
    used = ("total",) if "total" in fields else _PARTS
    unused = tuple(excerpt(field) for field in fields if field not in _KNOWN)
    counts = (_chips(page.get("total_pages")) for page in pages)
    expected = max((count for count in counts if isinstance(count, int)), default=0)
    return list(rows.values()), Source("user_id", used, unused, max(expected - len(pages), 0))


def _documents(text: str) -> Iterator[Any]:
    """Pages saved one after another make a file of several documents."""
    place = 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, place)) and gap.end() < len(text):
        try:
            document, place = _DECODER.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise _damaged(error.lineno, error.colno) from None
        except RecursionError:
            raise _damaged(1, 1) from None
        yield document


def _row(number: int, user: Any) -> Row:
    if not (isinstance(user, dict) and "user_id" in user and ("total" in user or user.keys() >= set(_PARTS))):
        raise Refusal(
            "Entry {number} needs user_id, and either total or cash and bank. It begins “{text}”.",
            number=number,
            text=excerpt(", ".join(f"{k}: {v}" for k, v in user.items()) if isinstance(user, dict) else str(user)),
        )
    if (user_id := read_id(str(user["user_id"]))) is None:
        raise Refusal("Entry {number}: “{text}” is not a user ID.", number=number, text=excerpt(str(user["user_id"])))

    amounts: dict[str, int | float] = {}
    for field in "total", *_PARTS:
        if field not in user:
            continue
        if (chips := _chips(user[field])) is None:
            raise Refusal(
                "Entry {number}: the balance “{text}” is not a whole number. Write every digit, as in 12500.",
                number=number,
                text=excerpt(str(user[field])),
            )
        amounts[field] = chips
    if math.inf in amounts.values():
        return Row(user_id, None, math.inf)
    total = amounts.pop("total", None)
    parts = sum(amounts.values())
    if total is not None and len(amounts) == len(_PARTS) and parts != total:
        raise Refusal(
            "Entry {number}: cash and bank make {parts}, but the total is {total}. Correct it, or keep only the total.",
            number=number,
            parts=parts,
            total=total,
        )
    return Row(user_id, None, parts if total is None else total)


def _chips(value: object) -> int | float | None:
    return read_chips(value) if isinstance(value, str) and _WHOLE.fullmatch(value) else None


def _damaged(line: int, column: int) -> Refusal:
    return Refusal(
        "The JSON is damaged or cut short at line {line}, column {column}. Fetch it again.", line=line, column=column
    )
