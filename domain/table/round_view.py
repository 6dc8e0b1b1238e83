"""What everyone may see of a round's cards and stakes. Face-down hands and the hole card are hidden here alone."""

from collections.abc import Sequence

from msgspec import Struct

from domain.game.box import Box
from domain.game.cards import Card, Total, total
from domain.game.hand import Hand, Move, moves_in_rules
from domain.game.round import Pace, Round, Stage, is_natural
from domain.game.settlement import Outcome, Result, settle
from domain.game.side_bets import SIDE_BETS, Hit, side_bet_hit
from domain.game.wagers import WagerKind
from domain.ids import MemberId
from domain.table.chips import Balances, free_chips
from domain.table.moves import free_raises, open_moves
from domain.table.state import DealtIn, Table

Moves = frozenset[Move]


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...]
    """None is a card that lies face down."""
    total: Total | None
    natural: bool = False
    ended_by: Move | None = None
    active: bool = False
    outcome: Outcome | None = None
    net: int | None = None
    free: bool = False
    """The house has put up some of its stake."""


class SideBetView(Struct, frozen=True):
    kind: WagerKind
    amount: int
    hit: Hit | None
    """What it has won with, as soon as the cards that decide it are showing."""
    net: int | None


class BackersView(Struct, frozen=True):
    count: int
    staked: int
    net: int | None = None


class BoxView(Struct, frozen=True, kw_only=True):
    name: str
    member: MemberId | None
    hands: tuple[HandView, ...]
    staked: int
    """On the hands and on insurance."""
    insurance: int
    side_bets: tuple[SideBetView, ...]
    chips: int | None
    to_act: bool
    timed_out: bool
    result: Result | None

    @property
    def net(self) -> int | None:
        return self.result.net if self.result else None


class RoundView(Struct, frozen=True, kw_only=True):
    stage: Stage
    dealer: HandView
    boxes: tuple[BoxView, ...]
    moves_made: int
    offered: Moves
    free_moves: Moves
    """Those of the offered moves that the house pays for."""
    ahead: Moves
    """The moves that someone who is waiting for their turn may choose now."""
    backers: BackersView | None
    dealer_net: int | None


def hand_view(hand: Hand, *, active: bool = False) -> HandView:
    """A hand with all its cards showing, as its owner sees it."""
    return HandView(hand.cards, hand.total, hand.natural, hand.ended_by, active, free=hand.free_stake > 0)


def settled_hands(box: Box, result: Result) -> tuple[HandView, ...]:
    return tuple(
        HandView(hand.cards, hand.total, hand.natural, hand.ended_by, False, outcome, net, hand.free_stake > 0)
        for hand, outcome, net in zip(box.hands, result.outcomes, result.hand_nets, strict=True)
    )


def dealer_view(round: Round, cards_shown: int | None = None) -> HandView:
    if round.stage is Stage.OVER:
        cards = round.dealer[:cards_shown]
        return HandView(cards, total(cards), is_natural(cards))
    upcard, *hole_card = round.dealer
    return HandView((upcard, None) if hole_card else (upcard,), total((upcard,)))


def round_view(table: Table, round: Round, balances: Balances, dealers_cards: int | None = None) -> RoundView:
    """With `dealers_cards`, a settled round is shown as it stood when the dealer had that many, with no result."""
    results = settle(round) if round.stage is Stage.OVER and dealers_cards is None else ()
    to_act = round.to_act
    boxes = tuple(
        _box_view(table, round, part, balances, part.box in to_act, results[part.box] if results else None)
        for part in table.dealt_in
    )
    offered, free_moves, ahead = _moves_shown(table, round, boxes)
    backers = _backers_view(round, results) if any(part.backings for part in table.dealt_in) else None
    return RoundView(
        stage=round.stage,
        dealer=dealer_view(round, dealers_cards),
        boxes=boxes,
        moves_made=len(round.moves) - len(table.by_clock),
        offered=offered,
        free_moves=free_moves,
        ahead=ahead,
        backers=backers,
        dealer_net=-sum(payout.net for result in results for payout in result.payouts) if results else None,
    )


def _backers_view(round: Round, results: Sequence[Result]) -> BackersView:
    stakes = [box.staked_by(wager) for box in round.boxes for wager in box.backers]
    net = sum(payout.net for result in results for payout in result.behind) if results else None
    return BackersView(len(stakes), sum(stakes), net)


def _moves_shown(table: Table, round: Round, boxes: Sequence[BoxView]) -> tuple[Moves, Moves, Moves]:
    """Those that are offered, those of them that are free, and those that can be chosen ahead."""
    offered = free_moves = ahead = frozenset[Move]()
    if round.stage is Stage.PLAYING and (_is_face_down(table) or round.pace is Pace.TOGETHER):
        # Which buttons are on would betray a face-down hand, and cannot suit eight hands at once.
        return frozenset(moves_in_rules(round.rules)), free_moves, ahead
    for part in table.dealt_in:
        if boxes[part.box].to_act:
            offered |= open_moves(round, part, boxes[part.box].chips)
            free_moves |= free_raises(round, part)
        else:
            ahead |= open_moves(round, part, boxes[part.box].chips)
    return offered, free_moves, ahead


def _box_view(
    table: Table, round: Round, part: DealtIn, balances: Balances, to_act: bool, result: Result | None
) -> BoxView:
    box = round.boxes[part.box]
    active = box.active if to_act and round.stage is Stage.PLAYING else None
    hidden = None if result else _face_down_hand(table, round, part)
    if result:
        hands = settled_hands(box, result)
    elif hidden:
        hands = (HandView((None, None, *hidden.cards[2:]), None, False, hidden.ended_by, active == 0),)
    else:
        hands = tuple(hand_view(hand, active=index == active) for index, hand in enumerate(box.hands))
    has_more_wagers = len(box.wagers) > 1
    insurance = box.insurance if has_more_wagers else 0
    return BoxView(
        name=part.player.name,
        member=part.player.member,
        hands=hands,
        staked=sum(hand.stake for hand in box.hands) + insurance,
        insurance=insurance,
        side_bets=_side_bets(round, part, result, face_down=hidden is not None) if has_more_wagers else (),
        chips=free_chips(table, part.player.account, balances),
        to_act=to_act,
        timed_out=part.timed_out,
        result=result,
    )


def _side_bets(round: Round, part: DealtIn, result: Result | None, *, face_down: bool) -> tuple[SideBetView, ...]:
    if result:
        return tuple(SideBetView(paid.kind, paid.staked, paid.hit, paid.net) for paid in result.side_bets)
    # Against the up card alone, a bet on the dealer's bust has not won yet.
    opening, upcard = round.opening(part.box), round.dealer[:1]
    return tuple(
        SideBetView(bet.kind, bet.amount, None if face_down else side_bet_hit(bet.kind, opening, upcard), None)
        for bet in round.boxes[part.box].wagers
        if bet.kind in SIDE_BETS
    )


def _is_face_down(table: Table) -> bool:
    """A solo table has nobody to hide its cards from."""
    return table.terms.rules.face_down and not table.mode.private


def _face_down_hand(table: Table, round: Round, part: DealtIn) -> Hand | None:
    """The box's hand if it lies face down, without the cards that the clock drew, which would show that it was low."""
    hand = round.boxes[part.box].hands[0]
    if not _is_face_down(table) or hand.split or hand.ended_by is Move.DOUBLE:
        return None
    if drawn := sum(round.moves[place] == (part.box, Move.HIT) for place in table.by_clock):
        return Hand(hand.cards[:-drawn], hand.stake, ended_by=Move.STAND)
    return hand if hand.total.points < 21 else None


def cards_not_shown(round: Round, shown: RoundView) -> int:
    """How many cards have left the shoe that are not on the table as it is shown, face up or face down."""
    hands = (shown.dealer, *(hand for box in shown.boxes for hand in box.hands))
    return len(round.drawn) - sum(len(hand.cards) for hand in hands)
