"""Buttons and the Bet form. None has a callback: `bot.chat.tables.presses` routes them by their IDs."""

from typing import Any

from discord import ButtonStyle, ui

from bot.chat import ids
from bot.chat.ids import Action
from bot.chat.layout.components import Component, button, row
from bot.chat.layout.hands import MOVES
from bot.locales import Language
from domain.game.hand import INSURANCE_MOVES, Move, moves_in_rules
from domain.game.round import Stage
from domain.names import MAX_NAME
from domain.table.state import Terms
from domain.table.view import TableView

AMOUNT_FIELD, NAME_FIELD = "amount", "name"
_STYLES = {Move.HIT: ButtonStyle.success, Move.STAND: ButtonStyle.danger, Move.INSURE: ButtonStyle.primary}


def button_rows(table_id: int, view: TableView, t: Language, *, hints: bool) -> list[Component]:
    """Rows that come and go are on top, so that no other button ever moves under a finger."""
    if view.ending:
        return []
    round = view.round
    live = round is not None and round.stage is not Stage.OVER
    in_lobby = view.night is not None and not view.night.started
    last_round = view.night is not None and view.round_number == view.night.rounds
    betting = not (in_lobby or last_round or view.closing)

    def seat(label: str, action: Action, *arguments: int, on: bool = True, first: bool = False) -> Component:
        style = ButtonStyle.primary if first else ButtonStyle.secondary
        return button(label, ids.make(action, table_id, *arguments), style, on=on)

    def move(move: Move) -> Component:
        # Insurance is answered once, so its buttons can keep their IDs while others answer.
        moves_made = round.moves_made if round and move not in INSURANCE_MOVES else 0
        custom_id = ids.make(Action.MOVE, table_id, view.round_number, moves_made, move)
        on = round is not None and move in round.offered
        return button(t(MOVES[move]), custom_id, _STYLES.get(move, ButtonStyle.secondary), on=on)

    rows = []
    if in_lobby:
        rows.append([seat(t("Join"), Action.JOIN, first=True), seat(t("Start"), Action.START)])
    if round and round.stage is Stage.INSURANCE:
        rows.append([move(choice) for choice in INSURANCE_MOVES])
    rows.append([move(choice) for choice in moves_in_rules(view.terms.rules)])
    rows.append(
        [
            seat(t("Bet"), Action.BET, on=betting, first=not live),
            seat(t("Same bet"), Action.SAME_BET, view.round_number + 1, on=betting, first=not live),
            seat(t("Deal"), Action.DEAL, view.round_number + 1, on=not live and any(bet for _, bet in view.bets)),
            seat(t("Leave"), Action.LEAVE),
            *([seat(t("Hint"), Action.HINT)] if hints else []),
        ]
    )
    if view.terms.rules.face_down:
        rows.append([seat(t("My cards"), Action.MY_CARDS)])
    return [row(buttons) for buttons in rows]


def bet_form(table_id: int, terms: Terms, t: Language, stack: int | None) -> ui.Modal:
    """`stack` is the player's tournament chips, at a tournament."""
    form = ui.Modal(title=t("Place your bet"), custom_id=ids.make(Action.BET_FORM, table_id))
    limits = t(
        "From {low} to {high}", low=terms.min_bet, high=terms.max_bet if stack is None else max(stack, terms.min_bet)
    )
    amount = ui.TextInput[Any](custom_id=AMOUNT_FIELD, placeholder=t("500, 2.5k, half or all"), max_length=64)
    name = ui.TextInput[Any](custom_id=NAME_FIELD, required=False, max_length=MAX_NAME)
    form.add_item(ui.Label(text=t("Amount"), description=limits, component=amount))
    form.add_item(ui.Label(text=t("Name"), description=t("Optional: what the table calls you"), component=name))
    form.stop()  # or discord.py would keep it in memory
    return form


def confirmation(t: Language, label: str, custom_id: str) -> list[Component]:
    return [button(label, custom_id, ButtonStyle.danger), button(t("Cancel"), ids.make(Action.CANCEL))]


def pager(t: Language, action: Action, *arguments: object, page: int, more: bool) -> list[Component]:
    """Previous and Next, unless there is only one page."""
    if not (page or more):
        return []
    return [
        button(t("Previous"), ids.make(action, *arguments, page - 1), on=page > 0),
        button(t("Next"), ids.make(action, *arguments, page + 1), on=more),
    ]
