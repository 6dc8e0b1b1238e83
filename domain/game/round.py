"""One round, from the deal to the dealer's last card. It knows boxes and cards, but no members and no clocks."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from domain.game.box import RAISES, Box
from domain.game.cards import Card, total, value
from domain.game.hand import INSURANCE_MOVES, Hand, Move, legal_moves, objection
from domain.game.rules import Rules
from domain.game.shoe import Shoe, Shuffle
from domain.game.wagers import Wager, WagerKind
from domain.ids import AccountId
from domain.refusal import Refusal


class Pace(StrEnum):
    TURNS = "turns"
    TOGETHER = "together"


class Stage(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    OVER = "over"


class Round(Struct, frozen=True):
    rules: Rules
    pace: Pace
    shoe: Shoe
    stage: Stage
    boxes: tuple[Box, ...]
    dealer: tuple[Card, ...]
    drawn: tuple[Card, ...]
    """Every card of the round, in the order it left the shoe."""
    moves: tuple[tuple[int, Move], ...]
    """Every decision so far, in order, with the box that made it."""

    @property
    def to_act(self) -> tuple[int, ...]:
        """The boxes that the round is waiting for."""
        if self.stage is Stage.INSURANCE:
            return tuple(index for index, box in enumerate(self.boxes) if box.deciding_insurance)
        if self.stage is Stage.OVER:
            return ()
        if self.pace is Pace.TOGETHER:
            return tuple(index for index, box in enumerate(self.boxes) if box.active is not None)
        for index, box in enumerate(self.boxes):
            if box.active is not None:
                return (index,)
        return ()

    def opening(self, index: int) -> tuple[Card, Card]:
        """The two cards that a box was dealt, whatever has been split since."""
        return self.drawn[index], self.drawn[len(self.boxes) + 1 + index]

    def stakes(self) -> Counter[AccountId]:
        """The chips that each account has on the round."""
        stakes: Counter[AccountId] = Counter()
        for box in self.boxes:
            for wager in box.wagers:
                stakes[wager.account] += box.staked_by(wager)
        return stakes

    def price(self, index: int, move: Move) -> int:
        """The further stake that a move takes from the player of this box."""
        return self.boxes[index].price(self.rules, move)

    def prices_to_follow(self, index: int, move: Move) -> dict[AccountId, int]:
        """The further stake that a move takes from each backer who means to follow it."""
        return self.boxes[index].prices_to_follow(self.rules, move)

    def objection(self, index: int, move: Move) -> Refusal | None:
        """Why this box may not make this move now, if it may not."""
        box = self.boxes[index]
        if self.stage is Stage.OVER:
            return Refusal("That round is over.")
        if move in INSURANCE_MOVES:
            return None if box.deciding_insurance else Refusal("You have no insurance decision to make.")
        if self.stage is Stage.INSURANCE:
            return Refusal("Play goes on once everyone has decided on insurance.")
        if box.active is None:
            return Refusal("You have finished playing this round.")
        if index not in self.to_act:
            return Refusal("It is not your turn yet.")
        return objection(self.rules, box.hands[box.active], move, len(box.hands))


def deal(rules: Rules, pace: Pace, shoe: Shoe, wagers: Iterable[Iterable[Wager]], shuffle: Shuffle) -> Round:
    """`wagers` holds those of each box, with its main bet first. An account may be behind a box only once."""
    boxes = tuple(map(Box.before_the_deal, wagers))
    draft = _Draft(Round(rules, pace, shoe, Stage.INSURANCE, boxes, dealer=(), drawn=(), moves=()), shuffle)
    draft.deal()
    return draft.advance()


def play(round: Round, index: int, move: Move, shuffle: Shuffle, short: Collection[AccountId] = ()) -> Round:
    """The round after one decision, and after all that follows without another. Raises Refusal if it is illegal.

    `short` names the backers who cannot afford to follow it.
    """
    if refusal := round.objection(index, move):
        raise refusal
    draft = _Draft(replace(round, moves=(*round.moves, (index, move))), shuffle)
    draft.play(index, move, short)
    return draft.advance()


def is_natural(dealer: tuple[Card, ...]) -> bool:
    return len(dealer) == 2 and total(dealer).points == 21


class _Draft:
    """A round while its cards are being moved. It lives for one call of `deal` or `play`."""

    def __init__(self, round: Round, shuffle: Shuffle) -> None:
        self.round, self.rules, self.shuffle = round, round.rules, shuffle
        self.shoe, self.stage = round.shoe, round.stage
        self.boxes, self.dealer, self.drawn = list(round.boxes), round.dealer, round.drawn

    def deal(self) -> None:
        for lap in range(2):
            for index in range(len(self.boxes)):
                self._hit(index, 0)
            if lap == 0 or self.rules.hole_card == "peek":
                self.dealer += (self._draw(),)
        if self.rules.insurance and value(self.dealer[0]) == 1:
            self.boxes = [replace(box, deciding_insurance=box.price(self.rules, Move.INSURE) > 0) for box in self.boxes]

    def play(self, index: int, move: Move, short: Collection[AccountId]) -> None:
        box = self.boxes[index]
        if move in INSURANCE_MOVES:
            self.boxes[index] = box.insured(box.price(self.rules, move))
            return
        active = box.active or 0
        if move in RAISES:
            self.boxes[index] = box.raised(self.rules, move, len(self.round.moves) - 1, short)
        if move in (Move.HIT, Move.DOUBLE):
            self._hit(index, active)
        elif move is not Move.SPLIT:
            self._put(index, active, replace(box.hands[active], ended_by=move))
        self._ready_next_hand(index)

    def advance(self) -> Round:
        """Do whatever needs no decision, and give the round back."""
        if self.stage is Stage.INSURANCE and not any(box.deciding_insurance for box in self.boxes):
            self.stage = Stage.OVER if is_natural(self.dealer) else Stage.PLAYING  # the peek
            for index in range(len(self.boxes)):
                self._ready_next_hand(index)
        if self.stage is Stage.PLAYING and all(box.active is None for box in self.boxes):
            self._play_dealer()
            self.stage = Stage.OVER
        return replace(
            self.round, shoe=self.shoe, stage=self.stage, boxes=tuple(self.boxes), dealer=self.dealer, drawn=self.drawn
        )

    def _ready_next_hand(self, index: int) -> None:
        """Give a split hand its second card when its time comes, and stand each hand that has no other move."""
        while (active := self.boxes[index].active) is not None:
            hands = self.boxes[index].hands
            if len(hands[active].cards) == 1:
                self._hit(index, active)
            elif self._must_stand(hands[active], len(hands)):
                self._put(index, active, replace(hands[active], ended_by=Move.STAND))
            else:
                return

    def _must_stand(self, hand: Hand, hands_held: int) -> bool:
        if hand.split_ace:
            return legal_moves(self.rules, hand, hands_held) == (Move.STAND,)
        return hand.total.points >= 21

    def _play_dealer(self) -> None:
        if len(self.dealer) == 1:
            self.dealer += (self._draw(),)
        hands = (hand for box in self.boxes for hand in box.hands)
        decided = all(hand.bust or hand.natural or hand.ended_by is Move.SURRENDER for hand in hands)
        if decided and not any(box.amount(WagerKind.BUST) for box in self.boxes):
            return
        while (held := total(self.dealer)).points < 17 or (held == (17, True) and self.rules.hit_soft_17):
            self.dealer += (self._draw(),)

    def _hit(self, index: int, active: int) -> None:
        hand = self.boxes[index].hands[active]
        self._put(index, active, replace(hand, cards=(*hand.cards, self._draw())))

    def _put(self, index: int, active: int, hand: Hand) -> None:
        box = self.boxes[index]
        self.boxes[index] = replace(box, hands=(*box.hands[:active], hand, *box.hands[active + 1 :]))

    def _draw(self) -> Card:
        if self.shoe.position == self.shoe.size:
            self.shoe = self.shoe.refilled(self.drawn)
        card, self.shoe = self.shoe.draw(self.shuffle)
        self.drawn += (card,)
        return card
