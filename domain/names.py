"""Players' names: one short line with something visible in it."""

import unicodedata
from collections.abc import Collection

from domain.refusal import Refusal

MAX_NAME = 32
# Letters and symbols, to Unicode, that are drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\U0001d159")
_JOINER = "\u200d"  # holds an emoji such as the pirate flag together


def tidy(text: str) -> str:
    """The text on one line, without control characters or direction overrides. Empty if nothing in it is visible."""
    kept = "".join(_tidy_character(character) for character in text)
    line = " ".join(kept.split())
    return line if any(unicodedata.category(character)[0] not in "MCZ" for character in line) else ""


def _tidy_character(character: str) -> str:
    if character.isspace() or character in _BLANKS:
        return " "
    return "" if unicodedata.category(character) in ("Cc", "Cf", "Cs") and character != _JOINER else character


def typed_name(text: str, taken: Collection[str]) -> str:
    name = tidy(text)
    if not name:
        raise Refusal("That name has nothing visible in it. Type a name, or leave the field empty.")
    if len(name) > MAX_NAME:
        raise Refusal("A name can be {most} characters long at most.", most=MAX_NAME)
    if _key(name) in map(_key, taken):
        raise Refusal("The name {name} is already taken at this table. Choose another.", name=name)
    return name


def distinct_name(display_name: str, taken: Collection[str]) -> str:
    """A member's display name, numbered if someone at the table has it already."""
    base = tidy(display_name)[:MAX_NAME] or "?"
    keys = set(map(_key, taken))
    name, number = base, 1
    while _key(name) in keys:
        number += 1
        name = f"{base[: MAX_NAME - 4]} ({number})"
    return name


def _key(name: str) -> str:
    """Equal for names that differ only in case, width or characters that are not drawn."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in folded if c not in (_JOINER, "\u034f") and not "\ufe00" <= c <= "\ufe0f")
