"""Discord's markup, and keeping users' text out of it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from bot.locales import Language
from domain.ids import CasinoId, is_chat
from domain.names import tidy
from domain.refusal import Refusal

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
LONGEST_MESSAGE = 2000

_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>]")
# A backslash does not stop a mention, a command, a link or an invite, so these are broken with a space of no width.
_LIVE = re.compile(r"@|<(?=\S)|(?<![a-z0-9/])/(?=[a-z])|:(?=//)|(?<=discord)(?=\.|app\.)", re.IGNORECASE)


@lru_cache(maxsize=16_384)
def plain(text: str) -> str:
    """Users' text, to be shown as typed. It must not begin a line, where `#` and `1.` mean something."""
    text = _MARKDOWN.sub(r"\\\g<0>", _LIVE.sub("\\g<0>\u200b", tidy(text)))
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in text):
        return f"\u2068{text}\u2069"  # or it would carry the numbers beside it to its own side
    return text


def bold(text: str) -> str:
    return f"**{plain(text) or '?'}**"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[:most]}…"


def countdown(moment: float) -> str:
    return f"<t:{round(moment)}:R>"


def date(moment: datetime) -> str:
    return f"<t:{int(moment.timestamp())}:f>"


def small(*lines: str) -> str:
    return "\n".join([f"-# {line}" for line in lines if line])


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def dots(*parts: str | None) -> str:
    return " · ".join(filter(None, parts))


def length(text: str) -> int:
    """In UTF-16 units, the most that Discord could count."""
    return len(text.encode("utf-16-le")) // 2


class Link(NamedTuple):
    """An address of our own in a refusal, where text would be escaped."""

    url: str

    def __str__(self) -> str:
        return f"<{self.url}>"


def refusal_text(t: Language, refusal: Refusal) -> str:
    def shown(detail: object) -> object:
        if isinstance(detail, datetime):
            return date(detail)
        return plain(detail) if isinstance(detail, str) else detail

    return t(refusal.sentence, **{name: shown(detail) for name, detail in refusal.details.items()})


def channels_text(channel_ids: Sequence[int]) -> str:
    return " ".join(f"<#{channel_id}>" for channel_id in channel_ids)


def mentions(members: Iterable[int | None]) -> str:
    return " ".join(f"<@{member}>" for member in members if member)


def link_to(casino_id: CasinoId, channel_id: int, message_id: int | None = None) -> str:
    place = "@me" if is_chat(casino_id) else casino_id
    return f"https://discord.com/channels/{place}/{channel_id}/{message_id or ''}".removesuffix("/")


class CommandLinks:
    """Until Discord has given the commands their IDs, text is left as it is."""

    def __init__(self) -> None:
        self._links: dict[str, str] = {}
        self._named: re.Pattern[str] | None = None

    def learn(self, names: Iterable[str], ids: Mapping[str, int]) -> None:
        """A subcommand, such as `blackjack open`, goes by its group's ID."""
        self._links = {name: f"</{name}:{ids[top]}>" for name in names if (top := name.split()[0]) in ids}
        # Not in code, which shows what to type, nor inside a word, an address or a link that is one already.
        pattern = rf"(?<![A-Za-z0-9`/<])/({'|'.join(self._links)})(?![a-z_-])"
        self._named = re.compile(pattern) if self._links else None

    def __call__(self, text: str) -> str:
        return self._named.sub(lambda named: self._links[named[1]], text) if self._named else text
