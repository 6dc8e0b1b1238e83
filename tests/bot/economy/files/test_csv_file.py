import csv
import io
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.economy.files.csv_file import write
from bot.economy.files.reading import MAX_BYTES, too_large
from bot.economy.files.rows import Balance, Source
from domain.refusal import Refusal
from tests.balances import read_balances

seeded = settings(derandomize=True, deadline=None)

POBI, JASON, ACE = 812345678901234567, 912345678901234561, 712345678901234563
HEADER = "user_id,name,balance\n"
ROWS = f"{POBI},pobi,12500\n{JASON},jason,0\n"
SAMPLE = HEADER + ROWS
BALANCES = [Balance(POBI, "pobi", 12_500), Balance(JASON, "jason", 0)]


def read(text):
    return read_balances(text.encode()).balances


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
    "a row number called id": f"id,user,name,balance\n1,{POBI},pobi,12500\n2,{JASON},jason,0\n",
    "a name called user": f"user,id,balance\npobi,{POBI},12500\njason,{JASON},0\n",
    "a title in brackets": "[Balances]\n" + SAMPLE,
    "Korean": "사용자 ID,이름,잔액\n" + ROWS,
    "other Korean": "디스코드 아이디,닉네임,총 잔고\n" + ROWS,
    "Chinese": "用户ＩＤ,昵称,余额（筹码）\n" + ROWS,
    "IDs kept as text": f'{HEADER}="{POBI}",pobi,12500\n\'{JASON},jason,0\n',
    "IDs as a quoted formula and a mention": f'{HEADER}"=""{POBI}""",pobi,12500\n<@{JASON}>,jason,0\n',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert read(LAYOUTS[layout]) == BALANCES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_encoding_of_unicode_keeps_the_names(encoding):
    assert read_balances(f"{HEADER}{ACE},포비 🂡,5\n".encode(encoding)).balances == [Balance(ACE, "포비 🂡", 5)]


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Größe “café”"),
        ("cp1250", "Łukasz Żółć"),
        ("cp949", "포비 김민준 이서연 박지호 최수아"),
        ("gbk", "玩家一"),
        ("cp1251", "Игрок номер один"),
        ("cp932", "たろう"),
    ],
)
def test_a_code_page_gives_its_balances_and_never_a_guessed_name(encoding, name):
    assert read_balances(f"{HEADER}{ACE},{name},5\n".encode(encoding)).balances == [Balance(ACE, None, 5)]


@pytest.mark.parametrize("last_row", ["Total,,12", ",Total,12", "합계,,12", ",,12"])
def test_a_last_row_with_the_total_is_passed_over(last_row):
    text = f"{HEADER}{ACE},ace,5\n{POBI},pobi,7\n{last_row}\n"
    assert [row.balance for row in read_balances(text.encode()).balances] == [5, 7]


@pytest.mark.parametrize(("encoding", "header"), [("cp949", "사용자 ID,이름,잔액"), ("gbk", "用户ID,昵称,余额")])
def test_headings_as_excel_saves_them_in_korea_and_china(encoding, header):
    assert read_balances(f"{header}\n{ROWS}".encode(encoding)).balances == BALANCES


@pytest.mark.parametrize(
    "cell", ["12,500", "12.500", "12 500", "12'500", "12500.0", "12.500,00", "$12,500", "'12500", "1.2500E+04"]
)
def test_numbers(cell):
    assert read(f"user_id;balance\n{ACE};{cell}\n") == [Balance(ACE, None, 12_500)]


@pytest.mark.parametrize(
    ("headings", "cells", "used", "unused"),
    [
        ("cash,bank,total", "100,9000,9100", ["total"], []),
        ("cash,bank", "-100,9200", ["cash", "bank"], []),
        ("Wallet,Bank Balance", "100,9000", ["Wallet", "Bank Balance"], []),
        ("현금,은행 잔액", "100,9000", ["현금", "은행 잔액"], []),
        ("现金,银行余额", "100,9000", ["现金", "银行余额"], []),
        ("balance,bank,net worth", "100,9000,9100", ["net worth"], []),
        ("balance,bank", "9100,0", ["balance"], ["bank"]),
        ("total,bank", "9100,9000", ["total"], ["bank"]),
        ("cash,bank,Bank limit", "100,9000,50000", ["cash", "bank"], ["Bank limit"]),
        ("coins,,vault,balance", "1,2,3,9100", ["balance"], ["coins", "#3", "vault"]),
    ],
)
def test_every_column_is_counted_or_named_as_unused(headings, cells, used, unused):
    file = read_balances(f"User ID,{headings}\n{ACE},{cells}".encode())
    assert file.balances == [Balance(ACE, None, 9100)]
    assert file.source == Source("User ID", tuple(used), tuple(unused))


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("8.12346E+17,ace,5", "rounded the ID 8.12346E"),
        ('"8,12346E+17",ace,5', "rounded"),
        ("812345678901234560.0,ace,5", "rounded"),
        (f"{POBI},ace,5", f"{POBI} is listed twice, first on line 2"),
        *[
            (f"{ACE},ace,{cell}", "not a whole number")
            for cell in ["", "12.5", "NaN", "#DIV/0!", "1.25E+04", "1.250E+00", "9" * 5000]
        ],
        *[(f"{cell},ace,5", "not a user ID") for cell in ["", "nobody", "0", "1", "-7", 10**16 - 1, 2**63]],
        (f"{ACE},ace,12,500", "stray separator"),
        (f'{ACE},"ace,5\n8,"king,6', "quotation mark"),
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
        ("user_id,name\n7,ace", "headings are “user_id”, “name”. It needs .* balance"),
        (f"Stand: Mai\nBenutzer-ID;Guthaben\n{ACE};5", "headings are “Benutzer-ID”, “Guthaben”. It needs user_id"),
        (f"id,user,balance\n{POBI},{ACE},5", "Line 1: .*“id” and “user”"),
        (f"user_id,cash,bank,total\n{ACE},Infinity,0,5", f"Infinity .* {ACE}"),
        ("id,balance\n1,500", "Line 2: “1” is not a user ID"),
        (f"user_id,balance,bank\n{ACE},100,50", "Line 2: “balance” may or may not include “bank”"),
        (f"user_id,balance\n{ACE},(5)", rf"in debt \(1\): {ACE} \(-5\)"),
        (f"user_id,cash,bank\n{ACE},∞,5\n{POBI},0,-Infinity", rf"Infinity .* \(2\): {ACE}, {POBI}"),
        ("user_id,Balance,Total\n7,5,6", "Line 1: .*“Balance” and “Total”"),
        (f"user_id,cash,bank,total\n{ACE},1,2,4", "Line 2: cash and bank make 3, but the total is 4"),
        (f'user_id,balance,name\n{ACE},5,"ace\n8,6,king\n', "Line 2: .*quotation mark"),
        ("user_id,balance\n812345678901234000,5\n812345678901234000,6", "Line 2: .*rounded"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("ids", [[21154535154122752], [812345678901234000], [812345678901234000, JASON], [2**63 - 1]])
def test_ids_may_be_old_or_end_in_zeros_by_chance(ids):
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
    assert write(BALANCES) == SAMPLE


def test_an_export_leaves_out_numbers_that_are_nobody():
    assert write([*BALANCES, Balance(1, None, 500)]) == SAMPLE


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "a;=1", "a\t=1"])
def test_exported_names_cannot_run_as_formulas(name, separator):
    text = write([Balance(ACE, name, 5)])
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert read(text) == [Balance(ACE, name, 5)]


# Discord trims names and allows no control characters in them.
names = (st.text("a=-@'\",; \n") | st.text(st.characters(exclude_categories=["Cc", "Cs"]))).map(str.strip)
user_ids = st.integers(10**16, 2**63 - 1) | st.integers(10**14, 10**15 - 1).map(lambda digits: digits * 1000)
balances = st.builds(Balance, user_ids, names.map(lambda name: name or None), st.integers(0, 2**63 - 1))


@seeded
@given(st.lists(balances, min_size=1, unique_by=lambda row: row.user_id))
def test_an_export_reads_back(rows):
    assert read(write(rows)) == rows


@seeded
@given(st.integers(0, len(SAMPLE)), st.binary(max_size=8) | st.text('",;\n-0', max_size=4).map(str.encode))
def test_a_damaged_file_gives_balances_or_a_refusal(place, damage):
    with suppress(Refusal):
        rows = read_balances(SAMPLE[:place].encode() + damage + SAMPLE[place:].encode()).balances
        assert all(10**16 <= row.user_id < 2**63 and row.balance >= 0 for row in rows)
