"""Time zones as people name them: by city or country, in any of the bot's languages.

The names are in `time_zones.json`, which `python -m tests.time_zones` writes from the IANA time zone database
(public domain) and the Unicode CLDR (see `time_zones.LICENSE.txt`).
"""

import unicodedata
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec

from domain.amounts import excerpt
from domain.refusal import Refusal


class _Zone(msgspec.Struct, array_like=True):
    labels: dict[str, str]
    """By the code of a language."""
    names: list[str]


@cache
def _zones() -> dict[str, _Zone]:
    """By the zone's key. The best known come first."""
    return msgspec.json.decode((files(__package__) / "time_zones.json").read_bytes(), type=dict[str, _Zone])


@cache
def _by_name() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for key, zone in _zones().items():
        for name in dict.fromkeys(map(_folded, (key, *zone.labels.values(), *zone.names))):
            found.setdefault(name, []).append(key)
    return found


def _folded(text: str) -> str:
    """Without case, accents, spaces or stops. Hangul comes apart into letters, so half a syllable finds its word."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter == "+")


def exactly(text: str) -> list[str]:
    """The zones that have this very name: one for a city, and several for a wide country."""
    return _by_name().get(_folded(text), [])


def like(text: str) -> list[str]:
    """The zones with a name that holds this text, the likeliest first."""
    typed = _folded(text)
    names = sorted((name for name in _by_name() if typed in name), key=lambda name: not name.startswith(typed))
    return list(dict.fromkeys([*exactly(text), *(key for name in names for key in _by_name()[name])]))


def named(text: str) -> str:
    """The one zone that has this name, or else a Refusal."""
    if len(found := exactly(text)) != 1:
        raise not_one_zone(text)
    return found[0]


def not_one_zone(text: str) -> Refusal:
    return Refusal(
        "“{text}” is not one time zone. Type a large city near you, and pick from the list.", text=excerpt(text)
    )


def label(key: str, language: str) -> str:
    """The zone's city and country."""
    zone = _zones().get(key)
    return zone.labels.get(language, zone.labels["en"]) if zone else key


def exists(key: str) -> bool:
    try:
        ZoneInfo(key)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return False
    return True
