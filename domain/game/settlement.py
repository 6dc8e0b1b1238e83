"""What each wager wins or loses. Whatever is paid or handed back rounds down to a whole chip."""

from enum import StrEnum
from functools import lru_cache

from msgspec import Struct

from domain.game.cards import Card, total
from domain.game.hand import Hand, Move
from domain.game.round import Round, is_natural
from domain.game.rules import Rules
from domain.game.side_bets import PAY_TABLES, SIDE_BETS, Hit, side_bet_hit
from domain.game.wagers import Stake, Wager, WagerKind
from domain.ids import AccountId


class Outcome(StrEnum):
    NATURAL = "natural"
    WIN = "win"
    PUSH = "push"
    LOSS = "loss"
    BUST = "bust"
    SURRENDER = "surrender"


class Payout(Struct, frozen=True):
    """How one wager fared. Its account gets `staked + net` back."""

    kind: WagerKind
    account: AccountId
    staked: int
    net: int
    hit: Hit | None = None
    """What a side bet won with."""


class Result(Struct, frozen=True):
    """How one box fared."""

    outcomes: tuple[Outcome, ...]
    hand_nets: tuple[int, ...]
    """Of the player's own stakes."""
    natural: bool
    payouts: tuple[Payout, ...]
    """One for each of the box's wagers, in their order."""

    @property
    def net(self) -> int:
        """The player's: hands, insurance and side bets."""
        return sum(payout.net for payout in self.payouts if payout.kind is not WagerKind.BEHIND)

    @property
    def insurance_net(self) -> int:
        return sum(payout.net for payout in self.payouts if payout.kind is WagerKind.INSURANCE)

    @property
    def side_bets(self) -> tuple[Payout, ...]:
        return tuple(payout for payout in self.payouts if payout.kind in SIDE_BETS)

    @property
    def behind(self) -> tuple[Payout, ...]:
        return tuple(payout for payout in self.payouts if payout.kind is WagerKind.BEHIND)


@lru_cache(maxsize=1024)  # a result is drawn again for each of the next round's bets
def settle(round: Round) -> tuple[Result, ...]:
    """The result of each box in a round that is over."""
    return tuple(_settle_box(round, index) for index in range(len(round.boxes)))


def _settle_box(round: Round, index: int) -> Result:
    rules, box = round.rules, round.boxes[index]
    outcomes = tuple(_outcome(rules, hand, round.dealer) for hand in box.hands)

    def hand_nets(wager: Wager) -> tuple[int, ...]:
        return tuple(_net(rules, stake, outcome) for stake, outcome in zip(box.stakes_of(wager), outcomes, strict=True))

    def pay(wager: Wager) -> Payout:
        hit = None
        if wager.kind is WagerKind.INSURANCE:
            net = 2 * wager.amount if is_natural(round.dealer) else -wager.amount
        elif wager.kind in SIDE_BETS:
            hit = side_bet_hit(wager.kind, round.opening(index), round.dealer)
            net = wager.amount * PAY_TABLES[wager.kind][hit] if hit else -wager.amount
        else:
            net = sum(hand_nets(wager))
        return Payout(wager.kind, wager.account, box.staked_by(wager), net, hit)

    return Result(outcomes, hand_nets(box.wagers[0]), box.hands[0].natural, tuple(map(pay, box.wagers)))


def _outcome(rules: Rules, hand: Hand, dealer: tuple[Card, ...]) -> Outcome:
    if hand.ended_by is Move.SURRENDER:
        return Outcome.SURRENDER
    if hand.bust:
        return Outcome.BUST
    if is_natural(dealer):
        return Outcome.PUSH if hand.natural else Outcome.LOSS
    if hand.natural:
        return Outcome.NATURAL
    ours, theirs = hand.total.points, total(dealer).points
    if ours == theirs or (theirs == 22 and rules.push_22):
        return Outcome.PUSH
    return Outcome.WIN if ours > theirs or theirs > 21 else Outcome.LOSS


def _net(rules: Rules, stake: Stake, outcome: Outcome) -> int:
    match outcome:
        case Outcome.NATURAL:
            won, per = rules.natural_odds
            return stake.paid * won // per
        case Outcome.WIN:
            return stake.total
        case Outcome.PUSH:
            return 0
        case Outcome.SURRENDER:
            return stake.paid // 2 - stake.paid
        case Outcome.LOSS | Outcome.BUST:
            return -stake.paid
