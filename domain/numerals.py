"""Whole numbers in Korean and Chinese numerals, alone or mixed with digits: 오천, 5천5백, 一万零五十.

Both languages build numbers the same way, so one reader serves them. The libraries read only one or the other.
"""

import re

_ONE_TO_NINE = ["일一壹", "이二两兩贰", "삼三叁", "사四肆", "오五伍", "육六陆", "칠七柒", "팔八捌", "구九玖"]
_DIGITS = {digit: number for number, digits in enumerate(_ONE_TO_NINE, start=1) for digit in digits}
_UNITS = {10**12: "조", 10**8: "억亿億", 10**4: "만万萬", 1000: "천千仟", 100: "백百佰", 10: "십十拾"}
_ZERO = "零〇"
_ARABIC = re.compile(r"[1-9][0-9]*|[1-9],[0-9]{3}")


class AmbiguousNumeral(ValueError):
    """People say it for two different numbers."""


def read_numeral(text: str) -> int:
    """Raises ValueError if it is no numeral, and AmbiguousNumeral if it could be two."""
    text = text.strip()
    for unit, signs in _UNITS.items():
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
