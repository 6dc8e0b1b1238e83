"""A zone is found by city or country, in each language."""

import pytest

from bot import locales
from bot.casinos import time_zones
from domain.refusal import Refusal

NAMES = {
    "Asia/Shanghai": ["Beijing", "北京", "베이징", "中国", "중국", "china", "上海", "深圳"],
    "Asia/Seoul": ["서울", "한국", "대한민국", "Korea", "south korea", "首尔", "首爾", "韩国", "ＳＥＯＵＬ", "부산"],
    "America/Chicago": ["Chicago", "시카고", "芝加哥", "america/chicago", "US/Central"],
    "Europe/Berlin": ["Germany", "독일", "德国", "Munich"],
    "America/Sao_Paulo": ["São Paulo", "sao paulo"],
    "Asia/Kolkata": ["India", "Asia/Calcutta", "콜카타"],
    "Europe/Istanbul": ["Istanbul", "Turkey"],
    "Asia/Hong_Kong": ["Hong Kong", "香港", "홍콩"],
    "Asia/Taipei": ["Taiwan", "台北", "台灣"],
    "UTC": ["utc"],
}


@pytest.mark.parametrize("zone", NAMES)
def test_a_city_or_a_country_names_its_zone(zone):
    for name in NAMES[zone]:
        assert (time_zones.named(name), time_zones.like(name)[0]) == (zone, zone)


def test_a_wide_country_offers_each_of_its_zones_and_picks_none():
    for name in "United States", "usa", "미국", "美国":
        assert time_zones.like(name)[:3] == ["America/New_York", "America/Chicago", "America/Denver"]
        with pytest.raises(Refusal, match="not one time zone"):
            time_zones.named(name)


@pytest.mark.parametrize("text", ["GMT+9", "UTC-5", "UTC+", "EST", "Seo", "Seoul Tokyo", "", "Seoul" + "." * 200 + "x"])
def test_a_name_is_read_whole_or_refused(text):
    with pytest.raises(Refusal, match="not one time zone"):
        time_zones.named(text)


def test_the_start_of_a_name_suggests_its_zone():
    assert [time_zones.like(text)[0] for text in ("beij", "서우", "北", "chic")] == [
        "Asia/Shanghai",
        "Asia/Seoul",
        "Asia/Shanghai",
        "America/Chicago",
    ]


def test_every_zone_exists_and_is_found_by_its_key_and_by_each_label():
    for zone in time_zones.like(""):
        assert time_zones.exists(zone)
        for name in zone, *(time_zones.label(zone, code) for code in locales.CODES):
            assert time_zones.exactly(name) == [zone], name
