"""What an organiser may choose."""

from domain.amounts import MAX_BET
from domain.casino_settings import CasinoSettings
from domain.game.round import Pace
from domain.refusal import Refusal
from domain.table.state import Terms
from domain.tournament.schedule import Weekly
from domain.tournament.state import Plan

ROUNDS, MOST_ROUNDS = 10, 100
CHIPS, FEWEST_CHIPS = 10_000, 100
MINIMUM_BETS_A_STACK = 20  # few enough that sitting on a stack has a price


def make_plan(
    settings: CasinoSettings,
    *,
    rounds: int = ROUNDS,
    chips: int = CHIPS,
    rules: str | None = None,
    pace: Pace | None = None,
    prize: int = 0,
    starts_at: float | None = None,
    weekly: bool = False,
    moderator: bool = False,
    manager: bool = False,
) -> Plan:
    if weekly and not moderator:
        raise Refusal("Only a moderator can repeat a tournament.")
    if prize and not manager:  # it makes new chips, as /casino chips does
        raise Refusal("A prize needs the Manage Server permission.")
    if not FEWEST_CHIPS <= chips <= MAX_BET:
        raise Refusal("A tournament's stack is from {low} to {high}.", low=FEWEST_CHIPS, high=MAX_BET)
    if prize > MAX_BET:
        raise Refusal("A prize can be {most} at most.", most=MAX_BET)
    if weekly and starts_at is None:
        raise Refusal("A weekly tournament needs a time. Add starts, as in fri 8pm.")
    terms = Terms(
        rules=settings.table_rules(rules),
        min_bet=chips // MINIMUM_BETS_A_STACK,
        max_bet=MAX_BET,
        turn_seconds=settings.turn_seconds,
        pace=pace or settings.pace,
        look=settings.look,
    )
    repeat = Weekly.beginning(starts_at, settings.timezone) if weekly and starts_at else None
    return Plan(terms=terms, rounds=rounds, chips=chips, prize=prize, weekly=repeat)
