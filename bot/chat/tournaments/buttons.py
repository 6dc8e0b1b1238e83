"""The IDs of a tournament's buttons and forms."""

from bot.chat.buttons import Button
from domain.game.round import Game
from domain.ids import MemberId, TournamentId


class TournamentButton(Button, frozen=True):
    tournament: TournamentId


class JoinButton(TournamentButton, frozen=True, tag="join"):
    pass


class WithdrawButton(TournamentButton, frozen=True, tag="withdraw"):
    pass


class StartButton(TournamentButton, frozen=True, tag="start"):
    early: int = 0
    """1 once the organiser has said that it is to start before its time."""


class GameButton(TournamentButton, frozen=True, tag="game"):
    game: Game


class OptionsButton(TournamentButton, frozen=True, tag="options"):
    pass


class OptionsForm(TournamentButton, frozen=True, tag="optioned"):
    pass


class AcceptButton(TournamentButton, frozen=True, tag="accept"):
    pass


class DeclineButton(TournamentButton, frozen=True, tag="decline"):
    pass


class RematchButton(Button, frozen=True, tag="rematch"):
    first: MemberId
    second: MemberId
    stake: int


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
