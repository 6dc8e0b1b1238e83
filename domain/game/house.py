"""Blackjack against the house. Whatever is paid or handed back rounds down to a whole chip."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import Self

from msgspec.structs import replace

from domain.game.box import RAISES, Box
from domain.game.cards import Card, is_natural, total, value
from domain.game.hand import INSURANCE_MOVES, Hand, Move, legal_moves, objection
from domain.game.round import Draft, Game, Pace, Round, Stage
from domain.game.rules import Rules
from domain.game.settlement import BoxResult, Outcome, Payout
from domain.game.shoe import Shoe, Shuffle
from domain.game.side_bets import PAY_TABLES, SIDE_BETS, side_bet_hit
from domain.game.wagers import Stake, Wager, WagerKind
from domain.ids import AccountId
from domain.refusal import Refusal


class HouseRound(Round, frozen=True, tag=Game.HOUSE.value):
    game = Game.HOUSE

    @classmethod
    def deal(cls, rules: Rules, pace: Pace, shoe: Shoe, wagers: Iterable[Iterable[Wager]], shuffle: Shuffle) -> Self:
        round = cls(rules, pace, shoe, Stage.INSURANCE, tuple(map(Box.before_the_deal, wagers)))
        draft = Draft(round, shuffle)
        for lap in range(2):
            for index in range(len(draft.boxes)):
                draft.hit(index)
            if lap == 0 or rules.hole_card == "peek":
                draft.dealer += (draft.draw(),)
        if rules.insurance and value(draft.dealer[0]) == 1:
            draft.boxes = [replace(box, deciding_insurance=box.price(rules, Move.INSURE) > 0) for box in draft.boxes]
        round._advance(draft)
        return draft.onto(round)

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.stage is Stage.INSURANCE:
            return tuple(index for index, box in enumerate(self.boxes) if box.deciding_insurance)
        return super().to_act

    def objection(self, index: int, move: Move) -> Refusal | None:
        if self.stage is not Stage.OVER and move in INSURANCE_MOVES:
            return None if self.boxes[index].deciding_insurance else Refusal("You have no insurance decision to make.")
        if self.stage is Stage.INSURANCE:
            return Refusal("Play goes on once everyone has decided on insurance.")
        return super().objection(index, move)

    def hand_objection(self, index: int, move: Move) -> Refusal | None:
        return objection(self.rules, self.hand(index), move, len(self.boxes[index].hands))

    def legal_moves(self, index: int) -> tuple[Move, ...]:
        if self.stage is Stage.INSURANCE:
            return INSURANCE_MOVES if self.boxes[index].deciding_insurance else ()
        return legal_moves(self.rules, self.hand(index), len(self.boxes[index].hands))

    def clock_move(self, index: int) -> Move:
        return Move.DECLINE if self.stage is Stage.INSURANCE else super().clock_move(index)

    def leavers_move(self, index: int) -> Move:
        return Move.DECLINE if self.stage is Stage.INSURANCE else Move.STAND

    def results(self) -> tuple[BoxResult, ...]:
        return _settle(self)

    def reveal_steps(self) -> tuple[int, ...]:
        """Counted in the dealer's cards. The last one always comes alone."""
        cards = len(self.dealer)
        return tuple(sorted({2, max(2, cards - 1), cards}))

    def opening(self, index: int) -> tuple[Card, Card]:
        """The two cards that a box was dealt, whatever has been split since."""
        return self.drawn[index], self.drawn[len(self.boxes) + 1 + index]

    def _carry_out(self, draft: Draft, index: int, move: Move, short: Collection[AccountId]) -> None:
        box = self.boxes[index]
        if move in INSURANCE_MOVES:
            draft.boxes[index] = box.insured(box.price(self.rules, move))
        else:
            if move in RAISES:
                draft.boxes[index] = box.raised(self.rules, move, len(self.moves), short)
            if move in (Move.HIT, Move.DOUBLE):
                draft.hit(index, box.active or 0)
            elif move is not Move.SPLIT:
                draft.end(index, box.active or 0, move)
            self._ready_next_hand(draft, index)
        self._advance(draft)

    def _advance(self, draft: Draft) -> None:
        """Do whatever needs no decision."""
        if draft.stage is Stage.INSURANCE and not any(box.deciding_insurance for box in draft.boxes):
            draft.stage = Stage.OVER if is_natural(draft.dealer) else Stage.PLAYING  # the peek
            for index in range(len(draft.boxes)):
                self._ready_next_hand(draft, index)
        if draft.stage is Stage.PLAYING and all(box.active is None for box in draft.boxes):
            self._play_dealer(draft)
            draft.stage = Stage.OVER

    def _ready_next_hand(self, draft: Draft, index: int) -> None:
        """Give a split hand its second card when its time comes, and stand each hand that has no other move."""
        while (active := draft.boxes[index].active) is not None:
            hands = draft.boxes[index].hands
            if len(hands[active].cards) == 1:
                draft.hit(index, active)
            elif self._must_stand(hands[active], len(hands)):
                draft.end(index, active)
            else:
                return

    def _must_stand(self, hand: Hand, hands_held: int) -> bool:
        if hand.split_ace:
            return legal_moves(self.rules, hand, hands_held) == (Move.STAND,)
        return hand.total.points >= 21

    def _play_dealer(self, draft: Draft) -> None:
        if len(draft.dealer) == 1:
            draft.dealer += (draft.draw(),)
        hands = (hand for box in draft.boxes for hand in box.hands)
        decided = all(hand.bust or hand.natural or hand.ended_by is Move.SURRENDER for hand in hands)
        if decided and not any(box.amount(WagerKind.BUST) for box in draft.boxes):
            return
        while (held := total(draft.dealer)).points < 17 or (held == (17, True) and self.rules.hit_soft_17):
            draft.dealer += (draft.draw(),)


@lru_cache(maxsize=1024)  # a result is drawn again for each of the next round's bets
def _settle(round: HouseRound) -> tuple[BoxResult, ...]:
    return tuple(_settle_box(round, index) for index in range(len(round.boxes)))


def _settle_box(round: HouseRound, index: int) -> BoxResult:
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

    return BoxResult(outcomes, hand_nets(box.wagers[0]), box.hands[0].natural, tuple(map(pay, box.wagers)))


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
        case _:
            return -stake.paid
