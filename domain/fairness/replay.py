"""Plays a round from stacked cards and scripted moves, with the same code that deals the bot's tables."""

from collections import deque
from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from domain.fairness.records import stacked
from domain.game.cards import parse_cards
from domain.game.games import GAMES, AnyRound
from domain.game.hand import HAND_MOVES, Move
from domain.game.round import Game, Pace, Stage
from domain.game.rules import PRESETS, SEATS, Rules, preset
from domain.game.shoe import EmptyShoe, Shuffle
from domain.game.side_bets import check_side_bets
from domain.game.versus import objection_to_bets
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
    game: str = Game.HOUSE.value
    banker: tuple[str, ...] = ()
    """The banker's moves."""

    def name(self, index: int) -> str:
        if index == len(self.seats):
            return "the banker"
        return tidy(self.seats[index].name)[:MAX_NAME] or f"seat {index + 1}"


def replay(script: Script) -> AnyRound:
    """The finished round. Raises ValueError, with a sentence, if the script does not describe one."""
    changes = dict(script.rules)
    if not isinstance(name := changes.pop("preset", "vegas"), str):
        raise ValueError(f"The preset must be a name: {', '.join(PRESETS)}.")
    try:
        rules = preset(name).changed(changes)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
    shoe, shuffle = stacked(parse_cards(script.cards))
    if (name := script.game.strip().lower()) not in GAMES:
        raise ValueError(f"{name[:20]!r} is not a game. The games are: {', '.join(Game)}.")
    game = Game(name)
    if script.banker and game is not Game.BANK:
        raise ValueError("Only the bank has a banker.")
    wagers = _wagers(script, rules) if game is Game.HOUSE else _bets_between_members(script, game)
    try:
        return _play_out(GAMES[game].deal(rules, Pace.TURNS, shoe, wagers, shuffle), script, shuffle)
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


def _bets_between_members(script: Script, game: Game) -> list[list[Wager]]:
    bets = [seat.bet for seat in script.seats]
    others = any(seat.insure or seat.behind or any(seat.side_bets.values()) for seat in script.seats)
    if objection := objection_to_bets(game, bets, has_other_wagers=others):
        raise ValueError(f"That cannot be dealt: {objection}")
    return [own_wagers(AccountId(seat), bet) for seat, bet in enumerate([*bets, 0] if game is Game.BANK else bets)]


def _read_move(text: str) -> Move:
    if (word := text.strip().lower()) not in HAND_MOVES:
        raise ValueError(f"{text[:20]!r} is not a move. The moves are: {', '.join(HAND_MOVES)}.")
    return Move(word)


def _read_bankers_move(text: str, banker: int) -> tuple[int, Move]:
    match text.lower().split():
        case ["hit"]:
            return banker, Move.HIT
        case ["open", "all"]:
            return banker, Move.STAND
        case ["open", seat] if seat in map(str, range(banker)):
            return int(seat), Move.OPEN
    raise ValueError(f"{text[:20]!r} is not a banker's move. Those are: hit, open all, and open 0 to {banker - 1}.")


def _play_out(round: AnyRound, script: Script, shuffle: Shuffle) -> AnyRound:
    moves = [deque((index, _read_move(text)) for text in seat.moves) for index, seat in enumerate(script.seats)]
    moves.append(deque(_read_bankers_move(text, len(script.seats)) for text in script.banker))
    while round.to_act:
        mover = round.to_act[0]
        if round.stage is Stage.INSURANCE:
            index, move = mover, Move.INSURE if script.seats[mover].insure else Move.DECLINE
        elif moves[mover]:
            index, move = moves[mover].popleft()
        else:
            raise ValueError(f"A move is missing: {script.name(mover)} still has a hand to play.")
        if refusal := round.objection(index, move):
            verb = Move.OPEN if round.stage is Stage.BANKER and move is Move.STAND else move
            raise ValueError(f"{script.name(mover)} cannot {verb}. {refusal}")
        round = round.play(index, move, shuffle)
    for mover, left in enumerate(moves):
        if left:
            raise ValueError(f"A move is left over: {script.name(mover)} has no hand to {left[0][1]} on.")
    return round
