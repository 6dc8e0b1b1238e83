"""The Bet form."""

from typing import Any

from discord import ui

from bot.chat.layout.markup import dots
from bot.chat.layout.rules import side_bet_name
from bot.chat.tables.buttons import BetForm
from bot.locales import N_, Language
from domain.game.side_bets import SIDE_BETS
from domain.game.wagers import WagerKind
from domain.ids import TableId
from domain.names import MAX_NAME
from domain.table.state import Bets
from domain.table.view import TableView

AMOUNT_FIELD, NAME_FIELD = "amount", "name"
SIDE_BET_HELP = {
    WagerKind.PAIRS: N_("Side bet: your first two cards are a pair"),
    WagerKind.POKER: N_("Side bet: your two cards and the dealer's make a poker hand"),
    WagerKind.BUST: N_("Side bet: the dealer passes 21"),
}
LONGEST_AMOUNT = 64


def bet_form(
    table_id: TableId, table: TableView, t: Language, chips: int | None, last: Bets | None, *, named: bool
) -> ui.Modal:
    """`chips` is all that the member could bet, if that is known. With `named`, they may type a name."""
    terms, form = table.terms, ui.Modal(title=t("Place your bet"), custom_id=BetForm(table_id).id)

    def ask(label: str, description: str, field: str, **options: Any) -> None:
        form.add_item(ui.Label(text=label, description=description, component=ui.TextInput(custom_id=field, **options)))

    limits = dots(None if chips is None else t("You have {chips}", chips=chips), _limits(t, table, chips))
    ask(t("Amount"), limits, AMOUNT_FIELD, placeholder=t("500, 2.5k, half or all"), max_length=LONGEST_AMOUNT)
    for kind in SIDE_BETS if terms.side_bets else ():
        before = str(last.side[kind]) if last and kind in last.side else None
        options = {
            "required": False,
            "placeholder": t("Optional: up to your bet"),
            "default": before,
            "max_length": LONGEST_AMOUNT,
        }
        ask(side_bet_name(t, kind), t(SIDE_BET_HELP[kind]), kind.value, **options)
    if named:
        ask(t("Name"), t("Optional: what the table calls you"), NAME_FIELD, required=False, max_length=MAX_NAME)
    form.stop()  # or discord.py would keep it in memory
    return form


def _limits(t: Language, table: TableView, chips: int | None) -> str:
    """A tournament's only upper limit is the player's stack."""
    low = table.terms.min_bet
    if table.mode.from_balances:
        return t("From {low} to {high}", low=low, high=table.terms.max_bet)
    return t("bets from {low}", low=low) if chips is None else t("From {low} to {high}", low=low, high=max(chips, low))
