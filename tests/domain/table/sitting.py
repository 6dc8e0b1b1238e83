"""A table to test at, with a stacked shoe, a clock that is moved by hand, and players known by their names."""

import itertools
from collections import Counter
from contextlib import contextmanager

import pytest

from domain.game.hand import Move
from domain.game.round import Game, Pace
from domain.game.rules import preset
from domain.game.versus import PACES
from domain.game.wagers import WagerKind
from domain.refusal import Refusal
from domain.table import Context, apply, open_heat, open_table
from domain.table.commands import Back, Bet, CallForDeal, Close, Expire, Leave, Play
from domain.table.events import ChipsMoved
from domain.table.flow import solo_terms
from domain.table.private import private_view
from domain.table.state import Player, Terms
from domain.table.view import public_view, reveal_frames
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


def by_account(free):
    return {PLAYERS[name].account: chips for name, chips in free.items()}


class Sitting:
    """Ann opens the table, at time 0. `free` holds the balances that the table is told of, by name."""

    def __init__(
        self,
        *shoes,
        rules="vegas",
        pace=Pace.TURNS,
        heat=None,
        players=(),
        guests=None,
        turn_seconds=30,
        reveal=False,
        solo=False,
        side_bets=True,
        game=Game.HOUSE,
        **changes,
    ):
        self.now, self.reveal = 0, reveal
        self.events, self.free = [], {}
        self._shuffle = StackedShoes(*shoes)
        self._serials = itertools.count(1)
        terms = Terms(
            rules=preset(rules).changed(changes),
            min_bet=100 if game is Game.SHOWDOWN else 10,
            max_bet=100 if game is Game.SHOWDOWN else 1000,
            game=game,
            turn_seconds=turn_seconds,
            pace=PACES.get(game, pace),
            guests=guests,
            side_bets=side_bets,
        )
        if players:
            self.table = open_heat(terms, heat, [PLAYERS[name] for name in players], self._context())
        else:
            self.table = open_table(solo_terms(terms, ANN.member) if solo else terms, ANN.member, self._context())

    def _context(self):
        return Context(self.now, f"secret {next(self._serials)}", self._shuffle, by_account(self.free), self.reveal)

    def do(self, command):
        self.table, events = apply(self.table, command, self._context())
        self.events += events

    def bet(self, *names, amount=100, side=(), **details):
        for name in names:
            self.do(Bet(PLAYERS[name], amount, side={WagerKind(kind): side[kind] for kind in side}, **details))

    def back(self, name, backed="ann", amount=50, follows=True, **details):
        self.do(Back(PLAYERS[name], PLAYERS[backed].member, amount, follows, **details))

    def deal(self, name="ann"):
        self.do(CallForDeal(PLAYERS[name].member, self.table.round_number + 1))

    def deal_in(self, *names):
        self.bet(*names)
        self.deal(names[0])

    def play(self, name, move, seen=None):
        seen = len(self.table.chosen_moves) if seen is None else seen
        self.do(Play(PLAYERS[name].member, Move(move), self.table.round_number, seen))

    def stand(self, *names):
        for name in names:
            self.play(name, "stand")

    def leave(self, name):
        self.do(Leave(PLAYERS[name].member))

    def close(self, name, moderator=False):
        self.do(Close(PLAYERS[name].member, moderator))

    def wait(self, seconds):
        """Lets time pass, and every deadline that falls in it."""
        until = self.now + seconds
        while self.table.deadline is not None and self.table.deadline <= until:
            self.now = max(self.now, self.table.deadline)
            self.do(Expire(self.table.deadline))
        self.now = until

    def view(self, **free):
        return public_view(self.table, by_account(free))

    def frames(self, **free):
        return reveal_frames(self.table, by_account(free))

    def private(self, name):
        return private_view(self.table, PLAYERS[name].member, by_account(self.free))

    def happened(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def clock(self):
        return self.table.phase, self.table.deadline

    @property
    def seated(self):
        return [seat.player.name for seat in self.table.seats]

    @property
    def bets(self):
        return tuple((seat.name, seat.bet) for seat in self.view().seats)

    @property
    def players(self):
        return tuple(part.player for part in self.table.dealt_in)

    @property
    def to_act(self):
        return [part.player.name for part in self.table.to_act]

    @property
    def gains(self):
        """How far each balance has moved."""
        moved = Counter()
        for event in self.happened(ChipsMoved):
            moved[event.account] += event.free
        return {name: moved[player.account] for name, player in PLAYERS.items() if player.account in moved}
