"""What an organiser may choose."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from msgspec import Struct

from domain.amounts import MAX_BET
from domain.casino_settings import HOUSE_RULES, CasinoSettings
from domain.game.round import Game, Pace
from domain.game.rules import Rules
from domain.game.versus import PACES
from domain.names import tidy
from domain.refusal import Refusal
from domain.table.heat import FEWEST_PLAYERS
from domain.table.state import Terms
from domain.tournament.typed_times import Start

ROUNDS, MOST_ROUNDS = {Game.HOUSE: 10, Game.SHOWDOWN: 6, Game.BANK: 4}, 100
LONGEST_TITLE = 60
CHIPS, FEWEST_CHIPS = 10_000, 100
MINIMUM_BETS_A_STACK = 20  # few enough that sitting on a stack has a price
ANTES_A_STACK = 10
_WEEK = timedelta(weeks=1)


class Weekly(Struct, frozen=True):
    """The same day and hour on a local clock, whatever the clocks do in between."""

    timezone: str
    local: datetime
    """This week's start, as that clock shows it."""

    @classmethod
    def beginning(cls, at: float, timezone: str) -> Self:
        return cls(timezone, datetime.fromtimestamp(at, ZoneInfo(timezone)).replace(tzinfo=None))

    @property
    def at(self) -> float:
        """An hour that the clocks skip comes an hour later, that week only."""
        return self.local.replace(tzinfo=ZoneInfo(self.timezone)).timestamp()

    def following(self, now: float) -> "Weekly":
        """The first later week whose start is still to come."""
        week = Weekly(self.timezone, self.local + _WEEK)
        while week.at <= now:
            week = Weekly(self.timezone, week.local + _WEEK)
        return week

    def next_after(self, now: float) -> "Weekly":
        """The series' first start after this moment, wherever a wrong clock has left it."""
        weeks_ahead = max(0, int((self.at - now) // _WEEK.total_seconds()) + 2)
        return Weekly(self.timezone, self.local - weeks_ahead * _WEEK).following(now)


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """What the organiser chose. Each week's tournament has the same."""

    terms: Terms
    rounds: int
    """In each stage."""
    chips: int
    """The stack that each stage starts from."""
    prize: int = 0
    weekly: Weekly | None = None
    title: str | None = None
    stake: int = 0
    """Each entrant's buy-in, out of their balance."""
    split: bool = False
    """The prize and the pot go to the top three, and not to the winner alone."""
    hints: bool = True
    house_rules: bool = False
    """It is dealt under the server's own rules, whatever those are by its start."""
    duel: bool = False

    @property
    def game(self) -> Game:
        return self.terms.game

    def rounds_for(self, players: int) -> int:
        """In the bank they are rounded up, so that everyone banks equally often."""
        return -(-self.rounds // players) * players if self.game is Game.BANK else self.rounds

    @property
    def fewest_players(self) -> int:
        return max(FEWEST_PLAYERS, self.terms.rules.min_players)


def make_plan(
    settings: CasinoSettings,
    *,
    game: Game = Game.HOUSE,
    rounds: int | None = None,
    chips: int = CHIPS,
    rules: str | None = None,
    pace: Pace | None = None,
    max_bet: int | None = None,
    hints: bool = True,
    title: str | None = None,
    prize: int = 0,
    split: bool = False,
    stake: int = 0,
    start: Start | None = None,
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
    if weekly and start is None:
        raise Refusal("A weekly tournament needs a time. Add starts, as in fri 8pm.")
    terms = Terms(
        rules=settings.table_rules(rules),
        min_bet=chips // MINIMUM_BETS_A_STACK,
        max_bet=MAX_BET,
        turn_seconds=settings.turn_seconds,
        pace=pace or settings.pace,
        look=settings.look,
    )
    plan = Plan(
        terms=terms,
        rounds=ROUNDS[Game.HOUSE],
        chips=chips,
        prize=prize,
        weekly=Weekly.beginning(start.at, start.timezone) if weekly and start else None,
        stake=stake,
        house_rules=rules in (None, HOUSE_RULES),
    )
    plan = with_options(with_game(plan, game, settings), title=title, max_bet=max_bet, hints=hints, split=split)
    return replace(plan, rounds=rounds or plan.rounds)


def duel_plan(settings: CasinoSettings, stake: int) -> Plan:
    return replace(make_plan(settings, game=Game.SHOWDOWN, stake=stake), duel=True)


def with_game(plan: Plan, game: Game, settings: CasinoSettings) -> Plan:
    """With the rounds and the limits that suit the game. Between members, only the shoe's rules matter."""
    if game is plan.game:
        return plan
    ante, rules = plan.chips // ANTES_A_STACK, plan.terms.rules
    low, high = (ante, ante) if game is Game.SHOWDOWN else (plan.chips // MINIMUM_BETS_A_STACK, MAX_BET)
    terms = replace(plan.terms, game=game, min_bet=low, max_bet=high)
    if game is Game.HOUSE:
        terms = replace(terms, rules=settings.rules, pace=settings.pace)
    else:
        terms = replace(terms, rules=Rules(decks=rules.decks, penetration=rules.penetration), pace=PACES[game])
    return replace(plan, terms=terms, rounds=ROUNDS[game])


def with_options(plan: Plan, *, title: str | None, max_bet: int | None, hints: bool, split: bool) -> Plan:
    terms = plan.terms
    if max_bet and plan.game is Game.SHOWDOWN:
        raise Refusal("A showdown has antes and no bets, so there is nothing to cap.")
    if max_bet and not terms.min_bet <= max_bet <= MAX_BET:
        raise Refusal("A cap on bets is from {low} to {high} here.", low=terms.min_bet, high=MAX_BET)
    if plan.game is not Game.SHOWDOWN:
        terms = replace(terms, max_bet=max_bet or MAX_BET)
    return replace(plan, terms=terms, title=tidy(title or "")[:LONGEST_TITLE] or None, hints=hints, split=split)


def under(plan: Plan, settings: CasinoSettings) -> Plan:
    """The plan as the server's present settings would have it."""
    terms = replace(plan.terms, turn_seconds=settings.turn_seconds, look=settings.look)
    if plan.house_rules or settings.house_rules_only:
        shoe = Rules(decks=settings.rules.decks, penetration=settings.rules.penetration)
        terms = replace(terms, rules=settings.rules if plan.game is Game.HOUSE else shoe)
    return replace(plan, terms=terms)
