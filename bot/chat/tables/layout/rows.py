"""The buttons on a table: the moves or the quick bets, over a row that is always there.

Discord anchors a message at its foot, so a button's place is counted from there. The second half of a double tap lands
on whatever has taken the first one's place, and the rows are arranged so that this stakes nothing. Where that cannot be
done, `bot.chat.tables.double_taps` ignores the tap.
"""

from collections.abc import Collection

from discord import ButtonStyle

from bot.chat.layout.components import Component, button, row
from bot.chat.layout.hands import MOVES
from bot.chat.tables.buttons import (
    BetButton,
    DealButton,
    HintButton,
    MenuButton,
    MoveButton,
    SameBetButton,
    ScaledBetButton,
)
from bot.locales import Language
from domain.game.hand import HAND_MOVES, INSURANCE_MOVES, Move
from domain.game.round import Stage
from domain.ids import TableId
from domain.table.commands import Repeat
from domain.table.round_view import RoundView
from domain.table.view import TableView

MENU_LABEL = "☰"
_STYLES = {Move.HIT: ButtonStyle.success, Move.STAND: ButtonStyle.danger}


def move_label(t: Language, move: Move, free: Collection[Move]) -> str:
    if move in free:
        return t("Free double") if move is Move.DOUBLE else t("Free split")
    return t(MOVES[move])


def insurance_row(table: TableId, view: TableView, round: RoundView, t: Language) -> Component:
    """It stands high in the message, clear of where Double is about to be.

    Insurance is answered once, so its buttons can keep their IDs while others answer.
    """
    return row(
        [
            button(t(MOVES[move]), MoveButton(table, view.round_number, 0, move), on=move in round.offered)
            for move in INSURANCE_MOVES
        ]
    )


def foot_rows(table: TableId, view: TableView, t: Language, *, hints: bool) -> list[Component]:
    """The last row has four buttons at most: a phone would wrap a fifth, and push the bets up to the moves' place."""
    if view.closure:
        return []
    round, next_round = view.round, view.round_number + 1
    live = round is not None and round.stage is not Stage.OVER
    takes_bets = not (view.closing or (view.heat and view.round_number == view.heat.rounds))
    between_rounds = takes_bets and not (live or view.revealing)
    face_down = live and view.terms.rules.face_down and not view.terms.solo
    style = ButtonStyle.primary if between_rounds else ButtonStyle.secondary

    foot = [button(t("Bet"), BetButton(table), style, on=takes_bets)]
    if face_down:
        foot.append(button(t("My cards"), MenuButton(table), ButtonStyle.primary))
    else:
        foot.append(button(t("Same bet"), SameBetButton(table, next_round), style, on=takes_bets))
    if between_rounds and any(seat.bet for seat in view.seats):
        foot.append(button(t("Deal"), DealButton(table, next_round), ButtonStyle.success))
    if live and hints:
        foot.append(button(t("Hint"), HintButton(table)))
    if not face_down:  # there, My cards opens the menu
        foot.append(button(MENU_LABEL, MenuButton(table)))

    if round and round.stage is Stage.PLAYING:
        return [_moves(table, view, round, t), row(foot)]
    return [_scaled_bets(table, next_round, t), row(foot)] if round and between_rounds else [row(foot)]


def _moves(table: TableId, view: TableView, round: RoundView, t: Language) -> Component:
    """Those of the hand in play, and those that a waiting player could choose ahead."""
    offered = round.offered | round.ahead
    # Split never takes Double's place, which the hand that it makes may need.
    shown = offered | {Move.DOUBLE} if Move.SPLIT in offered and view.terms.rules.double_on != "none" else offered
    return row(
        [
            button(
                move_label(t, move, round.free_moves),
                MoveButton(table, view.round_number, round.moves_made, move),
                _STYLES.get(move, ButtonStyle.secondary),
                on=move in offered,
            )
            for move in HAND_MOVES
            if move in shown
        ]
    )


def _scaled_bets(table: TableId, next_round: int, t: Language) -> Component:
    return row(
        [
            button(t("½ bet"), ScaledBetButton(table, next_round, Repeat.HALF)),
            button(t("2× bet"), ScaledBetButton(table, next_round, Repeat.DOUBLE)),
        ]
    )
