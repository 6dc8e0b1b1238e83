"""One hand of one player, and the moves that the rules allow on it."""

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from domain.game.cards import Card, Total, total, value
from domain.game.rules import Rules
from domain.refusal import Refusal


class Move(StrEnum):
    HIT = "hit"
    STAND = "stand"
    DOUBLE = "double"
    SPLIT = "split"
    SURRENDER = "surrender"
    INSURE = "insure"
    DECLINE = "decline"
    OPEN = "open"
    """A banker settles with one seat. To stand is to open them all."""


HAND_MOVES = (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
_LOWEST_DOUBLE = {"9-11": 9, "10-11": 10}


class Hand(Struct, frozen=True):
    cards: tuple[Card, ...]
    stake: int = 1
    split: bool = False
    ended_by: Move | None = None
    """Stand, double or surrender. A hand that busts or reaches 21 stands by itself."""
    free_stake: int = 0
    """Put up by the house under `free_bets`. It wins like `stake`, and is never lost."""

    @property
    def total(self) -> Total:
        return total(self.cards)

    @property
    def bust(self) -> bool:
        return self.total.points > 21

    @property
    def natural(self) -> bool:
        return len(self.cards) == 2 and not self.split and self.total.points == 21

    @property
    def free(self) -> bool:
        """Whether the player has no chips of their own on it: the second hand of a free split."""
        return self.free_stake > 0 and self.stake == 0

    @property
    def split_ace(self) -> bool:
        return self.split and value(self.cards[0]) == 1


def moves_in_rules(rules: Rules) -> tuple[Move, ...]:
    """The moves that these rules allow on some hand or other."""
    never = {
        Move.DOUBLE: rules.double_on == "none",
        Move.SPLIT: rules.max_split_hands == 1,
        Move.SURRENDER: rules.surrender == "none",
    }
    return tuple(move for move in HAND_MOVES if not never.get(move))


@lru_cache(maxsize=4096)  # every redraw asks about every hand that is still to be played
def legal_moves(rules: Rules, hand: Hand, hands_held: int = 1) -> tuple[Move, ...]:
    return tuple(move for move in HAND_MOVES if objection(rules, hand, move, hands_held) is None)


def is_free(rules: Rules, hand: Hand, move: Move) -> bool:
    """Whether the house puts up the stake for this move, which is taken to be legal."""
    if not rules.free_bets:
        return False
    if move is Move.DOUBLE:
        return 9 <= hand.total.points <= 11  # a soft hand counts at least 12
    return move is Move.SPLIT and value(hand.cards[0]) != 10


def has_free_hands(rules: Rules) -> bool:
    return rules.free_bets and Move.SPLIT in moves_in_rules(rules)


def objection(rules: Rules, hand: Hand, move: Move, hands_held: int = 1) -> Refusal | None:
    """Why `move` is illegal on this hand, if it is. The buttons, the refusals and the coach all ask here."""
    if move is Move.STAND:
        return None
    if hand.total.points >= 21:
        return Refusal("That hand is finished.")
    match move:
        case Move.HIT if hand.split_ace and not rules.hit_split_aces:
            return Refusal("Split aces take one card each at this table.")
        case Move.OPEN:
            return Refusal("Only a banker can open a hand.")
        case Move.DOUBLE:
            return _objection_to_double(rules, hand)
        case Move.SPLIT:
            return _objection_to_split(rules, hand, hands_held)
        case Move.SURRENDER if rules.surrender == "none":
            return Refusal("This table does not offer surrender.")
        case Move.SURRENDER if hand.split or len(hand.cards) > 2:
            return Refusal("You can surrender only as your first move.")
    return None


def _objection_to_double(rules: Rules, hand: Hand) -> Refusal | None:
    if rules.double_on == "none":
        return Refusal("This table does not allow doubling.")
    if len(hand.cards) > 2:
        return Refusal("You can double only on two cards.")
    if hand.split_ace:
        return Refusal("Split aces cannot be doubled.")
    if hand.split and not rules.double_after_split:
        return Refusal("This table does not allow doubling after a split.")
    lowest = _LOWEST_DOUBLE.get(rules.double_on)
    # A soft hand counts at least 12, so this range holds hard totals only.
    if lowest and not lowest <= hand.total.points <= 11:
        return Refusal("This table allows doubling only on a hard {lowest} to 11.", lowest=lowest)
    return None


def _objection_to_split(rules: Rules, hand: Hand, hands_held: int) -> Refusal | None:
    if rules.max_split_hands == 1:
        return Refusal("This table does not allow splitting.")
    if len(hand.cards) > 2 or value(hand.cards[0]) != value(hand.cards[1]):
        return Refusal("You can split only two cards of equal value.")
    if hands_held >= rules.max_split_hands:
        return Refusal("This table allows splitting to {most} hands at most.", most=rules.max_split_hands)
    if hand.split_ace and not rules.resplit_aces:
        return Refusal("Aces can be split only once at this table.")
    return None
