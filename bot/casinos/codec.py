"""A casino's settings as stored JSON, read value by value, so that damage costs only what it touches."""

import re
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from bot import locales
from bot.casinos import time_zones
from domain.casino_settings import NO_CHANNEL, RANGES, TYPES, CasinoSettings

_DEFAULTS = CasinoSettings()
# The default of each of these would lift a limit that the moderators may have set.
_STRICTEST = {"house_rules_only": True, "typed_names": False, "gift_after_days": RANGES["gift_after_days"][1]}
_KEY = re.compile(r'"([^"\\,:{}]*)"\s*:')
_IDS = range(1, 2**63)


def encode(settings: CasinoSettings) -> str:
    """A value that could not be read is written back, so that its fallback never passes for a moderator's choice."""
    kept = {key: text if _parsed(text) is ... else msgspec.Raw(text) for key, text in settings.unreadable}
    row = {key: kept.get(key, value) for key, value in asdict(settings).items() if key != "unreadable"}
    row["rules"] = {key: kept.get(key, value) for key, value in asdict(settings.rules).items()}
    return msgspec.json.encode(row).decode()


@lru_cache(maxsize=256)
def decode(stored: str | None) -> CasinoSettings:
    """Never fails. A value that cannot be read falls back, and is listed in `unreadable`."""
    texts = _texts_by_key("{}" if stored is None else stored)
    values = {key: value for key, text in texts.items() if (value := _value(key, text)) is not ...}
    fallbacks = {key: _fallback(key, text) for key, text in texts.items() if key not in values}
    fallbacks |= _reconcile(values | fallbacks, set(fallbacks))
    unreadable = tuple((key, texts.get(key, "")) for key in TYPES if key in fallbacks)
    return replace(_DEFAULTS.changed(values | fallbacks), unreadable=unreadable)


def as_saved(before: CasinoSettings, after: CasinoSettings) -> CasinoSettings:
    """The changed settings as a restart would read them. An unreadable value that has been changed is mended."""
    unreadable = tuple((key, text) for key, text in after.unreadable if after.value(key) == before.value(key))
    settings = replace(after, unreadable=unreadable)
    return decode(encode(settings)) if unreadable and settings != before else settings


def _texts_by_key(stored: str) -> dict[str, str]:
    """Cut the row at its keys, which works whether or not it is still JSON."""
    _, *pieces = _KEY.split(stored)
    texts = {key: text.strip().rstrip(",} \t\r\n") for key, text in zip(pieces[::2], pieces[1::2], strict=True)}
    is_whole = isinstance(_parsed(stored), dict) and texts.pop("rules", "{") == "{" and texts.keys() <= TYPES.keys()
    # A whole row lacks the keys that are newer than it. A damaged one may have lost them.
    return {key: texts.get(key, "") for key in TYPES if key in texts or not is_whole}


def _parsed(text: str, kind: Any = Any) -> Any:
    """`...` if it is not JSON of that kind, since None is a value."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, RecursionError):
        return ...


def _value(key: str, text: str) -> Any:
    value = _parsed(text, TYPES[key])
    return value if value in (..., None) or _is_allowed(key, value) else ...


def _is_allowed(key: str, value: Any) -> bool:
    match key:
        case "channels":
            return all(channel_id in _IDS for channel_id in value)
        case "announcements" | "champion_role":
            return value in _IDS
        case "language":
            return value in locales.CODES
        case "timezone":
            return time_zones.exists(value)
    return key not in RANGES or RANGES[key][0] <= value <= RANGES[key][1]


def _fallback(key: str, text: str) -> Any:
    if key != "channels":
        return _STRICTEST.get(key, _DEFAULTS.value(key))
    listed = (_parsed(piece, int) for piece in text.strip('"[]').split(","))
    return tuple(channel_id for channel_id in listed if channel_id is not ... and channel_id in _IDS) or NO_CHANNEL


def _reconcile(values: dict[str, Any], spoiled: set[str]) -> dict[str, Any]:
    """Fallbacks for values that can each be read, but cannot hold together."""
    low, high = values.get("min_bet", _DEFAULTS.min_bet), values.get("max_bet", _DEFAULTS.max_bet)
    fallbacks: dict[str, Any] = {}
    if low > high:
        if "min_bet" in spoiled or ("max_bet" not in spoiled and high >= _DEFAULTS.min_bet):
            fallbacks["min_bet"] = min(_DEFAULTS.min_bet, high)
        else:
            fallbacks["max_bet"] = max(_DEFAULTS.max_bet, low)
    if values.get("hole_card") == "none" and values.get("surrender") != "none":
        fallbacks["surrender"] = "none"
    return fallbacks
