"""Decisions, the clock on them, and the payout at the end."""

from domain.fairness.records import RoundRecord
from domain.game.cards import total
from domain.game.hand import INSURANCE_MOVES, Move
from domain.game.round import Pace, Round, Stage, play
from domain.game.settlement import settle
from domain.refusal import Refusal
from domain.table.commands import Play
from domain.table.events import Cause, RoundSettled, ShoeRetired
from domain.table.seating import unseat
from domain.table.state import Recap, Table, Wait
from domain.table.transition import Transition

TIMEOUTS_TO_UNSEAT = 2


def find_box(table: Table, member: int) -> tuple[Round, int]:
    """The round being played, and the member's box in it. Raises Refusal if there is none."""
    if (round := table.live_round) is None:
        raise Refusal("No round is being played right now.")
    if (index := table.box_of(member)) is None:
        if table.night:
            raise Refusal("You are not in this tournament.")
        raise Refusal("You have no hand in this round. Bet now to play the next one.")
    return round, index


def worth_a_nudge(table: Table) -> list[int]:
    """The members who are to act, less those who have plainly walked away: a tournament keeps their seats."""
    seats = filter(None, (table.seat_of(player.member) for player in table.to_act))
    return [seat.player.member for seat in seats if seat.timeouts < TIMEOUTS_TO_UNSEAT]


def make_move(step: Transition, command: Play) -> None:
    table = step.table
    if command.round_number != table.round_number or not table.live_round:
        raise Refusal("That round is over.")
    round, index = find_box(table, command.member)
    if index in table.gone:
        raise Refusal("You have left the table, so your hand stands.")
    if refusal := round.objection(index, command.move):
        raise refusal
    if _is_stale(round, index, command):
        raise Refusal("The table had moved on when you pressed. Look at your hand and press again.")
    price = round.boxes[index].price(command.move)
    step.move_chips(table.players[index], Cause.RAISE, free=-price, staked=price)
    step.update_seat(command.member, timeouts=0)
    _play(step, round, index, command.move)


def _is_stale(round: Round, index: int, command: Play) -> bool:
    if command.move in INSURANCE_MOVES:
        return False  # asked once a round, so a second answer is illegal anyway
    if round.pace is Pace.TOGETHER:
        return any(mover == index for mover, _ in round.moves[command.moves_seen :])
    return command.moves_seen != len(round.moves)


def _play(step: Transition, round: Round, index: int, move: Move) -> Round:
    after = play(round, index, move, step.context.shuffle)
    step.update(round=after)
    # Players who decide at once share one clock; in turns, each decision has its own.
    if after.stage is not round.stage or (round.pace is Pace.TURNS and round.stage is Stage.PLAYING):
        step.start_clock(Wait.DECISION, step.table.terms.turn_seconds)
    return after


def _pass(step: Transition, round: Round, index: int) -> Round:
    """The decision of someone who is not there."""
    return _play(step, round, index, Move.DECLINE if round.stage is Stage.INSURANCE else Move.STAND)


def time_out(step: Transition, expired: Round) -> None:
    round = expired
    for index in expired.to_act:
        while round.stage is expired.stage and index in round.to_act:
            round = _pass(step, round, index)
        seat = step.table.seat_of(step.table.players[index].member)
        if seat is None:
            continue
        if seat.timeouts + 1 >= TIMEOUTS_TO_UNSEAT and not step.table.night:
            unseat(step, seat, left=False)
        else:
            step.update_seat(seat.player.member, timeouts=seat.timeouts + 1)


def pass_for_the_absent(step: Transition, round: Round) -> Round:
    while absent := [index for index in step.table.gone if index in round.to_act]:
        round = _pass(step, round, min(absent))
    return round


def pay_out(step: Transition, round: Round) -> None:
    table = step.table
    results = tuple(zip(table.players, settle(round), strict=True))
    for (player, result), box in zip(results, round.boxes, strict=True):
        step.move_chips(player, Cause.SETTLEMENT, free=box.staked + result.net, staked=-box.staked)
    counted = () if table.night else tuple((player.account, result) for player, result in results)
    step.events.append(RoundSettled(table.shoe_number, RoundRecord.of(table.round_number, round), counted))
    if round.shoe.spent(round.rules.penetration):
        step.events.append(ShoeRetired(table.shoe_number, round.shoe.secret))
    recap = Recap(total(round.dealer).points, tuple((player, result.net) for player, result in results))
    step.update(recap=recap, quiet_since=step.context.now, clock=None)
