"""Players' names: one short line with something visible in it."""

import re
import unicodedata
from collections.abc import Collection

from domain.refusal import Refusal

MAX_NAME = 32
# Letters and symbols, to Unicode, that are drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800\U0001d159")
_JOINER = "\u200d"  # holds an emoji such as the pirate flag together
# What `tidy` keeps although it is not drawn: the joiner, and the marks that Unicode calls default-ignorable.
_UNDRAWN = re.compile(r"[\u200d\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# The dealer's hat, and the dealer's name in each of the bot's languages.
_HAT = "🎩"
_DEALER = frozenset({"dealer", "thedealer", "딜러", "庄家", "莊家", "荷官"})
# Cyrillic and Greek letters, digits and strokes that pass for the letters of "dealer".
_LOOKALIKES = str.maketrans("ԁеεё3аα4@ӏіιi1|г", "deeeeaaaallllllr")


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
    if _HAT in name or _reads_as_dealer(name):
        raise Refusal("That name could be taken for the dealer's. Choose another.")
    if _key(name) in map(_key, taken):
        raise Refusal("The name {name} is already taken at this table. Choose another.", name=name)
    return name


def distinct_name(display_name: str, taken: Collection[str]) -> str:
    """A member's display name, marked if it is the dealer's, and numbered if someone at the table has it already."""
    base = tidy(display_name.replace(_HAT, " "))[:MAX_NAME] or "?"
    if _reads_as_dealer(base):
        base = f"👤 {base}"[:MAX_NAME]
    keys = set(map(_key, taken))
    name, number = base, 1
    while _key(name) in keys:
        number += 1
        suffix = f" ({number})"
        name = base[: MAX_NAME - len(suffix)] + suffix
    return name


def _key(name: str) -> str:
    """Equal for names that differ only in case, width or characters that are not drawn."""
    return " ".join(unicodedata.normalize("NFKC", _UNDRAWN.sub("", name)).casefold().split())


def _reads_as_dealer(name: str) -> bool:
    """Whether the name is the dealer's once its accents, digits and ornaments are left out or read as letters."""
    bare = "".join(part for part in unicodedata.normalize("NFKD", _key(name)) if not unicodedata.combining(part))
    readings = (bare, bare.translate(_LOOKALIKES))
    return any(unicodedata.normalize("NFC", "".join(filter(str.isalpha, text))) in _DEALER for text in readings)
