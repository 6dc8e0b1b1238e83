"""The coach's buttons. `rules` is a preset's name, or `house`."""

from bot.chat.buttons import Button
from domain.game.hand import Move


class OpenHistory(Button, frozen=True, tag="openhistory"):
    pass


class OpenStats(Button, frozen=True, tag="stats"):
    pass


class HistoryPage(Button, frozen=True, tag="history"):
    page: int


class ShareRound(Button, frozen=True, tag="shareround"):
    play: int


class ShareStats(Button, frozen=True, tag="sharestats"):
    pass


class OpenChallenge(Button, frozen=True, tag="challenge"):
    pass


class ChallengeAnswer(Button, frozen=True, tag="answer"):
    day: int
    number: int
    move: Move


class ExplainChallenge(Button, frozen=True, tag="explain"):
    day: int
    page: int
    """0 is the result itself."""


class ShareChallenge(Button, frozen=True, tag="sharechallenge"):
    day: int


class OpenPractice(Button, frozen=True, tag="practice"):
    pass


class PracticeAnswer(Button, frozen=True, tag="drill"):
    rules: str
    number: int
    move: Move


class ShowProgress(Button, frozen=True, tag="progress"):
    rules: str
    free_hand: int


class OpenStrategy(Button, frozen=True, tag="strategy"):
    free_hand: int = 0
