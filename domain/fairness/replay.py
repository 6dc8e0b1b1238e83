"""Plays a round from stacked cards and scripted moves, with the same code that deals the bot's tables."""

from collections import deque
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from domain.fairness.records import stacked
from domain.game.cards import parse_cards
from domain.game.hand import HAND_MOVES, Move
from domain.game.round import Pace, Round, Stage, deal, play
from domain.game.rules import PRESETS, SEATS, Rules, preset
from domain.game.shoe import EmptyShoe, Shuffle
from domain.game.side_bets import check_side_bets
from domain.game.wagers import MOST_BACKERS, Wager, WagerKind, own_wagers
from domain.ids import AccountId
from domain.names import MAX_NAME, tidy
from domain.refusal import Refusal

# No table limit applies here, but Python refuses to print a number that has thousands of digits.
_LONGEST_BET = 100

SideBet = Annotated[int, Meta(ge=0)]


class ScriptedSeat(Struct, frozen=True, forbid_unknown_fields=True):
    bet: Annotated[int, Meta(gt=0)]
    name: str = ""
    moves: tuple[str, ...] = ()
    insure: bool = False
    pairs: SideBet = 0
    poker: SideBet = 0
    bust: SideBet = 0
    behind: tuple[Annotated[int, Meta(gt=0)], ...] = ()
    """The bets of backers, who always follow."""

    def __post_init__(self) -> None:
        if max(self.bet, self.pairs, self.poker, self.bust, *self.behind) >= 10**_LONGEST_BET:
            raise ValueError(f"A bet can have {_LONGEST_BET} digits at most")

    @property
    def side_bets(self) -> dict[WagerKind, int]:
        return {WagerKind.PAIRS: self.pairs, WagerKind.POKER: self.poker, WagerKind.BUST: self.bust}


class Script(Struct, frozen=True):
    cards: str
    seats: Annotated[tuple[ScriptedSeat, ...], Meta(min_length=1, max_length=SEATS)]
    rules: dict[str, Any] = {}

    def name(self, index: int) -> str:
        return tidy(self.seats[index].name)[:MAX_NAME] or f"seat {index + 1}"


def replay(script: Script) -> Round:
    """The finished round. Raises ValueError, with a sentence, if the script does not describe one."""
    changes = dict(script.rules)
    if not isinstance(name := changes.pop("preset", "vegas"), str):
        raise ValueError(f"The preset must be a name: {', '.join(PRESETS)}.")
    try:
        rules = preset(name).changed(changes)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    shoe, shuffle = stacked(parse_cards(script.cards))
    wagers = _wagers(script, rules)
    try:
        return _play_out(deal(rules, Pace.TURNS, shoe, wagers, shuffle), script, shuffle)
    except EmptyShoe:
        raise ValueError("There are too few cards to finish the round.") from None


def _wagers(script: Script, rules: Rules) -> list[list[Wager]]:
    if sum(len(seat.behind) for seat in script.seats) > MOST_BACKERS:
        raise ValueError(f"A table has room for {MOST_BACKERS} backers at most.")
    accounts = map(AccountId, count())  # a script has none of its own
    boxes = []
    for index, seat in enumerate(script.seats):
        try:
            check_side_bets(rules, seat.bet, seat.side_bets)
        except Refusal as refusal:
            raise ValueError(f"{script.name(index)} cannot place that side bet. {refusal}") from None
        own = own_wagers(next(accounts), seat.bet, seat.side_bets)
        boxes.append([*own, *(Wager(WagerKind.BEHIND, next(accounts), amount) for amount in seat.behind)])
    return boxes


def _read_move(text: str) -> Move:
    if (word := text.strip().lower()) not in HAND_MOVES:
        raise ValueError(f"{text[:20]!r} is not a move. The moves are: {', '.join(HAND_MOVES)}.")
    return Move(word)


def _play_out(round: Round, script: Script, shuffle: Shuffle) -> Round:
    moves = [deque(map(_read_move, seat.moves)) for seat in script.seats]
    while round.to_act:
        index = round.to_act[0]
        if round.stage is Stage.INSURANCE:
            move = Move.INSURE if script.seats[index].insure else Move.DECLINE
        elif moves[index]:
            move = moves[index].popleft()
        else:
            raise ValueError(f"A move is missing: {script.name(index)} still has a hand to play.")
        if refusal := round.objection(index, move):
            raise ValueError(f"{script.name(index)} cannot {move}. {refusal}")
        round = play(round, index, move, shuffle)
    for index, left in enumerate(moves):
        if left:
            raise ValueError(f"A move is left over: {script.name(index)} has no hand to {left[0]} on.")
    return round
