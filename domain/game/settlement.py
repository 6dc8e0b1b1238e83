"""What each hand wins or loses. Whatever is paid or handed back rounds down to a whole chip."""

from enum import StrEnum

from msgspec import Struct

from domain.game.cards import Card, total
from domain.game.hand import Hand, Move
from domain.game.round import Box, Round, is_natural
from domain.game.rules import Rules


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"


class Result(Struct, frozen=True):
    """How one box fared."""

    outcomes: tuple[Outcome, ...]
    hand_nets: tuple[int, ...]
    insurance_net: int
    natural: bool

    @property
    def net(self) -> int:
        return sum(self.hand_nets) + self.insurance_net


def settle(round: Round) -> tuple[Result, ...]:
    """The result of each box in a round that is over."""
    return tuple(_settle_box(round.rules, box, round.dealer) for box in round.boxes)


def _settle_box(rules: Rules, box: Box, dealer: tuple[Card, ...]) -> Result:
    outcomes = tuple(_outcome(hand, dealer) for hand in box.hands)
    nets = tuple(_net(rules, hand.stake, outcome) for hand, outcome in zip(box.hands, outcomes, strict=True))
    insurance = box.insurance or 0
    return Result(outcomes, nets, 2 * insurance if is_natural(dealer) else -insurance, box.hands[0].natural)


def _outcome(hand: Hand, dealer: tuple[Card, ...]) -> Outcome:
    if hand.ended_by is Move.SURRENDER:
        return Outcome.SURRENDER
    if hand.bust:
        return Outcome.BUST
    if is_natural(dealer):
        return Outcome.PUSH if hand.natural else Outcome.LOSS
    if hand.natural:
        return Outcome.NATURAL
    ours, theirs = hand.total.points, total(dealer).points
    if ours > theirs or theirs > 21:
        return Outcome.WIN
    return Outcome.PUSH if ours == theirs else Outcome.LOSS


def _net(rules: Rules, stake: int, outcome: Outcome) -> int:
    match outcome:
        case Outcome.NATURAL:
            won, per = rules.natural_odds
            return stake * won // per
        case Outcome.WIN:
            return stake
        case Outcome.PUSH:
            return 0
        case Outcome.SURRENDER:
            return stake // 2 - stake
        case Outcome.LOSS | Outcome.BUST:
            return -stake
