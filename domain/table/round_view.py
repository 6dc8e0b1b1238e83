"""What everyone may see of a round's cards and stakes. Hidden cards are taken out here alone."""

from collections.abc import Sequence

from msgspec import Struct

from domain.game.box import Box
from domain.game.cards import Card, Total, is_natural, total
from domain.game.games import AnyRound
from domain.game.hand import Hand, Move, moves_in_rules
from domain.game.house import HouseRound
from domain.game.round import Round, Stage
from domain.game.settlement import BoxResult, Outcome
from domain.game.side_bets import SIDE_BETS, Hit, side_bet_hit
from domain.game.versus import Bank, VersusRound
from domain.game.wagers import WagerKind
from domain.ids import MemberId
from domain.table.playing import free_raises, open_moves
from domain.table.state import DealtIn, Table
from domain.table.transition import Balances, free_chips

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
    result: BoxResult | None
    banker: bool = False
    against: int | None = None
    """The banker's total that the seat was opened against, if the banker drew again afterwards."""

    @property
    def net(self) -> int | None:
        return self.result.net if self.result else None


class RoundView(Struct, frozen=True, kw_only=True):
    stage: Stage
    dealer: HandView | None
    """None where members play each other."""
    boxes: tuple[BoxView, ...]
    moves_made: int
    offered: Moves
    free_moves: Moves = frozenset()
    """Those of the offered moves that the house pays for."""
    shut: tuple[int, ...] = ()
    """The boxes that the banker may open now."""
    backers: BackersView | None = None


def hand_view(hand: Hand, *, active: bool = False) -> HandView:
    """A hand with all its cards showing, as its owner sees it."""
    return HandView(hand.cards, hand.total, hand.natural, hand.ended_by, active, free=hand.free_stake > 0)


def settled_hands(box: Box, result: BoxResult) -> tuple[HandView, ...]:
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


def round_view(table: Table, round: AnyRound, balances: Balances, step: int | None = None) -> RoundView:
    """With a `step` of its reveal, a settled round is shown as it stood then, with no result."""
    if isinstance(round, VersusRound):
        return _versus_view(table, round, step)
    results = round.results() if round.stage is Stage.OVER and step is None else ()
    to_act = round.to_act
    boxes = tuple(
        _box_view(table, round, part, balances, part.box in to_act, results[part.box] if results else None)
        for part in table.dealt_in
    )
    offered, free_moves = _moves_shown(table, round, boxes)
    return RoundView(
        stage=round.stage,
        dealer=dealer_view(round, step),
        boxes=boxes,
        moves_made=len(round.moves) - len(table.by_clock),
        offered=offered,
        free_moves=free_moves,
        backers=_backers_view(round, results) if any(part.backings for part in table.dealt_in) else None,
    )


def versus_hand(round: VersusRound, index: int, step: int | None = None) -> HandView:
    """A hand as the other players see it."""
    hand, showing = round.hand(index), round.cards_showing(index, step)
    result = round.result_of(index) if step is None else None
    outcome, net = (result.outcomes[0], result.net) if result else (None, None)
    cards = (*hand.cards[:showing], *[None] * (len(hand.cards) - showing))
    if showing < len(hand.cards):
        return HandView(cards, None, False, hand.ended_by, index in round.to_act, outcome, net)
    return HandView(cards, hand.total, hand.natural, hand.ended_by, index in round.to_act, outcome, net)


def opened_against(round: Round, index: int) -> int | None:
    if not isinstance(round, Bank) or (then := round.opened_against(index)) == round.hand(round.banker):
        return None
    return then.total.points


def _versus_view(table: Table, round: VersusRound, step: int | None) -> RoundView:
    def box_view(part: DealtIn) -> BoxView:
        hand = versus_hand(round, part.box, step)
        result = None if hand.net is None else round.result_of(part.box)
        return BoxView(
            name=part.player.name,
            member=part.player.member,
            hands=(hand,),
            staked=round.boxes[part.box].bet,
            insurance=0,
            side_bets=(),
            chips=free_chips(table, part.player.account, {}),
            to_act=hand.active,
            timed_out=part.timed_out,
            result=result,
            banker=isinstance(round, Bank) and part.box == round.banker,
            against=opened_against(round, part.box),
        )

    # Only a banker's hand is face up, so only then may the buttons say what it allows.
    offered, shut = frozenset({Move.HIT, Move.STAND}), tuple[int, ...]()
    if isinstance(round, Bank) and round.stage is Stage.BANKER:
        offered = frozenset(round.legal_moves(round.banker))
        shut = round.shut if Move.STAND in offered else ()
    return RoundView(
        stage=round.stage,
        dealer=None,
        boxes=tuple(map(box_view, table.dealt_in)),
        moves_made=len(round.moves) - len(table.by_clock),
        offered=offered if round.to_act else frozenset(),
        shut=shut,
    )


def _backers_view(round: Round, results: Sequence[BoxResult]) -> BackersView:
    stakes = [box.staked_by(wager) for box in round.boxes for wager in box.backers]
    net = sum(payout.net for result in results for payout in result.behind) if results else None
    return BackersView(len(stakes), sum(stakes), net)


def _moves_shown(table: Table, round: Round, boxes: Sequence[BoxView]) -> tuple[Moves, Moves]:
    """Those that some hand in play allows, and those of them that are free on every hand that allows them."""
    if round.stage is Stage.PLAYING and _is_face_down(table):  # which buttons are on would betray the hand
        return frozenset(moves_in_rules(round.rules)), frozenset()
    offered = paid = frozenset[Move]()
    for part in table.to_act:
        moves = open_moves(round, part, boxes[part.box].chips)
        offered |= moves
        paid |= moves - free_raises(round, part)
    return offered, offered - paid


def _box_view(
    table: Table, round: HouseRound, part: DealtIn, balances: Balances, to_act: bool, result: BoxResult | None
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


def _side_bets(
    round: HouseRound, part: DealtIn, result: BoxResult | None, *, face_down: bool
) -> tuple[SideBetView, ...]:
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
    return len(round.drawn) - sum(len(hand.cards) for hand in hands if hand)
