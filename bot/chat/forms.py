"""Forms that ask for one thing, and reading what was typed into any form."""

from typing import Any

from discord import ui

from bot.chat.buttons import Button
from bot.chat.reply import Reply


def short_form(title: str, submit: Button, label: str, description: str, field: ui.TextInput[Any]) -> ui.Modal:
    form = ui.Modal(title=title, custom_id=submit.id)
    form.add_item(ui.Label(text=label, description=description, component=field))
    form.stop()  # or discord.py would keep it in memory
    return form


def typed_fields(reply: Reply) -> dict[str, str]:
    data: Any = reply.interaction.data
    return {row["component"]["custom_id"]: row["component"].get("value") or "" for row in data.get("components", ())}
