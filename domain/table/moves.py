"""Which moves a player has: now, or ahead of the turn."""

from domain.game.hand import HAND_MOVES, INSURANCE_MOVES, Move, legal_moves, objection
from domain.game.round import Round, Stage
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.chips import can_pay
from domain.table.state import DealtIn, Table


def find_part(table: Table, member: MemberId) -> tuple[Round, DealtIn]:
    """The round being played, and the member's part in it. Raises Refusal if there is none."""
    if (round := table.live_round) is None:
        raise Refusal("No round is being played right now.")
    if (part := table.part_of(member)) is None:
        if table.mode.fixed_seats and table.seat_of(member) is None:
            raise Refusal("You are not in this tournament.")
        raise Refusal("You have no hand in this round. Bet now to play the next one.")
    return round, part


def hand_to_decide(table: Table, member: MemberId) -> tuple[Round, int]:
    """The round and the member's box, if they have a decision to make now or ahead. Raises Refusal if not."""
    round, part = find_part(table, member)
    if refusal := objection_to(round, part, Move.DECLINE if round.stage is Stage.INSURANCE else Move.STAND):
        raise refusal
    return round, part.box


def is_waiting_for_turn(round: Round, part: DealtIn) -> bool:
    return round.stage is Stage.PLAYING and part.box not in round.to_act and round.boxes[part.box].active is not None


def objection_to(round: Round, part: DealtIn, move: Move) -> Refusal | None:
    """Why the player may neither make this move now nor choose it ahead, if they may not."""
    if part.left and part.timed_out:
        return Refusal("You ran out of time, so the clock plays your hand.")
    if part.left:
        return Refusal("You have left the table, so your hand stands.")
    if move in HAND_MOVES and is_waiting_for_turn(round, part):
        return objection(round.rules, round.boxes[part.box].hands[0], move)
    return round.objection(part.box, move)


def open_moves(round: Round, part: DealtIn, free: int | None) -> frozenset[Move]:
    """The moves that the player may make, now or ahead, and can pay for out of `free`."""
    box = round.boxes[part.box]
    if part.left or round.stage is Stage.OVER or (active := box.active) is None:
        return frozenset()
    if round.stage is Stage.INSURANCE:
        legal: tuple[Move, ...] = INSURANCE_MOVES if box.deciding_insurance else ()
    else:
        legal = legal_moves(round.rules, box.hands[active], len(box.hands))
    if can_pay(free, box.bet):  # no move costs more
        return frozenset(legal)
    return frozenset(move for move in legal if can_pay(free, round.price(part.box, move)))


def free_raises(round: Round, part: DealtIn) -> frozenset[Move]:
    """The doubles and splits open to the player that the house would pay for."""
    return open_moves(round, part, 0) & {Move.DOUBLE, Move.SPLIT} if round.rules.free_bets else frozenset()
