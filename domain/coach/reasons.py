"""Why the best move beats another: which of a hand's figures tells the story."""

from enum import Enum, auto
from typing import NamedTuple

from domain.coach.questions import Question
from domain.game.hand import Move


class Reason(Enum):
    CUT_THE_LOSS = auto()
    LOSES_LESS_THAN_HALF = auto()
    TOO_GOOD_TO_SURRENDER = auto()
    FREE_DOUBLE = auto()
    FREE_SPLIT = auto()
    BETTER_AS_TWO = auto()
    BETTER_AS_ONE = auto()
    WINS_WITH_ONE_CARD = auto()
    WORTH_PAYING_ON_A_FREE_HAND = auto()
    LOSES_WITH_ONE_CARD = auto()
    ONE_CARD_IS_TOO_LIMITING = auto()
    LET_THE_DEALER_BUST = auto()
    TOO_LIKELY_TO_BUST = auto()
    HARD_TO_IMPROVE = auto()
    CANNOT_BUST = auto()
    WORTH_THE_RISK = auto()


class Why(NamedTuple):
    reason: Reason
    best: Move
    rival: Move
    """The move that was made, or else the runner-up. Surrender is always held against the best way to play on."""


def why(question: Question, made: Move) -> Why:
    best, runner_up, *_ = question.ranked
    rival = made if question.cost(made) and best is not Move.SURRENDER else runner_up
    return Why(_reason(question, best, rival), best, rival)


def _reason(question: Question, best: Move, rival: Move) -> Reason:
    match best, rival:
        case Move.SURRENDER, _:
            return Reason.CUT_THE_LOSS
        case _, Move.SURRENDER:
            return Reason.LOSES_LESS_THAN_HALF if question.chips[best] < 0 else Reason.TOO_GOOD_TO_SURRENDER
        case _ if best in question.free_moves:
            return Reason.FREE_DOUBLE if best is Move.DOUBLE else Reason.FREE_SPLIT
        case Move.SPLIT, _:
            return Reason.BETTER_AS_TWO
        case _, Move.SPLIT:
            return Reason.BETTER_AS_ONE
        case Move.DOUBLE, _:
            return Reason.WORTH_PAYING_ON_A_FREE_HAND if question.cell.free else Reason.WINS_WITH_ONE_CARD
        case _, Move.DOUBLE:
            paid_twice = not (question.cell.free or rival in question.free_moves)
            loses = paid_twice and question.chips[rival] < 0
            return Reason.LOSES_WITH_ONE_CARD if loses else Reason.ONE_CARD_IS_TOO_LIMITING
        case Move.STAND, _ if not question.bust_risk:
            return Reason.HARD_TO_IMPROVE
        case Move.STAND, _:
            return Reason.LET_THE_DEALER_BUST if question.total.points < 17 else Reason.TOO_LIKELY_TO_BUST
        case _:
            return Reason.WORTH_THE_RISK if question.bust_risk else Reason.CANNOT_BUST
