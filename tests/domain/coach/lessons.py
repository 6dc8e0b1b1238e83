"""Charts and questions, worked out once for all the tests that need them, and rounds to judge."""

from functools import cache

from domain.coach.analysis import strategy_of, syllabus_of
from domain.coach.verdicts import Played
from domain.fairness.records import RoundRecord
from domain.fairness.replay import Script, ScriptedSeat, replay
from domain.game.cards import parse_cards, value
from domain.game.rules import PRESETS


@cache
def strategy(preset="vegas"):
    return strategy_of(PRESETS[preset])


@cache
def syllabus(preset="vegas"):
    return syllabus_of(PRESETS[preset], strategy(preset))


def questions(preset="vegas"):
    return [question for alike in syllabus(preset).values() for question in alike]


def question(cards, preset="vegas", free=False):
    """The last of the cards is the dealer's. None if that hand is never asked."""
    *hand, upcard = map(value, parse_cards(cards))
    asked = (q for q in questions(preset) if (q.cell.upcard, q.cell.free) == (upcard, free))
    return next((q for q in asked if list(map(value, q.cards)) == hand), None)


def played(cards, *moves, bet=100, preset="vegas", by_clock=(), short=(), **seat):
    round = replay(Script(cards, (ScriptedSeat(bet, moves=moves, **seat),), {"preset": preset}))
    return Played(1, 0, round.rules, RoundRecord.of(1, round, by_clock, short), box=0)
