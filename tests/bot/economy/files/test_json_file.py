import json

import pytest

from bot.economy.files.rows import Balance, Source
from domain.refusal import Refusal
from tests.balances import read_balances

POBI, JASON = 812345678901234567, 912345678901234561
FIRST = {"rank": "1", "user_id": str(POBI), "cash": -500, "bank": 13_000, "total": 12_500}
SECOND = {"rank": "2", "user_id": str(JASON), "cash": 0, "bank": 0, "total": 0}
PAGES = [{"users": [FIRST], "page": 1, "total_pages": 2}, {"users": [SECOND], "page": 2, "total_pages": 2}]


def with_second(**fields):
    return json.dumps([FIRST, SECOND | fields])


LAYOUTS = {
    "a list": json.dumps([FIRST, SECOND]),
    "indented": json.dumps([FIRST, SECOND], indent=2),
    "one page": json.dumps({"users": [FIRST, SECOND], "total_pages": 1}),
    "a list of pages": json.dumps(PAGES),
    "pages saved end to end": "".join(map(json.dumps, PAGES)),
    "a user a line": "\n".join(map(json.dumps, [FIRST, SECOND])),
    "numbers of other types": with_second(user_id=JASON, cash="0", bank=0.0),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    file = read_balances(LAYOUTS[layout].encode())
    assert file.balances == [Balance(POBI, None, 12_500), Balance(JASON, None, 0)]
    assert file.source == Source("user_id", ("total",), ("rank",))


def test_cash_and_bank_are_added_up_where_there_is_no_total():
    file = read_balances(json.dumps([{"user_id": POBI, "cash": 1, "bank": 2**53}]).encode())
    assert (file.balances[0].balance, file.source.chip_columns) == (2**53 + 1, ("cash", "bank"))


def test_pages_that_were_not_fetched_are_counted():
    assert read_balances(json.dumps(PAGES[0]).encode()).source.missing_pages == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (with_second(cash="Infinity", total="Infinity"), f"Infinity .* {JASON}"),
        (with_second(bank=float("-inf")), f"Infinity .* {JASON}"),
        (with_second(total=5), "Entry 2: cash and bank make 0, but the total is 5"),
        *[(with_second(cash=cash), "Entry 2: .* not a whole number") for cash in (12.125, None, True, 1e21, "a")],
        *[(with_second(user_id=user_id), "Entry 2: .* not a user ID") for user_id in (2, None, float(JASON))],
        (with_second(user_id=POBI), f"Entry 2: member {POBI} is listed twice"),
        ('{"error": "401: Unauthorized"}', "Entry 1 needs user_id.*401: Unauthorized"),
        (LAYOUTS["a list"][:50], "damaged or cut short at line 1"),
        ("```json\n" + LAYOUTS["a list"], "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"users": []}', "empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_balances(text.encode())
