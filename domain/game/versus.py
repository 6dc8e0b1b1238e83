"""The two games that members play against each other, with hidden cards. docs/versus.md has their rules.

A hand of 21 or more does not end by itself in either, or its ending would tell everyone what it held.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Self

from msgspec.structs import replace

from domain.game.box import Box
from domain.game.hand import Hand, Move
from domain.game.round import Draft, Game, Pace, Round, Stage
from domain.game.rules import SEATS, Rules
from domain.game.settlement import BoxResult, Outcome, Payout
from domain.game.shoe import Shoe, Shuffle
from domain.game.wagers import Wager, WagerKind
from domain.ids import AccountId
from domain.refusal import Refusal

LOWEST_STAND = 16
MOST_CARDS = 5
BANK_ODDS = 2
"""What a natural or five cards pay in the bank, which is the most that a bet can win or lose."""


class VersusRound(Round, frozen=True):
    @classmethod
    def deal(cls, rules: Rules, pace: Pace, shoe: Shoe, wagers: Iterable[Iterable[Wager]], shuffle: Shuffle) -> Self:
        round = cls(rules, PACES[cls.game], shoe, Stage.PLAYING, tuple(map(Box.before_the_deal, wagers)))
        draft = Draft(round, shuffle)
        for index in 2 * list(range(len(round.boxes))):
            draft.hit(index)
        round._advance(draft)
        return draft.onto(round)

    def hand_objection(self, index: int, move: Move) -> Refusal | None:
        if move not in (Move.HIT, Move.STAND):
            return Refusal("In this game you can only hit or stand.")
        if move is Move.HIT and self.hand(index).total.points >= 21:
            return Refusal("You can take no more cards. Press Stand.")
        return None

    def cards_showing(self, index: int, step: int | None = None) -> int:
        """How many of the box's cards everyone may see: now, or at a step of the reveal."""
        raise NotImplementedError

    def result_of(self, index: int) -> BoxResult | None:
        """None until the box has been settled."""
        raise NotImplementedError

    def results(self) -> tuple[BoxResult, ...]:
        return tuple(filter(None, map(self.result_of, range(len(self.boxes)))))

    def _carry_out(self, draft: Draft, index: int, move: Move, short: Collection[AccountId]) -> None:
        if move is Move.HIT:
            draft.hit(index)
        else:
            draft.end(index, move=move)
        self._advance(draft)

    def _advance(self, draft: Draft) -> None:
        """Do whatever needs no decision."""
        raise NotImplementedError

    def _result(self, index: int, outcome: Outcome, net: int) -> BoxResult:
        box = self.boxes[index]
        payout = Payout(WagerKind.MAIN, box.account, box.bet, net)
        return BoxResult((outcome,), (net,), box.hands[0].natural, (payout,))


class Showdown(VersusRound, frozen=True, tag=Game.SHOWDOWN.value):
    """Everyone antes, and the hand nearest to 21 takes the pot."""

    game = Game.SHOWDOWN

    def cards_showing(self, index: int, step: int | None = None) -> int:
        is_turned = self.stage is Stage.OVER and (step is None or index < step)
        return len(self.hand(index).cards) if is_turned else 1

    def reveal_steps(self) -> tuple[int, ...]:
        """Counted in hands. The last is turned with the result."""
        return tuple(range(1, len(self.boxes)))

    def result_of(self, index: int) -> BoxResult | None:
        if self.stage is not Stage.OVER:
            return None
        hands = [box.hands[0] for box in self.boxes]
        merits = [(0, False) if hand.bust else (hand.total.points, hand.natural) for hand in hands]
        winners = [place for place, merit in enumerate(merits) if merit == max(merits)]
        share, odd = divmod(sum(box.bet for box in self.boxes), len(winners))
        taken = share + (winners.index(index) < odd) if index in winners else 0
        net, hand = taken - self.boxes[index].bet, hands[index]
        if hand.bust:
            return self._result(index, Outcome.BUST, net)
        return self._result(index, Outcome.NATURAL if hand.natural and net > 0 else _by_sign(net), net)

    def _advance(self, draft: Draft) -> None:
        if all(box.active is None for box in draft.boxes):
            draft.stage = Stage.OVER


class Bank(VersusRound, frozen=True, tag=Game.BANK.value):
    """One player banks against the others. The banker has the last box, with a bet of nothing."""

    game = Game.BANK

    @property
    def banker(self) -> int:
        return len(self.boxes) - 1

    @property
    def shut(self) -> tuple[int, ...]:
        """The seats that have yet to be settled."""
        if self.stage is Stage.OVER:
            return ()
        return tuple(index for index in range(self.banker) if _is_shut(self.hand(index)))

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.stage is Stage.BANKER:
            return (self.banker,)
        return tuple(index for index in super().to_act if index != self.banker)

    def objection(self, index: int, move: Move) -> Refusal | None:
        """For `Move.OPEN`, `index` is the seat that the banker would open."""
        if move is not Move.OPEN:
            return super().objection(index, move)
        if index not in self.shut:
            return Refusal("That seat is not shut, so it cannot be opened.")
        return super().objection(self.banker, Move.STAND)

    def hand_objection(self, index: int, move: Move) -> Refusal | None:
        hand = self.hand(index)
        if index == self.banker and self.stage is not Stage.BANKER:
            return Refusal("The banker plays once the others have.")
        if move is Move.STAND and hand.total.points < LOWEST_STAND:
            return Refusal("Under {lowest} you must take a card.", lowest=LOWEST_STAND)
        return super().hand_objection(index, move)

    def clock_move(self, index: int) -> Move:
        return Move.HIT if self.hand(index).total.points < LOWEST_STAND else Move.STAND

    def cards_showing(self, index: int, step: int | None = None) -> int:
        hand = self.hand(index)
        if index == self.banker:
            is_shown = hand.natural or self.stage is Stage.BANKER or self._has_banker_played
        else:
            is_shown = not _is_shut(hand) or self._has_banker_played
        return len(hand.cards) if is_shown else 0

    def reveal_steps(self) -> tuple[int, ...]:
        """None: the banker has turned the hands already."""
        return ()

    def opened_against(self, index: int) -> Hand:
        """The banker's hand as it was when this seat was settled."""
        hand = self.hand(self.banker)
        if (index, Move.OPEN) not in self.moves:
            return hand
        hits = self.moves[: self.moves.index((index, Move.OPEN))].count((self.banker, Move.HIT))
        return replace(hand, cards=hand.cards[: 2 + hits])

    def result_of(self, index: int) -> BoxResult | None:
        if index != self.banker:
            return None if index in self.shut else self._seats_result(index)
        if self.stage is not Stage.OVER:
            return None
        net = -sum(self._seats_result(seat).net for seat in range(self.banker))
        return self._result(index, _by_sign(net), net)

    def _seats_result(self, index: int) -> BoxResult:
        hand, bank, bet = self.hand(index), self.opened_against(index), self.boxes[index].bet
        if hand.natural:
            return self._result(index, *((Outcome.PUSH, 0) if bank.natural else (Outcome.NATURAL, BANK_ODDS * bet)))
        if has_five_cards(hand):
            return self._result(index, Outcome.FIVE_CARDS, BANK_ODDS * bet)
        if bank.natural or has_five_cards(bank):
            return self._result(index, Outcome.LOSS, -BANK_ODDS * bet)
        if hand.bust:
            return self._result(index, *((Outcome.PUSH, 0) if bank.bust else (Outcome.BUST, -bet)))
        outcome = Outcome.WIN if bank.bust else _by_sign(hand.total.points - bank.total.points)
        return self._result(index, outcome, {Outcome.WIN: bet, Outcome.LOSS: -bet}.get(outcome, 0))

    @property
    def _has_banker_played(self) -> bool:
        """Whether the round is over, and did not end on hands that were paid at once."""
        seats = map(self.hand, range(self.banker))
        paid_at_once = self.hand(self.banker).natural or all(hand.natural or has_five_cards(hand) for hand in seats)
        return self.stage is Stage.OVER and not paid_at_once

    def _advance(self, draft: Draft) -> None:
        *seats, bank = (box.hands[0] for box in draft.boxes)
        for index, hand in enumerate(seats):
            if hand.ended_by is None and not _is_shut(hand):
                draft.end(index)
        if all(box.active is None for box in draft.boxes[:-1]):
            draft.stage = Stage.BANKER
        is_finished = bank.ended_by or bank.total.points >= 21 or len(bank.cards) == MOST_CARDS
        if is_finished or not any(map(_is_shut, seats)):
            draft.stage = Stage.OVER


PACES = {Game.SHOWDOWN: Pace.TURNS, Game.BANK: Pace.TOGETHER}


def has_five_cards(hand: Hand) -> bool:
    return len(hand.cards) == MOST_CARDS and not hand.bust


def _is_shut(hand: Hand) -> bool:
    return not (hand.natural or has_five_cards(hand) or hand.ended_by is Move.OPEN)


def _by_sign(difference: int) -> Outcome:
    return Outcome.WIN if difference > 0 else Outcome.LOSS if difference else Outcome.PUSH


def objection_to_bets(game: Game, bets: Sequence[int], *, has_other_wagers: bool) -> str | None:
    """Why no table would deal these, for whoever replays or checks a round. A banker has no bet."""
    if has_other_wagers:
        return f"the {game} has no side bets, insurance or backers."
    if not 2 <= len(bets) + (game is Game.BANK) <= SEATS:
        return f"the {game} is for 2 to {SEATS} players."
    if game is Game.SHOWDOWN and len(set(bets)) > 1:
        return "everyone in a showdown antes the same."
    return None
