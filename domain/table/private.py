"""What one member may see of a table, and nobody else."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from domain.game.hand import Move
from domain.game.versus import Bank
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.betting import check_may_bet, limits, repeated
from domain.table.commands import Repeat
from domain.table.playing import free_raises, is_waiting_for_turn, open_moves
from domain.table.round_view import HandView, hand_view
from domain.table.seating import is_away
from domain.table.standings import standings
from domain.table.state import Backing, Bets, Table
from domain.table.transition import Balances, free_chips


@dataclass(frozen=True, slots=True, kw_only=True)
class PrivateView:
    seated: bool
    sitting_out: bool
    chips: int | None
    """The free chips or the stack of a member who is seated."""
    bets: Bets | None
    last_bets: Bets | None
    hands: tuple[HandView, ...] = ()
    """In the round being played, face up."""
    to_act: bool = False
    may_plan: bool = False
    planned: Move | None = None
    dropped_plan: Move | None = None
    """What they had chosen ahead and could not pay for, until they make another move."""
    moves: frozenset[Move] = frozenset()
    """What the member may play now, or choose ahead."""
    moves_seen: int = 0
    """The decisions made up to their own last. Unlike the table's count, it stands still while others play."""
    free_moves: frozenset[Move] = frozenset()
    prices: Mapping[Move, int] = field(default_factory=dict)
    """Of those moves that cost anything."""
    is_banker: bool = False
    """In the round being played."""
    may_bet: bool
    limits: tuple[int, int]
    same_bets: Bets
    """What Same bet would stake."""
    away: bool
    """The clock plays for them without waiting, until they come back."""
    gap: int | None
    """In a heat, their lead over the rival who decides whether they win or go on. Below zero, they are behind."""
    backing: Backing | None
    """The member's bet behind the next deal."""
    riding: Backing | None
    """Their bet behind the round being played."""
    backed_net: int | None
    """What the member won or lost behind the last round to be settled, unless a refund has come since."""
    refunded: int | None
    """Their latest bet behind, if it was handed back."""


def private_view(table: Table, member: MemberId, balances: Balances) -> PrivateView:
    seat, round, part = table.seat_of(member), table.live_round, table.part_of(member)
    chips = free_chips(table, seat.player.account, balances) if seat else None
    refund = next((refund for refund in table.refunds if refund.member == member), None)
    is_refund_newer = refund is not None and refund.rounds_settled == table.rounds_settled
    backers = table.recap.backers if table.recap and not is_refund_newer else ()
    view = PrivateView(
        seated=seat is not None,
        sitting_out=seat is not None and seat.sitting_out,
        chips=chips,
        bets=seat.bets if seat else None,
        last_bets=table.last_bets_of(member),
        backing=table.backing_of(member),
        riding=next((backing for backing in table.live_backings if backing.backer.member == member), None),
        backed_net=next((net for backer, net in backers if backer.member == member), None),
        refunded=refund.amount if refund else None,
        may_bet=_may_bet(table, member),
        limits=limits(table, seat),
        same_bets=repeated(table, member, Repeat.SAME),
        away=seat is not None and is_away(table, seat),
        gap=_gap(table, member),
    )
    if round is None or part is None:
        return view
    box, moves = round.boxes[part.box], open_moves(round, part, chips)
    return replace(
        view,
        hands=tuple(hand_view(hand, active=index == box.active) for index, hand in enumerate(box.hands)),
        to_act=part.box in round.to_act,
        may_plan=is_waiting_for_turn(round, part) and not part.left,
        planned=part.planned,
        dropped_plan=part.dropped_plan,
        moves=moves,
        moves_seen=max((n for n, (mover, _) in enumerate(table.chosen_moves, 1) if mover == part.box), default=0),
        prices={move: price for move in moves if (price := round.price(part.box, move))},
        is_banker=isinstance(round, Bank) and part.box == round.banker,
        free_moves=free_raises(round, part),
    )


def _may_bet(table: Table, member: MemberId) -> bool:
    try:
        check_may_bet(table, member)
    except Refusal:
        return False
    return table.closure is None


def _gap(table: Table, member: MemberId) -> int | None:
    ranked = standings(table)
    mine = next((one for one in ranked if one.player.member == member), None)
    rivals = [one for one in ranked if one is not mine and not one.left]
    if mine is None or table.heat is None or len(rivals) < table.heat.advancing:
        return None
    return mine.chips - sorted((one.chips for one in rivals), reverse=True)[table.heat.advancing - 1]
