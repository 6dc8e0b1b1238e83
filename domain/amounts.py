"""Amounts of chips as people type them. The arithmetic is all in integers: through a float, 2.01k is 2,009."""

import re

import msgspec

from domain.refusal import Refusal

MAX_BET = 10**9
MAX_GRANT = 10**12

_MAX_LENGTH = 64  # no amount is longer, and the bound keeps every pattern and conversion below quick

_UNITS = {
    unit: size
    for size, units in {
        10**2: "백 百",
        10**3: "k 천 千",
        10**4: "w 만 万 萬",
        10**5: "십만 十万 十萬",
        10**6: "m 백만 百万 百萬",
        10**7: "천만 千万 千萬",
        10**8: "억 亿 億",
        10**9: "b",
    }.items()
    for unit in units.split()
}
_PERCENT_WORDS = {
    word: percent
    for percent, words in {
        100: ("all", "all in", "all-in", "allin", "max", "올인", "전부", "최대", "全部", "全押", "梭哈", "最大"),
        50: ("half", "절반", "一半"),
        0: ("min", "최소", "最小"),
    }.items()
    for word in words
}

# Full-width forms and typeset signs. NFKC would do most of this, but it also turns 10² into 102.
_TO_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("。−–’￥￦", ".--'¥₩")

_AMOUNT = re.compile(
    rf"""
    (?P<sign>[-+]?) \s? [$€£¥₩]? \s? (?P<inner_sign>-?)
    (?=\.?[0-9])
    (?P<whole> [1-9][0-9]{{0,2}} (?P<grouping>[,._'\s]) [0-9]{{3}} (?:(?P=grouping)[0-9]{{3}})* | [0-9]* )
    (?: (?P<point>[.,]) (?P<decimals>[0-9]+) )?
    \s? (?P<unit>{"|".join(_UNITS)})?
    \s? (?:[$€£¥₩]|chips?|칩|원|筹码|籌碼)?
    """,
    re.VERBOSE,
)
# 1만5천 and 1万5000 are 1.5만. A bare 1万5 is left out: it is 15,000 in Chinese and 10,005 in Korean.
_MYRIADS = re.compile(r"([0-9]) ?[만万萬] ?(?:([0-9]) ?[천千]|([0-9]),?([0-9]{3})(?![0-9]))")
_PERCENT = re.compile(r"([0-9]+) ?%")


class Share(msgspec.Struct, frozen=True):
    """A part of a balance that is not known yet. `min` is 0%, which the lower limit then lifts."""

    percent: int

    def of(self, balance: int, low: int, high: int) -> int:
        """This share of `balance`, rounded down and kept inside `low`..`high`."""
        return max(low, min(high, balance * self.percent // 100))


def parse_amount(text: str) -> int | Share:
    """Read a bet: a number of chips, or a share of the balance such as `all`, `half`, `min` or `25%`."""
    tidy = _tidy(text)
    if tidy in _PERCENT_WORDS:
        return Share(_PERCENT_WORDS[tidy])
    if not tidy.endswith("%"):
        return parse_chips(text)
    match = _PERCENT.fullmatch(tidy)
    if not match or not 1 <= int(match[1]) <= 100:
        raise Refusal("A share of your chips is a whole percentage from 1% to 100%, such as 25%.")
    return Share(int(match[1]))


def parse_chips(text: str, *, allow_zero: bool = False) -> int:
    """Read a number of chips, such as `1,000`, `2.5k` or `1만`, of at most `MAX_GRANT`."""
    match = _AMOUNT.fullmatch(_MYRIADS.sub(r"\1.\2\3\4만", _tidy(text)))
    if not match:
        raise _not_a_number(text)
    if _is_ambiguous(match):
        raise Refusal(
            "“{text}” can be read in more than one way. Type it in plain digits, such as 1500.", text=excerpt(text)
        )

    decimals = match["decimals"] or ""
    digits = match["whole"].replace(match["grouping"] or "", "") + decimals
    scale: int = 10 ** len(decimals)
    chips, fraction = divmod(int(digits) * _UNITS.get(match["unit"], 1), scale)
    if match["sign"] == "-" or match["inner_sign"]:
        raise Refusal("An amount cannot be negative. Type a number such as 500.")
    if fraction:
        raise Refusal("Chips come whole, and “{text}” does not. Type a number such as 500.", text=excerpt(text))
    if chips == 0 and not allow_zero:
        raise Refusal("The amount must be above zero, such as 500.")
    if chips > MAX_GRANT:
        raise Refusal("That amount is too large. Type a number up to {most}, such as 500.", most=MAX_GRANT)
    return chips


def excerpt(text: str) -> str:
    """The start of what someone typed, on one line and short enough to quote back."""
    line = " ".join(text.strip()[:_MAX_LENGTH].split())
    return line if len(line) <= 30 else line[:29] + "…"


def _tidy(text: str) -> str:
    text = text.strip()
    if len(text) > _MAX_LENGTH:
        raise _not_a_number(text)
    return " ".join(text.translate(_TO_ASCII).lower().split())


def _is_ambiguous(amount: re.Match[str]) -> bool:
    """Whether a mark could as well set off thousands as decimals."""
    grouping, point, decimals, unit = amount.group("grouping", "point", "decimals", "unit")
    if not point:
        return bool(unit) and grouping in (",", ".") and amount["whole"].count(grouping) == 1  # 1,500k
    if grouping:
        return grouping == point  # 1,000,00
    return not unit and len(decimals) > 2  # 1000,000 and 1,0000


def _not_a_number(text: str) -> Refusal:
    if not text.strip():
        return Refusal("The amount is empty. Type a number such as 500.")
    return Refusal("“{text}” is not a number of chips. Type a number such as 500, 1,000 or 2.5k.", text=excerpt(text))
