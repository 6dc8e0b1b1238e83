"""Telling a bot's token from the other things that the Developer Portal offers to copy."""

import re

WHERE = "Open your application at https://discord.com/developers/applications, and press Reset Token on its Bot page."

_LOOKALIKES = {
    r"[0-9]{15,20}": "an application ID",
    r"[0-9a-f]{64}": "an application's public key",
    r"[A-Za-z0-9_-]{32}": "a client secret",
    r"https?://.*": "a link",
    r".*[^!-~].*": "text with a character that no token has",
}


def mistaken_for_token(text: str) -> str | None:
    """What `text` is, if it plainly is no token. Only Discord can say that it is one."""
    return next((name for shape, name in _LOOKALIKES.items() if re.fullmatch(shape, text, re.S)), None)
