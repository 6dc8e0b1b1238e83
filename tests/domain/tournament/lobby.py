"""Tournaments to test with. Player n is member n, and has account 1000 + n."""

import itertools

import pytest

from domain.casino_settings import CasinoSettings
from domain.refusal import Refusal
from domain.table.state import Player
from domain.tournament import sign_up, stages
from domain.tournament.plan import make_plan
from domain.tournament.sign_up import Requester
from domain.tournament.state import HeatResult, Score
from domain.tournament.typed_times import Start

NOW = 1_772_632_800.0  # a Wednesday
ORGANISER, MODERATOR = Requester(900, moderator=False), Requester(901, moderator=True)
new_id = itertools.count(1).__next__


def refused(words):
    return pytest.raises(Refusal, match=words)


def player(number):
    return Player(number, 1000 + number, f"p{number}")


def lobby(players, starts_at=None, timezone="UTC", **choices):
    start = Start(starts_at, timezone) if starts_at else None
    plan = make_plan(CasinoSettings(), start=start, moderator=True, manager=True, **choices)
    tournament = sign_up.open_sign_up(plan, ORGANISER.member, starts_at, NOW)
    for number in range(players):
        tournament = sign_up.join(tournament, player(number), NOW, has_threads=True)
    return tournament


def open_tables(tournament):
    for index, heat in enumerate(tournament.heats):
        if heat.is_waiting:
            table = new_id()
            tournament = stages.table_opened(stages.place_heat(tournament, index, table, new_id()), table)
    return tournament


def started(players, **choices):
    return open_tables(sign_up.start(lobby(players, **choices), ORGANISER))


def play_stage(tournament, chips=lambda n: 1000 - n, rounds=3, absent=(), left=()):
    """Every heat in play ends, with each player holding `chips(n)`."""
    for heat in tournament.heats:
        numbers = sorted((account - 1000 for account in heat.accounts), key=chips, reverse=True)
        piles = [chips(n) for n in numbers]
        scores = (Score(1000 + n, piles.index(chips(n)) + 1, chips(n), n not in absent, n in left) for n in numbers)
        tournament = stages.heat_finished(tournament, heat.table, HeatResult(rounds, tuple(scores)))
    return open_tables(stages.move_on(tournament, NOW))


def drawn(tournament):
    return [[account - 1000 for account in heat.accounts] for heat in tournament.heats]
