"""What to tell a member who is short of chips."""

from discord import ButtonStyle

from bot.chat.buttons import Button
from bot.chat.layout.components import Component, button
from bot.chat.layout.markup import countdown, lines, small
from bot.economy.allowances import Allowances
from bot.locales import Language


class TopUp(Button, frozen=True, tag="topup"):
    pass


class ClaimDaily(Button, frozen=True, tag="daily"):
    pass


def how_to_get_chips(t: Language, allowed: Allowances) -> tuple[str, list[Component]]:
    """Only what is true for this member now, and nothing at all during a break."""
    if allowed.on_break:
        return "", []
    daily, top_up, advice, buttons = allowed.daily, allowed.top_up, [], []
    if daily and daily.due:
        advice.append(t("Your next daily chips are due {when}.", when=countdown(daily.due.timestamp())))
    elif daily:
        advice.append(t("Need more? /daily gives you {chips} now.", chips=daily.chips))
        buttons.append(button(t("Daily chips"), ClaimDaily(), ButtonStyle.success))
    if top_up and top_up.due and allowed.gave_lately:
        due = countdown(top_up.due.timestamp())
        advice.append(t("You have given chips away, or lost a stake, so your next top-up is due {when}.", when=due))
    elif top_up and top_up.due:
        advice.append(t("Your next top-up is due {when}.", when=countdown(top_up.due.timestamp())))
    elif top_up:
        advice.append(t("You can take a top-up."))
        buttons.append(button(t("Take {chips}", chips=top_up.chips), TopUp(), ButtonStyle.success))
    if not advice:
        advice.append(t("Need more? A moderator can give you some with /casino chips."))
    if allowed.broke:
        advice.append(small(t("/blackjack practice and /blackjack challenge need no chips.")))
    return lines(*advice), buttons
