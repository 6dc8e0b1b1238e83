"""A table to test at, with a stacked shoe, a clock that is moved by hand, and players known by their names."""

import itertools
from collections import Counter
from contextlib import contextmanager

import pytest

from domain.game.hand import Move
from domain.game.round import Pace
from domain.game.rules import preset
from domain.refusal import Refusal
from domain.table import Context, apply, open_table
from domain.table.commands import Bet, Close, Deal, Expire, Join, Leave, Play, Start
from domain.table.events import ChipsMoved
from domain.table.state import Player, Terms
from domain.table.view import public_view
from tests.shoes import StackedShoes

NAMES = ["ann", "bob", "cat", "dan", "eve", "fay", "gus", "hal", "ivy"]
PLAYERS = {name: Player(member, 100 + member, name) for member, name in enumerate(NAMES, start=1)}
ANN, BOB, CAT = (PLAYERS[name] for name in NAMES[:3])


def pushes(*players):
    """The cards of a round for each of these numbers of players, in which every hand is a 20."""
    return " ".join("TS" for count in players for _ in range(2 * count + 2))


@contextmanager
def refused(words):
    with pytest.raises(Refusal, match=words):
        yield


class Sitting:
    """Ann opens the table, at time 0."""

    def __init__(self, *shoes, rules="vegas", pace=Pace.TURNS, night=None, guests=(), turn_seconds=30, **changes):
        self.now = 0
        self.events = []
        self._shuffle = StackedShoes(*shoes)
        self._serials = itertools.count(1)
        terms = Terms(
            rules=preset(rules).changed(changes),
            min_bet=10,
            max_bet=1000,
            turn_seconds=turn_seconds,
            pace=pace,
            guests=guests,
        )
        self.table = open_table(terms, ANN.member, self._context(), night)

    def _context(self):
        return Context(self.now, f"secret {next(self._serials)}", self._shuffle)

    def do(self, command):
        self.table, events = apply(self.table, command, self._context())
        self.events += events

    def bet(self, *names, amount=100, **details):
        for name in names:
            self.do(Bet(PLAYERS[name], next(self._serials), amount, **details))

    def deal(self, name="ann"):
        self.do(Deal(PLAYERS[name].member, self.table.round_number + 1))

    def deal_in(self, *names):
        self.bet(*names)
        self.deal(names[0])

    def play(self, name, move, seen=None):
        seen = len(self.table.round.moves) if seen is None else seen
        self.do(Play(PLAYERS[name].member, Move(move), self.table.round_number, seen))

    def stand(self, *names):
        for name in names:
            self.play(name, "stand")

    def leave(self, name):
        self.do(Leave(PLAYERS[name].member))

    def close(self, name, moderator=False):
        self.do(Close(PLAYERS[name].member, moderator))

    def join(self, *names):
        for name in names:
            self.do(Join(PLAYERS[name], next(self._serials)))

    def start(self, name="ann"):
        self.do(Start(PLAYERS[name].member))

    def wait(self, seconds):
        """Lets time pass, and every clock that runs out in it."""
        until = self.now + seconds
        while self.table.clock and self.table.clock.ends <= until:
            self.now = max(self.now, self.table.clock.ends)
            self.do(Expire(self.table.clock))
        self.now = until

    def view(self, **free):
        return public_view(self.table, {PLAYERS[name].account: chips for name, chips in free.items()})

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def seated(self):
        return [seat.player.name for seat in self.table.seats]

    @property
    def to_act(self):
        return [player.name for player in self.table.to_act]

    @property
    def gains(self):
        """How far each balance has moved."""
        by_account = Counter()
        for event in self.happened(ChipsMoved):
            by_account[event.account] += event.free
        return {name: by_account[player.account] for name, player in PLAYERS.items() if player.account in by_account}
