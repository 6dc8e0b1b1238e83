"""What every game's round has in common. A round knows boxes and cards, but no members and no clocks.

Each game is a subclass, and `domain.game.games` lists them.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from domain.game.box import Box
from domain.game.cards import Card
from domain.game.hand import Hand, Move
from domain.game.rules import Rules
from domain.game.settlement import BoxResult
from domain.game.shoe import Shoe, Shuffle
from domain.game.wagers import Wager
from domain.ids import AccountId
from domain.refusal import Refusal


class Game(StrEnum):
    HOUSE = "house"
    SHOWDOWN = "showdown"
    BANK = "bank"


class Pace(StrEnum):
    TURNS = "turns"
    TOGETHER = "together"


class Stage(StrEnum):
    INSURANCE = "insurance"
    PLAYING = "playing"
    BANKER = "banker"
    """The seats have played, and the banker draws and opens them."""
    OVER = "over"


HIGHEST_SAFE_HIT = 11
"""No card can bust this total. A soft hand always counts more."""


class Round(Struct, frozen=True, tag_field="game"):
    game: ClassVar[Game]

    rules: Rules
    pace: Pace
    shoe: Shoe
    stage: Stage
    boxes: tuple[Box, ...]
    dealer: tuple[Card, ...] = ()
    """Empty where members play each other."""
    drawn: tuple[Card, ...] = ()
    """Every card of the round, in the order it left the shoe."""
    moves: tuple[tuple[int, Move], ...] = ()
    """Every decision so far, in order, with the box that it was about."""

    # What a game must say.

    @classmethod
    def deal(cls, rules: Rules, pace: Pace, shoe: Shoe, wagers: Iterable[Iterable[Wager]], shuffle: Shuffle) -> Self:
        """The round up to its first decision. `wagers` holds those of each box, with its main bet first."""
        raise NotImplementedError

    def _carry_out(self, draft: "Draft", index: int, move: Move, short: Collection[AccountId]) -> None:
        """Make a legal move, and do all that follows without another."""
        raise NotImplementedError

    def hand_objection(self, index: int, move: Move) -> Refusal | None:
        """Why the box's hand does not allow this move, whoever's turn it is."""
        raise NotImplementedError

    def results(self) -> tuple[BoxResult, ...]:
        """Each box's, once the round is over."""
        raise NotImplementedError

    def reveal_steps(self) -> tuple[int, ...]:
        """How much is showing at each step between the last move and the result."""
        raise NotImplementedError

    # What a game may change.

    @property
    def to_act(self) -> tuple[int, ...]:
        """The boxes that the round is waiting for."""
        if self.stage is Stage.OVER:
            return ()
        unplayed = tuple(index for index, box in enumerate(self.boxes) if box.active is not None)
        return unplayed if self.pace is Pace.TOGETHER else unplayed[:1]

    def objection(self, index: int, move: Move) -> Refusal | None:
        """Why this box may not make this move now, if it may not."""
        if self.stage is Stage.OVER:
            return Refusal("That round is over.")
        if self.boxes[index].active is None:
            return Refusal("You have finished playing this round.")
        if index not in self.to_act:
            return Refusal("It is not your turn yet.")
        return self.hand_objection(index, move)

    def legal_moves(self, index: int) -> tuple[Move, ...]:
        """Those that the hand of a box with a decision to come allows."""
        return tuple(move for move in (Move.HIT, Move.STAND) if self.hand_objection(index, move) is None)

    def clock_move(self, index: int) -> Move:
        """What is played for a player who does not decide."""
        return Move.HIT if self.hand(index).total.points <= HIGHEST_SAFE_HIT else Move.STAND

    def leavers_move(self, index: int) -> Move:
        return self.clock_move(index)

    # The same in every game.

    def play(self, index: int, move: Move, shuffle: Shuffle, short: Collection[AccountId] = ()) -> Self:
        """The round after one decision. Raises Refusal if it is illegal.

        `short` names the backers who cannot afford to follow it.
        """
        if refusal := self.objection(index, move):
            raise refusal
        draft = Draft(self, shuffle)
        self._carry_out(draft, index, move, short)
        return replace(draft.onto(self), moves=(*self.moves, (index, move)))

    def hand(self, index: int) -> Hand:
        """The box's hand in play, or else its first."""
        box = self.boxes[index]
        return box.hands[box.active or 0]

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


R = TypeVar("R", bound=Round)


class Draft:
    """A round while its cards are being moved. It lives for one deal or one move."""

    def __init__(self, round: Round, shuffle: Shuffle) -> None:
        self._shuffle, self._shoe, self._drawn = shuffle, round.shoe, round.drawn
        self.stage, self.boxes, self.dealer = round.stage, list(round.boxes), round.dealer

    def onto(self, round: R) -> R:
        return replace(
            round, shoe=self._shoe, stage=self.stage, boxes=tuple(self.boxes), dealer=self.dealer, drawn=self._drawn
        )

    def hit(self, index: int, active: int = 0) -> None:
        hand = self.boxes[index].hands[active]
        self.put(index, active, replace(hand, cards=(*hand.cards, self.draw())))

    def end(self, index: int, active: int = 0, move: Move = Move.STAND) -> None:
        self.put(index, active, replace(self.boxes[index].hands[active], ended_by=move))

    def put(self, index: int, active: int, hand: Hand) -> None:
        box = self.boxes[index]
        self.boxes[index] = replace(box, hands=(*box.hands[:active], hand, *box.hands[active + 1 :]))

    def draw(self) -> Card:
        if self._shoe.position == self._shoe.size:
            self._shoe = self._shoe.refilled(self._drawn)
        card, self._shoe = self._shoe.draw(self._shuffle)
        self._drawn += (card,)
        return card
