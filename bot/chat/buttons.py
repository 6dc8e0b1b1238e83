"""Buttons and forms as types. One definition both writes an ID and reads it back.

An ID says all that its handler needs, so that it works after a restart. One that no longer fits gets a sentence.
"""

import msgspec
from msgspec.structs import astuple

_PREFIX = "hc"


class Button(msgspec.Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Subclass it with a `tag`. Fields are whole numbers or string enums."""

    @property
    def id(self) -> str:
        return ":".join((_PREFIX, str(self.__struct_config__.tag), *map(str, astuple(self))))


def tag_of(custom_id: str) -> str | None:
    """None for an ID that is not ours."""
    prefix, _, rest = custom_id.partition(":")
    return rest.partition(":")[0] if prefix == _PREFIX else None


def read_button(custom_id: str, kind: type[Button]) -> Button:
    """Raises msgspec.ValidationError if the ID does not fit."""
    return msgspec.convert(custom_id.split(":")[1:], kind, strict=False)


class Cancel(Button, frozen=True, tag="cancel"):
    """Says no to any confirmation."""


class Home(Button, frozen=True, tag="home"):
    """Opens the home screen, or leads back to it."""

    apart: int = 0
    """1 leaves the message that was pressed as it is."""


class OwnersPanel(Button, frozen=True, tag="panel"):
    """Opens a page of the owner's panel, or leads back to it."""

    page: str = "top"
