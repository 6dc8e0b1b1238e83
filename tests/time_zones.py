"""Writes bot/casinos/time_zones.json, from tzdata and Babel's Unicode CLDR: python -m tests.time_zones"""

import json
from datetime import datetime
from importlib.resources import files
from pathlib import Path
from zoneinfo import ZoneInfo

from babel import Locale
from babel.core import get_global

from bot.locales import CODES

FILE = Path(__file__).parent.parent / "bot" / "casinos" / "time_zones.json"
LOCALES = {code: Locale.parse(code, sep="-") for code in CODES}
READ_TOO = [Locale.parse("zh_Hant")]
TZDATA = files("tzdata") / "zoneinfo"
# The CLDR names one city for each zone. These are other large places, and the best-known zones in the order offered.
PLACES = {
    "America/New_York": "Eastern Time, NYC, New York City, Washington DC, 워싱턴, 华盛顿, Boston, 보스턴, 波士顿, "
    "Miami, 마이애미, 迈阿密, Atlanta, 애틀랜타, 亚特兰大, Philadelphia, 필라델피아, 费城",
    "America/Chicago": "Central Time, Houston, 휴스턴, 休斯顿, Dallas, 댈러스, 达拉斯, Austin, Minneapolis",
    "America/Denver": "Mountain Time, Salt Lake City",
    "America/Los_Angeles": "Pacific Time, LA, 엘에이, 로스앤젤레스, California, 캘리포니아, 加州, San Francisco, "
    "샌프란시스코, 旧金山, Seattle, 시애틀, 西雅图, San Diego, Las Vegas, 라스베이거스, 拉斯维加斯",
    "Europe/London": "England, 잉글랜드, 英格兰, Scotland, Wales, Manchester, 맨체스터, 曼彻斯特, Edinburgh",
    "Europe/Berlin": "Munich, 뮌헨, 慕尼黑, Frankfurt, 프랑크푸르트, 法兰克福, Hamburg, 함부르크, 汉堡, Cologne",
    "Europe/Paris": "Lyon, Marseille",
    "Asia/Seoul": "Busan, 부산, 釜山, Incheon, 인천, 仁川, Daegu, 대구, Daejeon, 대전, Gwangju, 광주, Jeju, 제주, 济州",
    "Asia/Shanghai": "Beijing, 베이징, 북경, 北京, 北京时间, 상해, Shenzhen, 선전, 深圳, Guangzhou, 광저우, 广州, "
    "Chengdu, 청두, 成都, Chongqing, 충칭, 重庆, Wuhan, 武汉, Hangzhou, 杭州, Nanjing, 南京, Tianjin, 天津, "
    "Xi'an, 西安",
    "Asia/Tokyo": "동경, Osaka, 오사카, 大阪, Kyoto, 교토, 京都",
    "Asia/Kolkata": "Mumbai, 뭄바이, 孟买, Delhi, 델리, 德里, New Delhi, 뉴델리, 新德里, Bangalore, Bengaluru, Chennai",
    "Australia/Sydney": "Canberra, 캔버라, 堪培拉",
    "America/Toronto": "Ottawa, 오타와, 渥太华, Montreal, 몬트리올, 蒙特利尔",
    "America/Sao_Paulo": "Rio de Janeiro, 리우데자네이루, 里约热内卢, Brasília, 브라질리아, 巴西利亚",
    "Europe/Moscow": "Saint Petersburg, St Petersburg, 상트페테르부르크, 圣彼得堡",
    "Europe/Madrid": "Barcelona, 바르셀로나, 巴塞罗那",
    "Europe/Rome": "Milan, 밀라노, 米兰",
    "Europe/Istanbul": "Ankara, 앙카라, 安卡拉",
    "Europe/Zurich": "Geneva, 제네바, 日内瓦",
    "Asia/Ho_Chi_Minh": "Hanoi, 하노이, 河内, 호찌민, 호치민",
    "Asia/Dubai": "Abu Dhabi, 아부다비, 阿布扎比",
    "Asia/Karachi": "Islamabad, Lahore",
    "Africa/Johannesburg": "Cape Town, 케이프타운, 开普敦",
    "Pacific/Auckland": "Wellington, 웰링턴, 惠灵顿",
    "Pacific/Honolulu": "Hawaii, 하와이, 夏威夷",
    "America/Anchorage": "Alaska, 알래스카, 阿拉斯加",
    "America/Edmonton": "Calgary, 캘거리, 卡尔加里",
}
ALSO_KNOWN = "America/Phoenix America/Vancouver America/Winnipeg America/Halifax America/Mexico_City Australia/Brisbane"
COUNTRIES = {
    "KR": "Korea, 한국, 남한",
    "US": "USA, US, America, United States of America",
    "GB": "UK, Britain, Great Britain",
    "AE": "UAE",
    "AU": "호주, 澳洲",
    "NL": "Holland",
    "TR": "Turkey, 터키",
    "CZ": "Czech Republic",
}
# Countries with outlying zones, whose name all the same means one.
MAIN_ZONES = {
    "CL": "America/Santiago",
    "CN": "Asia/Shanghai",
    "EC": "America/Guayaquil",
    "ES": "Europe/Madrid",
    "NZ": "Pacific/Auckland",
    "PT": "Europe/Lisbon",
    "UA": "Europe/Kyiv",
    "MY": "Asia/Kuala_Lumpur",
    "UZ": "Asia/Tashkent",
}


def rows(name):
    return [line.split() for line in (TZDATA / name).read_text(encoding="utf-8").splitlines() if line[0] != "#"]


def last_part(key):
    return key.rpartition("/")[2].replace("_", " ")


def city(key, locale):
    """The CLDR keeps a zone under its first name, such as Asia/Calcutta."""
    return locale.time_zones.get(get_global("zone_aliases").get(key, key), {}).get("city") or last_part(key)


def offsets(key):
    return tuple(datetime(2027, month, 15, tzinfo=ZoneInfo(key)).utcoffset() for month in (1, 7))


def zones():
    countries = {row[2]: row[0] for row in rows("zone.tab")}
    links = [(row[2], row[1]) for row in rows("tzdata.zi") if row[0] == "L" and "/" in row[2]]
    found, clocks = {"UTC": [{"en": "UTC"}, ["GMT"]]}, set()
    for key in dict.fromkeys([*PLACES, *ALSO_KNOWN.split(), *countries]):
        country, every_locale = countries[key], [*LOCALES.values(), *READ_TOO]
        names = [last_part(key), *(city(key, it) for it in every_locale), *PLACES.get(key, "").split(", ")]
        names += [old for old, new in links if new == key and old not in countries]
        # A country's name finds one zone for each way in which its clocks are set.
        if MAIN_ZONES.get(country, key) == key and (country, offsets(key)) not in clocks:
            clocks.add((country, offsets(key)))
            names += [it.territories[country] for it in every_locale] + COUNTRIES.get(country, "").split(", ")
        labels = {
            code: ", ".join(dict.fromkeys([city(key, it), it.territories[country]])) for code, it in LOCALES.items()
        }
        found[key] = [labels, list(dict.fromkeys(filter(None, names)))]
    return found


if __name__ == "__main__":
    lines = (f"{json.dumps(key)}: {json.dumps(zone, ensure_ascii=False)}" for key, zone in zones().items())
    FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
