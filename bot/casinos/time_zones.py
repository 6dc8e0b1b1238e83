"""Time zones as people type them."""

from functools import cache
from zoneinfo import available_timezones

from domain.amounts import excerpt
from domain.refusal import Refusal


@cache
def _zones() -> dict[str, str]:
    """By a form that ignores case. Names such as Etc/GMT+9, which is nine hours behind, are left out."""
    places = (zone for zone in sorted(available_timezones()) if "/" in zone and not zone.startswith("Etc/"))
    return {_key(zone): zone for zone in ("UTC", *places)}


def _key(text: str) -> str:
    return "_".join(text.casefold().split())


def like(text: str) -> list[str]:
    return [zone for key, zone in _zones().items() if _key(text) in key]


def named(text: str) -> str:
    """A zone's full name, or its city alone where only one has that."""
    typed = _key(text)
    found = [zone for key, zone in _zones().items() if typed in (key, key.rpartition("/")[2])]
    if len(found) != 1:
        raise Refusal(
            "“{text}” is not one time zone. Type a large city near you, and pick from the list.", text=excerpt(text)
        )
    return found[0]
