import csv
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.economy.balances_csv import MAX_BYTES, Balance, read_balances, too_large, write_balances
from domain.amounts import MAX_GRANT
from domain.refusal import Refusal

seeded = settings(derandomize=True, deadline=None)

POBI, JASON = 812345678901234567, 912345678901234561
HEADER = "user_id,name,balance\n"
ROWS = f"{POBI},pobi,12500\n{JASON},jason,0\n"
SAMPLE = HEADER + ROWS
BALANCES = [Balance(POBI, "pobi", 12_500), Balance(JASON, "jason", 0)]


def read(text):
    return read_balances(text.encode())


LAYOUTS = {
    "plain": SAMPLE,
    **{f"separated by {separator!r}": SAMPLE.replace(",", separator) for separator in [";", "\t", "|", "，"]},
    "padded": SAMPLE.replace(",", " , "),
    "exponents with every digit": f"{HEADER}{POBI},pobi,1.2500E+04\n{JASON},jason,0E+00\n",
    "quoted and padded": f'"user_id", "name", "balance"\n"{POBI}" , "pobi" , "12500"\n"{JASON}", "jason", "0"',
    "CRLF": SAMPLE.replace("\n", "\r\n"),
    "CR": SAMPLE.replace("\n", "\r"),
    "Ctrl-Z at the end": SAMPLE + "\x1a",
    "Excel's sep line": "sep=;\n" + SAMPLE.replace(",", ";"),
    "titles": "Each member and their balance\n2025,,\nSeason 3; final,,\n\n" + SAMPLE,
    "empty rows": SAMPLE.replace("\n", "\n\n,,\n  \n"),
    "trailing separators": SAMPLE.replace("\n", ",\n"),
    "repeated header": SAMPLE.replace(f"{JASON}", f"{HEADER}{JASON}"),
    "header sorted to the end": ROWS + HEADER,
    "other order and case": f"BALANCE,User ID,Username\n12500,{POBI},pobi\n0,{JASON},jason\n",
    "other columns": f'id,name,userId,chips,note\n1,pobi,{POBI},12500,"two,\nlines"\n2,jason,{JASON},0\n',
    "IDs kept as text": f'{HEADER}="{POBI}",pobi,12500\n\'{JASON},jason,0\n',
    "IDs as a quoted formula and a mention": f'{HEADER}"=""{POBI}""",pobi,12500\n<@{JASON}>,jason,0\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert read(LAYOUTS[layout]) == BALANCES


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(encoding, "포비 🂡") for encoding in ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]],
        ("cp1252", "Größe “café”"),
        ("cp949", "포비"),
        ("gbk", "玩家一"),
        ("cp1251", "Игрок номер один"),
        ("cp932", "たろう"),
    ],
)
def test_encodings(encoding, name):
    assert read_balances(f"{HEADER}7,{name},5\n".encode(encoding)) == [Balance(7, name, 5)]


@pytest.mark.parametrize(
    "cell", ["12,500", "12.500", "12 500", "12'500", "12500.0", "12.500,00", "$12,500", "'12500", "1.2500E+04"]
)
def test_numbers(cell):
    assert read(f"user_id;balance\n7;{cell}\n") == [Balance(7, None, 12_500)]


@pytest.mark.parametrize("text", ["user_id,cash,bank,total\n7,-500,13000,12500", "user_id,cash,bank\n7,-500,13000"])
def test_cash_and_bank_make_one_balance(text):
    assert read(text) == [Balance(7, None, 12_500)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("8.12346E+17,ace,5", "rounded the ID 8.12346E"),
        ('"8,12346E+17",ace,5', "rounded"),
        ("812345678901234560.0,ace,5", "rounded"),
        (f"{POBI},ace,5", f"{POBI} is listed twice, first on line 2"),
        ("7,ace,-5", "negative"),
        ("7,ace,(5)", "negative"),
        (f"7,ace,{MAX_GRANT + 1}", "up to 1,000,000,000,000"),
        (f"7,ace,{'9' * 5000}", "up to 1,000,000,000,000"),
        *[(f"7,ace,{cell}", "not a whole number") for cell in ["", "12.5", "NaN", "#DIV/0!", "1.25E+04", "1.250E+00"]],
        *[(f"{cell},ace,5", "not a user ID") for cell in ["", "Total", "0", "-7", 2**63]],
        ("7,ace,12,500", "stray separator"),
        ('7,"ace,5\n8,"king,6', "quotation mark"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(row, cause):
    with pytest.raises(Refusal, match=f"^Line 5: .*{cause}"):
        read(f"{SAMPLE}\n{row}\n")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (HEADER, "empty"),
        (ROWS, "needs a header"),
        ("user_id,name\n7,ace", "needs a header"),
        ("user_id,Balance,Total\n7,5,6", "Line 1: .*“Balance” and “Total”"),
        ("user_id,cash,bank,total\n7,1,2,4", "Line 2: cash and bank make 3, but the total is 4"),
        ('user_id,balance,name\n7,5,"ace\n8,6,king\n', "Line 2: .*quotation mark"),
        ("user_id,balance\n812345678901234000,5\n812345678901234000,6", "Line 2: .*rounded"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("ids", [[100, 2000], [812345678901234000], [812345678901234000, JASON], [2**63 - 1]])
def test_ids_may_be_short_or_end_in_zeros_by_chance(ids):
    assert [row.user_id for row in read(HEADER + "".join(f"{user_id},,5\n" for user_id in ids))] == ids


def test_a_workbook_is_refused():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", SAMPLE)
    with pytest.raises(Refusal, match="save it as CSV"):
        read_balances(workbook.getvalue())


def test_a_file_over_the_limit_is_refused():
    with pytest.raises(Refusal, match="10 MB") as refused:
        read(SAMPLE.ljust(MAX_BYTES + 1))
    assert str(refused.value) == str(too_large())


def test_an_export_is_plain_csv():
    assert write_balances(BALANCES) == SAMPLE


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\t=1"])
def test_exported_names_cannot_run_as_formulas(name, separator):
    text = write_balances([Balance(7, name, 5)])
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert read(text) == [Balance(7, name, 5)]


# Discord trims names and allows no control characters in them.
names = (st.text("a=-@'\",; \n") | st.text(st.characters(exclude_categories=["Cc", "Cs"]))).map(str.strip)
user_ids = st.integers(1, 2**63 - 1) | st.integers(10**14, 10**15 - 1).map(lambda digits: digits * 1000)
balances = st.builds(Balance, user_ids, names.map(lambda name: name or None), st.integers(0, MAX_GRANT))


@seeded
@given(st.lists(balances, min_size=1, unique_by=lambda row: row.user_id))
def test_an_export_reads_back(rows):
    assert read(write_balances(rows)) == rows


@seeded
@given(st.integers(0, len(SAMPLE)), st.binary(max_size=8) | st.text('",;\n-0', max_size=4).map(str.encode))
def test_a_damaged_file_gives_storable_balances_or_a_refusal(place, damage):
    with suppress(Refusal):
        rows = read_balances(SAMPLE[:place].encode() + damage + SAMPLE[place:].encode())
        assert all(0 < row.user_id < 2**63 and 0 <= row.balance <= MAX_GRANT for row in rows)
