from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.amounts import MAX_GRANT, parse_amount, parse_chips
from domain.refusal import Refusal

seeded = settings(derandomize=True, deadline=None)


def cases(table):
    return [(text, outcome) for outcome, texts in table.items() for text in texts]


NUMBERS = {
    100: ["100.00", "100,00", "+100", "0100", "1백"],
    500: [".5k", "0.500k", "500칩", "500 筹码"],
    1_000: [
        *["1000", " 1,000 ", "1 000", "1_000", "1.000", "１０００", "$1000", "1000 chips", "1k", "1K"],
        *["1'000", "1\N{NARROW NO-BREAK SPACE}000", "1，000", "1,000.00", "1.000,00 €", "1 k chips"],
    ],
    2_010: ["2.01k"],
    2_500: ["2,5k"],
    5_000: ["5천", "5千"],
    10_000: ["1만", "1万", "1萬", "1w", "1만 칩"],
    15_000: ["1만5천", "1만 5천", "1万5千", "1万5000", "1만 5,000", "1.5万"],
    1_500_000: ["1.5m", "1,500,000", "1.500.000", "1 500k", "150만"],
    50_000_000: ["5천만", "5千万"],
    100_000_000: ["1억", "1亿"],
    MAX_GRANT: ["1,000,000,000,000", "1000b", "1조", "一万亿"],
}
EXPONENTS = {1_000: ["1e3", "1E3", "1e+03", "10000e-1"], 2_010: ["2.01e3"], 75_000: ["75e3"], 10**9: ["1e9"]}
NUMERALS = {
    15: ["십오", "十五"],
    105: ["백오", "一百零五"],
    350: ["삼백오십", "三百五十", "三百五", "3백50"],
    500: ["五百", "오백 원", "伍佰元", "五百块"],
    2_500: ["两千五", "二千五百", "이천오백"],
    5_000: ["오천"],
    5_500: ["5천5백", "5천 5백원", "5千5百"],
    10_000: ["만원", "만", "일만", "一万", "₩만"],
    10_050: ["一万零五十", "만오십", "1万零50"],
    10_500: ["1만 500", "만 오백"],
    15_000: ["만오천원", "만 5천", "一万五", "一萬五千"],
    123_456: ["십이만 삼천사백오십육", "十二万三千四百五十六", "12만3456"],
    150_000_000: ["1억5천만", "一亿五", "一亿五千万"],
    100_005_000: ["一亿零五千"],
}
REFUSED = {
    "empty": ["", "  "],
    "above zero": ["0", "0.00", "0k"],
    "negative": ["-50", "−50", "-$50", "$-50", "-오천", "-1e3"],
    "whole": ["1.5", "1,5", "1.0001k", "1e-3", "1.2345e3", "1e-" + "9" * 50],
    "more than one way": ["1,500k", "1.500k", "1000,000", "1,0000", "1,000,00", "1万5", "1억5천", "1,500e3"],
    "too large": ["1000000000001", "9" * 60, "1.23457E+11", "1e" + "9" * 50, "이조"],
    "not a number": [
        *["-50x", "1,00,0", "1e", "e3", "1e3k", "nan", "inf", "abc", "k", "$", "10²", "1 2", "1.5만5천", "{0}"],
        *["만만", "오오", "백천", "천천", "五百零", "一万两万", "원", "1천5000"],
    ],
}
SHARES = {
    9_999: ["all", "MAX", " All  in ", "100%", "올인", "전부", "최대", "全部", "梭哈", "最大"],
    4_999: ["half", "50 %", "절반", "一半"],
    2_499: ["25%", "２５％"],
    100: ["min", "1%", "최소", "最小"],
}


@pytest.mark.parametrize(("text", "chips"), [*cases(NUMBERS), *cases(EXPONENTS), *cases(NUMERALS)])
def test_numbers_are_read_as_people_type_them(text, chips):
    assert parse_chips(text) == parse_amount(text) == chips


@pytest.mark.parametrize("parse", [parse_chips, parse_amount])
@pytest.mark.parametrize(("text", "cause"), cases(REFUSED))
def test_a_refusal_names_the_cause_and_gives_an_example(parse, text, cause):
    with pytest.raises(Refusal, match=f"{cause}.*such as"):
        parse(text)


def test_zero_is_read_where_it_is_allowed():
    assert parse_chips("0", allow_zero=True) == 0


@pytest.mark.parametrize(("text", "chips"), cases(SHARES))
def test_shares_round_down(text, chips):
    assert parse_amount(text).of(9_999, 100, 50_000) == chips


@pytest.mark.parametrize(("balance", "chips"), [(1_000_000, 50_000), (150, 100), (0, 100)])
def test_a_share_stays_inside_the_limits(balance, chips):
    assert parse_amount("half").of(balance, 100, 50_000) == chips


@pytest.mark.parametrize("text", ["0%", "101%", "-5%", "12.5%", "%"])
def test_a_percentage_is_whole_and_at_most_everything(text):
    with pytest.raises(Refusal, match="1% to 100%"):
        parse_amount(text)


@pytest.mark.parametrize("text", ["all", "half", "25%"])
def test_a_share_is_no_number_of_chips(text):
    with pytest.raises(Refusal, match="Type a number"):
        parse_chips(text)


@pytest.mark.parametrize("piece", ["9", "1,000", "1 ", "%"])
def test_a_flood_of_text_gets_a_short_refusal(piece):
    with pytest.raises(Refusal) as refused:
        parse_amount(piece * 1_000_000)
    assert len(str(refused.value)) < 120


@seeded
@given(st.integers(1, MAX_GRANT), st.sampled_from(["", ",", ".", " ", "_", "'"]))
def test_any_grouping_of_thousands_reads_back(chips, comma):
    assert parse_chips(f"{chips:,}".replace(",", comma)) == chips


@seeded
@given(st.integers(1, 10**9), st.integers(0, 99))
def test_decimals_are_exact(whole, hundredths):
    assert parse_chips(f"{whole - 1}.{hundredths:02}k", allow_zero=True) == (whole - 1) * 1000 + hundredths * 10


def spelled(number, digits, units, zero):
    """As a schoolbook writes a number below 10^8, with `zero` for each run of missing places."""
    words, gap = "", False
    for place, digit in zip(range(7, -1, -1), map(int, f"{number:08}"), strict=True):
        if digit:
            words += zero * gap + digits[digit - 1] + ["", *units][place % 4]
        gap = bool(words) and not digit
        if place == 4 and words:
            words += units[3]
    return words


@seeded
@given(st.lists(st.sampled_from("00159"), min_size=1, max_size=8).map("".join).map(int).filter(bool))
def test_any_number_spelled_out_reads_back(chips):
    assert parse_chips(spelled(chips, "一二三四五六七八九", "十百千万", "零")) == chips
    assert parse_chips(spelled(chips, "일이삼사오육칠팔구", "십백천만", "")) == chips


@seeded
@given(st.text("0159,. -$ekm만천억오五零", max_size=10) | st.text())
def test_any_text_is_a_number_in_range_or_is_refused(text):
    with suppress(Refusal):
        assert 1 <= parse_chips(text) <= MAX_GRANT
