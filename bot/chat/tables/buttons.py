"""The IDs of a table's buttons and forms. Each works on the table itself and in a member's panel."""

from enum import StrEnum

from bot.chat.buttons import Button
from domain.game.hand import Move
from domain.ids import MemberId, TableId
from domain.table.commands import Repeat


class TableButton(Button, frozen=True):
    table: TableId


class MoveButton(TableButton, frozen=True, tag="move"):
    round: int
    moves_seen: int
    """How many decisions had been made when the button was drawn."""
    move: Move
    free: int = 0
    """1 if the button said so."""


class OpenSeatMenu(TableButton, frozen=True, tag="open"):
    round: int


class BetButton(TableButton, frozen=True, tag="bet"):
    side_bets: int = 0


class BetForm(TableButton, frozen=True, tag="form"):
    pass


class AmountButton(TableButton, frozen=True, tag="amount"):
    for_round: int
    amount: int


class RepeatBetButton(TableButton, frozen=True, tag="repeat"):
    for_round: int
    how: Repeat


class DealButton(TableButton, frozen=True, tag="deal"):
    for_round: int


class HintButton(TableButton, frozen=True, tag="hint"):
    pass


class PanelButton(TableButton, frozen=True, tag="menu"):
    with_menu: int = 1


class Action(StrEnum):
    """What a member can ask of a table from the panel, with nothing more to say."""

    CANCEL_PLAN = "unchoose"
    COME_BACK = "back"
    SIT_OUT = "sitout"
    LEAVE = "leave"
    LEAVE_FOR_GOOD = "quit"
    TAKE_BACK = "takeback"
    RULES = "rules"
    SHOE = "shoe"
    SEED = "seed"
    BACK_A_PLAYER = "whom"
    SHOW = "show"
    END_ROUND = "end"


class ActionButton(TableButton, frozen=True, tag="do"):
    action: Action


class SeedForm(TableButton, frozen=True, tag="words"):
    pass


class BackPlayerButton(TableButton, frozen=True, tag="behind"):
    player: MemberId


class BackForm(TableButton, frozen=True, tag="backform"):
    player: MemberId


class BackAgainButton(TableButton, frozen=True, tag="backagain"):
    player: MemberId
    amount: int
    follows: int


class FollowButton(TableButton, frozen=True, tag="follow"):
    follows: int


class SoloButton(Button, frozen=True, tag="solo"):
    as_typed: int = 0
    """1 places the bet that another table had no seat for."""
