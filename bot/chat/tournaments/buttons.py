"""The IDs of a tournament's buttons and forms."""

from bot.chat.buttons import Button
from domain.ids import TournamentId


class TournamentButton(Button, frozen=True):
    tournament: TournamentId


class JoinButton(TournamentButton, frozen=True, tag="join"):
    pass


class WithdrawButton(TournamentButton, frozen=True, tag="withdraw"):
    pass


class StartButton(TournamentButton, frozen=True, tag="start"):
    pass


class RescheduleButton(TournamentButton, frozen=True, tag="reschedule"):
    pass


class RescheduleForm(TournamentButton, frozen=True, tag="starts"):
    pass


class CallOffButton(TournamentButton, frozen=True, tag="calloff"):
    pass


class ConfirmCallOff(TournamentButton, frozen=True, tag="calledoff"):
    for_good: int
    """1 also ends a weekly series."""


class MyTableButton(TournamentButton, frozen=True, tag="mytable"):
    pass
