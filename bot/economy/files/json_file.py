"""Balances as bots keep them in JSON: lists of members, whole or in pages, or members as keys, perhaps by server."""

import json
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

from bot.economy.files.headings import Meaning, meaning_of
from bot.economy.files.rows import MOST_ROWS, Row, Source, no_rows_for_this_server, read_chips, read_id, too_many_rows
from domain.amounts import excerpt
from domain.ids import MemberId
from domain.refusal import Refusal

# Numbers are kept as they were written, since a float would round an ID or a large balance.
_NUMBERS_AS_TEXT: dict[str, Any] = {
    "parse_int": str,
    "parse_float": lambda text: re.sub(r"\.0+$", "", text),
    "parse_constant": str,
}
# Parsing costs many times the text's size, so its parts are counted first.
_MOST_CONTAINERS, _MOST_VALUES = 2 * MOST_ROWS, 6 * MOST_ROWS
_BETWEEN_DOCUMENTS = re.compile(r"[\s,\ufeff]*")
_WHOLE = re.compile(r"-?(?:[0-9]+|Infinity)")
_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[\[\]{])')
_DEEPEST = 6
_LIST_NAMES = (
    "users",
    "members",
    "players",
    "balances",
    "accounts",
    "leaderboard",
    "economy",
    "data",
    "guilds",
    "servers",
)
_PARTS = "cash", "bank"
_FIELDS: dict[Meaning | None, str] = {
    Meaning.USER_ID: "user_id",
    Meaning.ANY_ID: "user_id",
    Meaning.MEMBER: "user_id",
    Meaning.SERVER: "server",
    Meaning.TOTAL: "total",
    Meaning.BALANCE: "balance",
    Meaning.MONEY: "balance",
    Meaning.CASH: "cash",
    Meaning.BANK: "bank",
}


def is_json(text: str) -> bool:
    """Or meant to be. A bracket alone is not enough, since a CSV's title may begin with one."""
    return bool(_START.match(text)) or '"user_id":' in text[:1000]


def read(text: str, server: int | None) -> tuple[list[Row], Source]:
    if text.count("[") + text.count("{") > _MOST_CONTAINERS or text.count(",") > _MOST_VALUES:
        raise too_many_rows()
    documents = list(_documents(text))
    rows, elsewhere, named = dict[MemberId, Row](), Counter[int](), dict[str, str | None]()
    for number, entry in enumerate(_entries(documents), start=1):
        fields = _fields(number, entry, named)
        if server and (theirs := read_id(str(fields.get("server")))) and theirs != server:
            elsewhere[theirs] += 1
        elif len(rows) == MOST_ROWS:
            raise too_many_rows()
        elif rows.setdefault((row := _row(number, fields)).user_id, row) is not row:
            raise _listed_twice(number, row.user_id)
    if elsewhere and not rows:
        raise no_rows_for_this_server(elsewhere)

    def called(*meanings: str | None) -> tuple[str, ...]:
        return tuple(excerpt(name) for name, meaning in named.items() if meaning in meanings)

    pages = [
        page
        for each in documents
        for page in (each if isinstance(each, list) else [each])
        if _list_in(page) is not None
    ]
    counts = (_chips(page.get("total_pages")) for page in pages)
    missing = max((count for count in counts if isinstance(count, int)), default=0) - len(pages)
    chips = called("total") or called("balance") or called(*_PARTS)
    return list(rows.values()), Source(
        "/".join(called("user_id")), chips, called(None), max(missing, 0), elsewhere.total()
    )


def _entries(value: Any, depth: int = 0) -> Iterator[Any]:
    """What should each be one member, found in lists, under keys that are IDs, and under a key such as `users`."""
    if depth > _DEEPEST:
        raise _unknown_shape()
    if isinstance(value, list):
        for item in value:
            yield from _entries(item, depth + 1)
    elif (listed := _list_in(value)) is not None:
        server = {name: each for name, each in value.items() if meaning_of(name) is Meaning.SERVER}
        yield from ({**server, **entry} if isinstance(entry, dict) else entry for entry in _entries(listed, depth + 1))
    elif _is_keyed_by_ids(value):
        for key, held in value.items():
            if isinstance(held, list) or _is_keyed_by_ids(held) or _list_in(held) is not None:
                yield from ({"server": key, **it} if isinstance(it, dict) else it for it in _entries(held, depth + 1))
            elif held != {}:
                fields = held if isinstance(held, dict) else {"balance": held}
                yield {name: each for name, each in fields.items() if _FIELDS.get(meaning_of(name)) != "user_id"} | {
                    "user_id": key
                }
    else:
        yield value


def _is_keyed_by_ids(value: Any) -> bool:
    return isinstance(value, dict) and any(map(read_id, value))


def _list_in(value: Any) -> Any:
    """The members that an object holds under one name. None if it holds none, or is a member itself."""
    if not isinstance(value, dict) or _is_keyed_by_ids(value) or "user_id" in value:
        return None
    lists = [held for name, held in value.items() if name.lower() in _LIST_NAMES and isinstance(held, list | dict)]
    if len(lists) > 1:
        raise _unknown_shape()
    return lists[0] if lists else None


def _fields(number: int, entry: Any, named: dict[str, str | None]) -> dict[str, Any]:
    """An entry under the usual names. `named` learns what each of the file's own names means."""
    fields: dict[str, Any] = {}
    for name, value in entry.items() if isinstance(entry, dict) else ():
        if name not in named:
            named[name] = _FIELDS.get(meaning_of(name))
        if (field := named[name]) is None or (field == "user_id" and field in fields and not read_id(str(value))):
            continue
        if field in fields and fields[field] != value and (field != "user_id" or read_id(str(fields[field]))):
            raise Refusal(
                "Entry {number}: “{name}” could mean the same as another field. Remove one.",
                number=number,
                name=excerpt(name),
            )
        fields[field] = value
    if "balance" in fields and "total" not in fields:
        if _chips(fields.get("bank", "0")) != 0 or _chips(fields.get("cash", "0")) != 0:
            raise Refusal(
                "Entry {number}: the balance may or may not include the cash or the bank. Name the two parts cash and "
                "bank to add them up, or rename the balance to total.",
                number=number,
            )
        fields = {name: value for name, value in fields.items() if name not in _PARTS} | {"total": fields["balance"]}
    if "user_id" not in fields or not fields.keys() & {"total", "cash"}:
        begins = (
            ", ".join(f"{name}: {value}" for name, value in islice(entry.items(), 5))
            if isinstance(entry, dict)
            else entry
        )
        raise Refusal(
            "Entry {number} needs user_id, and either total or cash and bank. It begins “{text}”. If the file has "
            "another shape, save it as a CSV with the columns user_id and balance.",
            number=number,
            text=excerpt(str(begins)),
        )
    return fields


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would let a member who is listed twice pass."""
    if len(found := dict(pairs)) < len(pairs):
        for name, count in Counter(name for name, _ in pairs).items():
            if count > 1 and (user_id := read_id(name)):
                raise _listed_twice(list(found).index(name) + 1, user_id)
    return found


def _listed_twice(number: int, user_id: MemberId) -> Refusal:
    return Refusal(
        "Entry {number}: member {user_id} is listed twice. Fetch each page once, while nobody is playing.",
        number=number,
        user_id=str(user_id),
    )


def _unknown_shape() -> Refusal:
    return Refusal(
        "I cannot tell where this JSON keeps its balances. Save them as a CSV with the columns user_id and balance."
    )


def _documents(text: str) -> Iterator[Any]:
    """Pages saved one after another make a file of several documents."""
    decoder, place = json.JSONDecoder(object_pairs_hook=_object, **_NUMBERS_AS_TEXT), 0
    while (gap := _BETWEEN_DOCUMENTS.match(text, place)) and gap.end() < len(text):
        try:
            document, place = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise _damaged(error.lineno, error.colno) from None
        except RecursionError:
            raise _damaged(1, 1) from None
        yield document


def _row(number: int, user: dict[str, Any]) -> Row:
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
