"""What everyone may see of a table. All that is drawn in public comes from here, so secrets are kept in one place."""

from collections.abc import Mapping

from msgspec import Struct

from domain.game.cards import Card, Total, total
from domain.game.hand import Hand, Move, moves_in_rules
from domain.game.round import Box, Pace, Round, Stage, is_natural
from domain.game.settlement import Outcome, Result, settle
from domain.game.shoe import commitment
from domain.table.betting import enough_bets, live_shoe
from domain.table.night import standings
from domain.table.state import Clock, Ending, Night, Recap, Standing, Table, Terms


class HandView(Struct, frozen=True):
    cards: tuple[Card | None, ...]
    """None is a card that lies face down."""
    total: Total | None
    natural: bool = False
    ended_by: Move | None = None
    active: bool = False
    outcome: Outcome | None = None
    net: int | None = None


class BoxView(Struct, frozen=True):
    name: str
    hands: tuple[HandView, ...]
    staked: int
    insurance: int
    to_act: bool
    result: Result | None


class RoundView(Struct, frozen=True):
    stage: Stage
    dealer: HandView
    boxes: tuple[BoxView, ...]
    moves_made: int
    offered: frozenset[Move]


class ShoeView(Struct, frozen=True):
    number: int
    commitment: str
    cards_left: int
    fresh: bool
    """The round being shown began with a shuffle, or needed one."""
    spent: bool
    """The next round will."""


class TableView(Struct, frozen=True, kw_only=True):
    terms: Terms
    round_number: int
    round: RoundView | None
    bets: tuple[tuple[str, int], ...]
    """Each seat's name and its bet on the next deal, which is 0 if it has none."""
    enough_bets: bool
    clock: Clock | None
    recap: Recap | None
    shoe: ShoeView | None
    next_commitment: str
    night: Night | None
    standings: tuple[tuple[int, Standing], ...]
    closing: bool
    ending: Ending | None


def public_view(table: Table, free: Mapping[int, int]) -> TableView:
    """`free` holds the balances, by account, of the players who are to act."""
    round = table.round
    return TableView(
        terms=table.terms,
        round_number=table.round_number,
        round=_round_view(table, round, free) if round else None,
        bets=tuple((seat.player.name, seat.bet) for seat in table.seats),
        enough_bets=enough_bets(table),
        clock=table.clock,
        recap=table.recap,
        shoe=_shoe_view(table, round) if round else None,
        next_commitment=commitment(table.next_secret),
        night=table.night,
        standings=tuple(standings(table)) if table.night else (),
        closing=table.closing,
        ending=table.ending,
    )


def open_moves(table: Table, round: Round, index: int, free: Mapping[int, int]) -> frozenset[Move]:
    """The moves that a box may make now and can pay for. A balance that is not known counts as enough."""
    player, box = table.players[index], round.boxes[index]
    seat = table.seat_of(player.member)
    chips = seat.stack if table.night and seat else free.get(player.account, box.bet)
    return frozenset(move for move in Move if box.price(move) <= chips and round.objection(index, move) is None)


def hand_view(hand: Hand, *, active: bool = False) -> HandView:
    """A hand with all its cards showing, as its owner sees it."""
    return HandView(hand.cards, hand.total, hand.natural, hand.ended_by, active)


def settled_hands(box: Box, result: Result) -> tuple[HandView, ...]:
    return tuple(
        HandView(hand.cards, hand.total, hand.natural, hand.ended_by, False, outcome, net)
        for hand, outcome, net in zip(box.hands, result.outcomes, result.hand_nets, strict=True)
    )


def dealer_view(round: Round) -> HandView:
    if round.stage is Stage.OVER:
        return HandView(round.dealer, total(round.dealer), is_natural(round.dealer))
    upcard, *hole_card = round.dealer
    return HandView((upcard, None) if hole_card else (upcard,), total((upcard,)))


def _round_view(table: Table, round: Round, free: Mapping[int, int]) -> RoundView:
    to_act = round.to_act
    over = round.stage is Stage.OVER
    results = settle(round) if over else (None,) * len(round.boxes)
    boxes = tuple(
        BoxView(player.name, _hands(round, box, index in to_act, result), box.staked, box.insurance or 0,
                index in to_act, result)
        for index, (player, box, result) in enumerate(zip(table.players, round.boxes, results, strict=True))
    )  # fmt: skip
    if round.stage is Stage.PLAYING and (round.rules.face_down or round.pace is Pace.TOGETHER):
        # Which buttons are on would betray a face-down hand, and cannot suit eight hands at once.
        offered = frozenset(moves_in_rules(round.rules))
    else:
        offered = frozenset(move for index in to_act for move in open_moves(table, round, index, free))
    return RoundView(round.stage, dealer_view(round), boxes, len(round.moves), offered)


def _hands(round: Round, box: Box, to_act: bool, result: Result | None) -> tuple[HandView, ...]:
    if result:
        return settled_hands(box, result)
    active = box.active if to_act and round.stage is Stage.PLAYING else None
    return tuple(
        HandView((None, None, *hand.cards[2:]), None, False, hand.ended_by, index == active)
        if round.rules.face_down and _stays_hidden(hand)
        else hand_view(hand, active=index == active)
        for index, hand in enumerate(box.hands)
    )


def _stays_hidden(hand: Hand) -> bool:
    return not hand.split and hand.ended_by is not Move.DOUBLE and hand.total.points < 21


def _shoe_view(table: Table, round: Round) -> ShoeView:
    shoe = round.shoe
    return ShoeView(
        table.shoe_number,
        commitment(shoe.secret),
        cards_left=shoe.size - shoe.position,
        fresh=shoe.refills > 0 or shoe.position == len(round.drawn),
        spent=live_shoe(table) is None,
    )
