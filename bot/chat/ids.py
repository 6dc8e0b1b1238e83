"""Button and form IDs. Each says all that its handler needs, so that it works after a restart.

They live on in posted messages: an action may be added here, but none may be renamed or take other arguments.
"""

from enum import StrEnum

_PREFIX = "hc"


class Action(StrEnum):
    # On a table. The arguments are the table, then as noted.
    MOVE = "move"  # the round, the decisions made so far, the move
    BET = "bet"
    BET_FORM = "form"
    SAME_BET = "same"  # the round that the bet is for
    DEAL = "deal"  # the round to deal
    LEAVE = "leave"
    HINT = "hint"
    MY_CARDS = "cards"
    JOIN = "join"
    START = "start"
    # On other messages.
    LEADERBOARD = "board"  # the measure, the period, the page
    LEDGER = "ledger"  # the member or 0, the page
    HISTORY = "history"  # the page
    BREAK = "break"  # the days
    ERASE = "erase"
    SEASON = "season"  # the season to end
    IMPORT = "import"  # the staged file
    CANCEL = "cancel"


def make(action: Action, *arguments: object) -> str:
    return ":".join((_PREFIX, action, *map(str, arguments)))


def read(custom_id: str) -> tuple[Action, list[str]]:
    """Raises ValueError for an ID that is not ours."""
    prefix, action, *arguments = custom_id.split(":")
    if prefix != _PREFIX:
        raise ValueError(custom_id)
    return Action(action), arguments
