"""One of each kind of message that the bot sends, drawn by the real layouts from made-up play."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import locales
from bot.chat.emojis import picture
from bot.chat.layout.components import Drawing
from bot.chat.layout.hands import Faces
from bot.chat.reply import Attachment
from bot.chat.servers.layout import settings_text
from bot.chat.tables.layout.message import notice_message
from domain.server_settings import ServerSettings


class Sample(NamedTuple):
    name: str
    text: str | None = None
    view: Drawing | None = None
    files: Sequence[Attachment] = ()


def samples(faces: Faces) -> list[Sample]:
    t = locales.choose()
    return [
        Sample("a plain answer", settings_text(t, ServerSettings())),
        Sample("a notice", view=notice_message(" ".join(list(faces.values())[:5]) or "A♠ K♥")),
        Sample("a file", files=[Attachment("card.png", picture("BACK"))]),
    ]
