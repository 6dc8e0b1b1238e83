"""Chinese and Korean dates and times of day, put in a form that the date library reads rightly.

Left alone, it misses 晚上8点半 and 3月6日, and takes 20일, the twentieth, for twenty days from now.
"""

import re

from domain.amounts import read_numeral

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_SYNONYMS = {"今晚": "今天晚上", "明晚": "明天晚上", "뒤": "후", "에": " "}
_DAY_SIGNS = ("一월", "二화", "三수", "四목", "五금", "六토", "日天일")
_WEEKDAY_OF = {sign: weekday for signs, weekday in zip(_DAY_SIGNS, WEEKDAYS, strict=True) for sign in signs}
# A Korean weekday is spelt out, or is one letter in brackets or after a date.
_WEEKDAY = re.compile(r"(?:周|星期|礼拜)([一二三四五六日天])|([월화수목금토일])(?:요일|(?<=\(.)|(?<=[0-9]일 .)(?= ))")
_NUMERAL = re.compile(r"[一二两三四五六七八九十]+(?=[月日号点點分]|小时)")
_DATE = re.compile(r"(?:([0-9]{4})\s*[年년]\s*)?(?:([0-9]+)\s*[月월]\s*)?([0-9]+)\s*[日号일](?!\s*[后후])")
_OCLOCK = re.compile(r"(?<![0-9])([0-9]{1,2})\s*(?:[点點]|시(?!간))(?:\s*(?:([半반])|([0-9]{1,2})\s*[分분]?))?")
# "At night" with a small hour may mean the next day, so it is left to be refused.
_MORNING = re.compile(r"(?:上午|早上|오전|아침)\s*([0-9]{1,2}:[0-9]{2})")
_AFTERNOON = re.compile(r"(?:下午|오후|(?:晚上|저녁|밤)(?=\s*(?:[5-9]|1[01]):))\s*([0-9]{1,2}:[0-9]{2})")


def in_english(text: str) -> str:
    """Raises ValueError for a numeral or a month that there is not."""
    for word, synonym in _SYNONYMS.items():
        text = text.replace(word, synonym)
    text = _WEEKDAY.sub(lambda day: f" {_WEEKDAY_OF[day[1] or day[2]]} ", text)
    text = _NUMERAL.sub(lambda numeral: str(read_numeral(numeral[0])), text)
    text = _DATE.sub(_date, text)
    text = _OCLOCK.sub(lambda clock: f" {clock[1]}:{30 if clock[2] else int(clock[3] or 0):02}", text)
    return _AFTERNOON.sub(r" \1pm", _MORNING.sub(r" \1am", text))


def _date(date: re.Match[str]) -> str:
    year, month, day = date.groups("")
    if month and not 1 <= int(month) <= 12:
        raise ValueError(f"There is no month {month}.")
    return f" {month and MONTHS[int(month) - 1]} {day}th {year} "
