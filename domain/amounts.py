"""Amounts of chips as people type them. The arithmetic is all in integers: through a float, 2.01k is 2,009."""

import re
from fractions import Fraction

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

_CURRENCY = r"\s?(?:[$€£¥₩]|chips?|칩|원|元|块|筹码|籌碼)?"
_AMOUNT = re.compile(
    rf"""
    (?P<sign>[-+]?) \s? [$€£¥₩]? \s? (?P<inner_sign>-?)
    (?=\.?[0-9])
    (?P<whole> [1-9][0-9]{{0,2}} (?P<grouping>[,._'\s]) [0-9]{{3}} (?:(?P=grouping)[0-9]{{3}})* | [0-9]* )
    (?: (?P<point>[.,]) (?P<decimals>[0-9]+) )?
    (?: e (?P<exponent>[-+]?[0-9]+) | \s? (?P<unit>{"|".join(_UNITS)}) )?
    {_CURRENCY}
    """,
    re.VERBOSE,
)
_NUMERAL = re.compile(rf"(?P<sign>[-+]?)\s?[$€£¥₩]?\s?(?P<numeral>.+?){_CURRENCY}")
_PERCENT = re.compile(r"([0-9]+) ?%")

_ONE_TO_NINE = ["일一壹", "이二两兩贰", "삼三叁", "사四肆", "오五伍", "육六陆", "칠七柒", "팔八捌", "구九玖"]
_DIGITS = {digit: number for number, digits in enumerate(_ONE_TO_NINE, start=1) for digit in digits}
_POWERS = {10**12: "조", 10**8: "억亿億", 10**4: "만万萬", 1000: "천千仟", 100: "백百佰", 10: "십十拾"}
_ZERO = "零〇"
_ARABIC = re.compile(r"[1-9][0-9]*|[1-9],[0-9]{3}")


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
    """Read a number of chips, such as `1,000`, `2.5k`, `75e3`, `오천` or `一万`, of at most `MAX_GRANT`."""
    tidy = _tidy(text)
    chips = _read_digits(match, text) if (match := _AMOUNT.fullmatch(tidy)) else _read_words(tidy, text)
    if chips == 0 and not allow_zero:
        raise Refusal("The amount must be above zero, such as 500.")
    if chips > MAX_GRANT:
        raise Refusal("That amount is too large. Type a number up to {most}, such as 500.", most=MAX_GRANT)
    return chips


def _read_digits(amount: re.Match[str], text: str) -> int:
    if _is_ambiguous(amount):
        raise _ambiguous(text)
    if amount["sign"] == "-" or amount["inner_sign"]:
        raise _negative()
    decimals = amount["decimals"] or ""
    digits = amount["whole"].replace(amount["grouping"] or "", "") + decimals
    # Past these bounds the number is too large or not whole all the same, and working it out could take for ever.
    exponent = max(-2 * _MAX_LENGTH, min(int(amount["exponent"] or 0), 2 * _MAX_LENGTH))
    chips = int(digits) * _UNITS.get(amount["unit"], 1) * Fraction(10) ** (exponent - len(decimals))
    if chips.denominator > 1:
        raise Refusal("Chips come whole, and “{text}” does not. Type a number such as 500.", text=excerpt(text))
    if amount["exponent"] and chips > MAX_BET:
        # Spreadsheets write larger numbers this way, with their last digits lost.
        raise Refusal("That amount is too large. Type a number up to {most}, such as 500.", most=MAX_BET)
    return int(chips)


def _read_words(tidy: str, text: str) -> int:
    if not (amount := _NUMERAL.fullmatch(tidy)):
        raise _not_a_number(text)
    try:
        chips = read_numeral(amount["numeral"])
    except AmbiguousNumeral:
        raise _ambiguous(text) from None
    except ValueError:
        raise _not_a_number(text) from None
    if amount["sign"] == "-":
        raise _negative()
    return chips


class AmbiguousNumeral(ValueError):
    """People say it for two different numbers."""


def read_numeral(text: str) -> int:
    """Read a whole number in Korean or Chinese numerals, alone or mixed with digits: 오천, 5천5백, 一万零五十.

    Both languages build numbers the same way, and the libraries read only one or the other. Raises ValueError if it is
    no numeral, and AmbiguousNumeral if it could be two.
    """
    text = text.strip()
    for unit, signs in _POWERS.items():
        if len(parts := re.split(f"[{signs}]", text, maxsplit=1)) == 2:
            before, after = parts
            times = read_numeral(before) if before else 1
            rest = _read_rest(after.strip(), unit) if after else 0
            if rest >= unit or (unit < 10**4 and times > 9):
                break
            return times * unit + rest
    if text in _DIGITS:
        return _DIGITS[text]
    if _ARABIC.fullmatch(text):
        return int(text.replace(",", ""))
    raise ValueError(f"{text!r} is not a numeral.")


def _read_rest(text: str, unit: int) -> int:
    """What follows a unit. Speech leaves out a last unit, which 零 shows has not been done."""
    if text[0] in _ZERO:
        return read_numeral(text[1:])
    rest = read_numeral(text)
    if unit == 10:
        return rest
    if text in _DIGITS and not "가" <= text <= "힣":
        return rest * unit // 10  # 一万五 is 15,000
    # 1万5 is 15,000 in Chinese and 10,005 in Korean. 1억5천 is said for 1억5천만.
    if (len(text) == 1 and text.isascii()) or (unit >= 10**8 and rest < 10**4):
        raise AmbiguousNumeral
    return rest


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
    grouping, point, decimals = amount.group("grouping", "point", "decimals")
    unit = amount["unit"] or amount["exponent"]
    if not point:
        return bool(unit) and grouping in (",", ".") and amount["whole"].count(grouping) == 1  # 1,500k
    if grouping:
        return grouping == point  # 1,000,00
    return not unit and len(decimals) > 2  # 1000,000 and 1,0000


def _ambiguous(text: str) -> Refusal:
    return Refusal(
        "“{text}” can be read in more than one way. Type it in plain digits, such as 1500.", text=excerpt(text)
    )


def _negative() -> Refusal:
    return Refusal("An amount cannot be negative. Type a number such as 500.")


def _not_a_number(text: str) -> Refusal:
    if not text.strip():
        return Refusal("The amount is empty. Type a number such as 500.")
    return Refusal("“{text}” is not a number of chips. Type a number such as 500, 1,000 or 2.5k.", text=excerpt(text))
