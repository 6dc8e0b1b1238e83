"""What one member may see of a table, and nobody else."""

from dataclasses import dataclass, replace

from domain.game.hand import Move
from domain.ids import MemberId
from domain.table.chips import Balances, free_chips
from domain.table.moves import free_raises, is_waiting_for_turn, open_moves
from domain.table.round_view import HandView, hand_view
from domain.table.state import Backing, Bets, Table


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
    free_moves: frozenset[Move] = frozenset()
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
    )
    if round is None or part is None:
        return view
    box = round.boxes[part.box]
    return replace(
        view,
        hands=tuple(hand_view(hand, active=index == box.active) for index, hand in enumerate(box.hands)),
        to_act=part.box in round.to_act,
        may_plan=is_waiting_for_turn(round, part) and not part.left,
        planned=part.planned,
        dropped_plan=part.dropped_plan,
        moves=open_moves(round, part, chips),
        free_moves=free_raises(round, part),
    )
