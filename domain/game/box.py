"""One player's place in a round: the wagers on it, its hands, and what a double or a split does to the stakes."""

from collections.abc import Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.game.hand import Hand, Move, is_free
from domain.game.rules import Rules
from domain.game.wagers import Stake, Wager, WagerKind
from domain.ids import AccountId

RAISES = (Move.DOUBLE, Move.SPLIT)


class Box(Struct, frozen=True):
    wagers: tuple[Wager, ...]
    """The main bet comes first."""
    hands: tuple[Hand, ...]
    deciding_insurance: bool = False

    @classmethod
    def before_the_deal(cls, wagers: Iterable[Wager]) -> "Box":
        placed = tuple(
            replace(wager, stakes=(Stake(wager.amount),)) if wager.kind is WagerKind.BEHIND else wager
            for wager in wagers
        )
        if not placed or placed[0].kind is not WagerKind.MAIN:
            raise ValueError("A box's first wager must be its main bet.")
        return cls(placed, (Hand((), placed[0].amount),))

    @property
    def account(self) -> AccountId:
        """The player's."""
        return self.wagers[0].account

    @property
    def bet(self) -> int:
        return self.wagers[0].amount

    @property
    def insurance(self) -> int:
        return self.amount(WagerKind.INSURANCE)

    @property
    def backers(self) -> tuple[Wager, ...]:
        return tuple(wager for wager in self.wagers if wager.kind is WagerKind.BEHIND)

    @property
    def staked(self) -> int:
        """The player's own chips: on the hands, insurance and side bets."""
        return sum(self.staked_by(wager) for wager in self.wagers if wager.kind is not WagerKind.BEHIND)

    @property
    def active(self) -> int | None:
        """Which hand is to be played."""
        for index, hand in enumerate(self.hands):
            if hand.ended_by is None:
                return index
        return None

    def amount(self, kind: WagerKind) -> int:
        """What was put down on wagers of this kind, which is 0 if there are none."""
        return sum(wager.amount for wager in self.wagers if wager.kind is kind)

    def stakes_of(self, wager: Wager) -> tuple[Stake, ...]:
        """What a wager has on each hand. Insurance and side bets ride on no hand."""
        if wager.kind is WagerKind.MAIN:
            return tuple(Stake(hand.stake, hand.free_stake) for hand in self.hands)
        return wager.stakes

    def staked_by(self, wager: Wager) -> int:
        """All that a wager has cost its account, doubles and splits included."""
        stakes = self.stakes_of(wager)
        return sum(stake.paid for stake in stakes) if stakes else wager.amount

    def price(self, rules: Rules, move: Move) -> int:
        """The further stake that a move takes from the player."""
        if move is Move.INSURE:
            return self.bet // 2
        return self.bet if move in RAISES and not is_free(rules, self.hands[self.active or 0], move) else 0

    def prices_to_follow(self, rules: Rules, move: Move) -> dict[AccountId, int]:
        """The further stake that a move takes from each backer who means to follow it."""
        if move not in RAISES or not self.price(rules, move):
            return {}
        active = self.active or 0
        return {
            backer.account: backer.amount for backer in self.backers if backer.follows and backer.stakes[active].total
        }

    def insured(self, amount: int) -> "Box":
        """After the player has answered the offer of insurance, with 0 to decline it."""
        bought = (Wager(WagerKind.INSURANCE, self.account, amount),) if amount else ()
        return Box((*self.wagers, *bought), self.hands)

    def raised(self, rules: Rules, move: Move, place: int, short: Collection[AccountId]) -> "Box":
        """After a double or a split, and before its cards. `place` is the move's among the round's moves."""
        active = self.active or 0
        hand = self.hands[active]
        free = is_free(rules, hand, move)
        paying = self.prices_to_follow(rules, move)

        def follow(backer: Wager) -> Wager:
            stakes, more = backer.stakes, Stake()
            if free and stakes[active].total:
                more = Stake(free=backer.amount)
            elif backer.account in paying and backer.account in short:
                backer = replace(backer, missed=(*backer.missed, place))
            elif backer.account in paying:
                more = Stake(backer.amount)
            return replace(
                backer, stakes=(*stakes[:active], *_grown(stakes[active], more, move), *stakes[active + 1 :])
            )

        own = _grown(Stake(hand.stake, hand.free_stake), Stake(free=self.bet) if free else Stake(self.bet), move)
        if move is Move.DOUBLE:
            hands = [replace(hand, stake=own[0].paid, free_stake=own[0].free, ended_by=move)]
        else:
            pairs = zip(hand.cards, own, strict=True)
            hands = [Hand((card,), stake.paid, split=True, free_stake=stake.free) for card, stake in pairs]
        wagers = tuple(follow(wager) if wager.kind is WagerKind.BEHIND else wager for wager in self.wagers)
        return Box(wagers, (*self.hands[:active], *hands, *self.hands[active + 1 :]))


def _grown(stake: Stake, more: Stake, move: Move) -> tuple[Stake, ...]:
    """A double adds to the hand's stake. In a split the first hand keeps it, and the new one goes on the second."""
    return (Stake(stake.paid + more.paid, stake.free + more.free),) if move is Move.DOUBLE else (stake, more)
