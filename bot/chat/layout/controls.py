"""Buttons that many messages share."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.chat.buttons import Button, Cancel
from bot.chat.layout.components import Component, button
from bot.locales import Language


def confirmation(t: Language, confirm: Button) -> list[Component]:
    return [button(t("Confirm"), confirm, ButtonStyle.danger), button(t("Cancel"), Cancel())]


def pager(t: Language, to_page: Callable[[int], Button], *, page: int, more: bool) -> list[Component]:
    """Previous and Next, unless there is only one page."""
    if not (page or more):
        return []
    return [button(t("Previous"), to_page(page - 1), on=page > 0), button(t("Next"), to_page(page + 1), on=more)]
