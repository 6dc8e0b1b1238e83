"""The IDs of a table's buttons and forms."""

from bot.chat.buttons import Button
from domain.game.hand import Move
from domain.ids import TableId
from domain.table.commands import Repeat


class TableButton(Button, frozen=True):
    table: TableId


class MoveButton(TableButton, frozen=True, tag="move"):
    round: int
    moves_seen: int
    """How many decisions had been made when the button was drawn."""
    move: Move


class BetButton(TableButton, frozen=True, tag="bet"):
    pass


class BetForm(TableButton, frozen=True, tag="form"):
    pass


class SameBetButton(TableButton, frozen=True, tag="same"):
    for_round: int


class DealButton(TableButton, frozen=True, tag="deal"):
    for_round: int


class LeaveButton(TableButton, frozen=True, tag="leave"):
    pass


class HintButton(TableButton, frozen=True, tag="hint"):
    pass


class ScaledBetButton(TableButton, frozen=True, tag="scale"):
    for_round: int
    how: Repeat


class MenuButton(TableButton, frozen=True, tag="menu"):
    pass


class MenuMoveButton(TableButton, frozen=True, tag="choose"):
    """A `MoveButton` in the private menu."""

    round: int
    moves_seen: int
    move: Move


class CancelPlanButton(TableButton, frozen=True, tag="unchoose"):
    pass


class SitOutButton(TableButton, frozen=True, tag="sitout"):
    pass


class ConfirmLeaveButton(TableButton, frozen=True, tag="quit"):
    pass


class RulesButton(TableButton, frozen=True, tag="rules"):
    pass


class BackButton(TableButton, frozen=True, tag="back"):
    pass


class TakeBackButton(TableButton, frozen=True, tag="takeback"):
    pass


class SeedButton(TableButton, frozen=True, tag="seed"):
    pass
