"""Buttons and the Bet form. None has a callback: they are routed by their IDs."""

from typing import Any

from discord import ButtonStyle, ui

from bot.chat.layout.components import Component, button, row
from bot.chat.layout.hands import MOVES
from bot.chat.tables.buttons import (
    BetButton,
    BetForm,
    DealButton,
    HintButton,
    JoinButton,
    LeaveButton,
    MoveButton,
    MyCardsButton,
    SameBetButton,
    StartButton,
    TableButton,
)
from bot.locales import Language
from domain.game.hand import INSURANCE_MOVES, Move, moves_in_rules
from domain.game.round import Stage
from domain.ids import TableId
from domain.names import MAX_NAME
from domain.table.state import Phase, Terms
from domain.table.view import TableView

AMOUNT_FIELD, NAME_FIELD = "amount", "name"
_STYLES = {Move.HIT: ButtonStyle.success, Move.STAND: ButtonStyle.danger, Move.INSURE: ButtonStyle.primary}


def button_rows(table_id: TableId, view: TableView, t: Language, *, hints: bool) -> list[Component]:
    """Rows that come and go are on top, so that no other button ever moves under a finger."""
    if view.closure:
        return []
    round = view.round
    live = round is not None and round.stage is not Stage.OVER
    in_lobby = view.phase is Phase.LOBBY
    last_round = view.heat is not None and view.round_number == view.heat.rounds
    betting = not (in_lobby or last_round or view.closing)

    def seat(label: str, press: TableButton, on: bool = True, first: bool = False) -> Component:
        style = ButtonStyle.primary if first else ButtonStyle.secondary
        return button(label, press, style, on=on)

    def move(move: Move) -> Component:
        # Insurance is answered once, so its buttons can keep their IDs while others answer.
        moves_made = round.moves_made if round and move not in INSURANCE_MOVES else 0
        press = MoveButton(table_id, view.round_number, moves_made, move)
        on = round is not None and move in round.offered
        return button(t(MOVES[move]), press, _STYLES.get(move, ButtonStyle.secondary), on=on)

    rows = []
    if in_lobby:
        rows.append([seat(t("Join"), JoinButton(table_id), first=True), seat(t("Start"), StartButton(table_id))])
    if round and round.stage is Stage.INSURANCE:
        rows.append([move(choice) for choice in INSURANCE_MOVES])
    rows.append([move(choice) for choice in moves_in_rules(view.terms.rules)])
    rows.append(
        [
            seat(t("Bet"), BetButton(table_id), on=betting, first=not live),
            seat(t("Same bet"), SameBetButton(table_id, view.round_number + 1), on=betting, first=not live),
            seat(
                t("Deal"), DealButton(table_id, view.round_number + 1), on=not live and any(it.bet for it in view.seats)
            ),
            seat(t("Leave"), LeaveButton(table_id)),
            *([seat(t("Hint"), HintButton(table_id))] if hints else []),
        ]
    )
    if view.terms.rules.face_down:
        rows.append([seat(t("My cards"), MyCardsButton(table_id))])
    return [row(buttons) for buttons in rows]


def bet_form(table_id: TableId, terms: Terms, t: Language, stack: int | None) -> ui.Modal:
    """`stack` is the player's tournament chips, at a tournament."""
    form = ui.Modal(title=t("Place your bet"), custom_id=BetForm(table_id).id)
    limits = t(
        "From {low} to {high}", low=terms.min_bet, high=terms.max_bet if stack is None else max(stack, terms.min_bet)
    )
    amount = ui.TextInput[Any](custom_id=AMOUNT_FIELD, placeholder=t("500, 2.5k, half or all"), max_length=64)
    name = ui.TextInput[Any](custom_id=NAME_FIELD, required=False, max_length=MAX_NAME)
    form.add_item(ui.Label(text=t("Amount"), description=limits, component=amount))
    form.add_item(ui.Label(text=t("Name"), description=t("Optional: what the table calls you"), component=name))
    form.stop()  # or discord.py would keep it in memory
    return form
