"""Decisions: which moves a player has, and the making of their own, those chosen ahead, and the clock's."""

from collections.abc import Collection
from dataclasses import replace

from domain.game.games import AnyRound
from domain.game.hand import HAND_MOVES, INSURANCE_MOVES, Move
from domain.game.round import Game, Pace, Round, Stage
from domain.game.versus import Bank
from domain.ids import AccountId, MemberId
from domain.refusal import Refusal
from domain.table import heat
from domain.table.commands import Play
from domain.table.events import Cause, MovePlanned, PlanDropped, Unseating
from domain.table.seating import TIMEOUTS_TO_UNSEAT, is_away, note_decision, refund, unseat
from domain.table.state import DealtIn, Phase, Table
from domain.table.transition import Transition, can_pay, short_stack


def find_part(table: Table, member: MemberId) -> tuple[AnyRound, DealtIn]:
    """The round being played, and the member's part in it. Raises Refusal if there is none."""
    if (round := table.live_round) is None:
        raise Refusal("No round is being played right now.")
    if (part := table.part_of(member)) is None:
        if table.mode.fixed_seats and table.seat_of(member) is None:
            raise Refusal("You are not in this tournament.")
        raise Refusal("You have no hand in this round. Bet now to play the next one.")
    return round, part


def hand_to_decide(table: Table, member: MemberId) -> tuple[AnyRound, int]:
    """The round and the member's box, if they have a decision to make now or ahead. Raises Refusal if not."""
    round, part = find_part(table, member)
    if round.game is not Game.HOUSE or (table.heat and not table.heat.hints):
        raise Refusal("There are no hints at this table.")
    if refusal := objection_to(round, part, Move.DECLINE if round.stage is Stage.INSURANCE else Move.STAND):
        raise refusal
    return round, part.box


def is_waiting_for_turn(round: Round, part: DealtIn) -> bool:
    in_turns = round.stage is Stage.PLAYING and round.pace is Pace.TURNS
    return in_turns and part.box not in round.to_act and round.boxes[part.box].active is not None


def objection_to(round: Round, part: DealtIn, move: Move) -> Refusal | None:
    """Why the player may neither make this move now nor choose it ahead, if they may not."""
    if part.left and part.timed_out:
        return Refusal("You ran out of time, so the clock plays your hand.")
    if part.left:
        return Refusal("You have left the table, so your hand is played for you.")
    if move in HAND_MOVES and is_waiting_for_turn(round, part):
        return round.hand_objection(part.box, move)
    return round.objection(part.box, move)


def open_moves(round: Round, part: DealtIn, free: int | None) -> frozenset[Move]:
    """The moves that the player may make, now or ahead, and can pay for out of `free`."""
    box = round.boxes[part.box]
    if part.left or round.stage is Stage.OVER or box.active is None:
        return frozenset()
    legal = round.legal_moves(part.box)
    if can_pay(free, box.bet):  # no move costs more
        return frozenset(legal)
    return frozenset(move for move in legal if can_pay(free, round.price(part.box, move)))


def free_raises(round: Round, part: DealtIn) -> frozenset[Move]:
    """The doubles and splits open to the player that the house would pay for."""
    return open_moves(round, part, 0) & {Move.DOUBLE, Move.SPLIT} if round.rules.free_bets else frozenset()


def make_move(step: Transition, command: Play) -> None:
    table = step.table
    if command.round_number != table.round_number or not table.live_round:
        raise Refusal("That round is over.")
    round, part = find_part(table, command.member)
    if command.move is Move.OPEN:
        _open_seat(step, round, part, command.seat)
        return
    if refusal := objection_to(round, part, command.move):
        raise refusal
    price = round.price(part.box, command.move)
    if price and command.free:
        raise Refusal("That move is not free on your hand: it costs {price}. Nothing was played.", price=price)
    if is_waiting_for_turn(round, part):
        if (free := step.free(part.player.account)) is not None and not can_pay(free, price):
            raise short_stack(price, free)
        _plan(step, part, command.move)
    elif _is_stale(table, part, command):
        raise Refusal("The table had moved on when you pressed. Look at your hand and press again.")
    else:
        _play_chosen(step, round, part, command.move, ahead=False)
    note_decision(step, command.member)


def _open_seat(step: Transition, round: AnyRound, part: DealtIn, seat: int) -> None:
    if not isinstance(round, Bank) or part.box != round.banker or part.left:
        raise Refusal("Only the banker opens a seat.")
    _play(step, round, seat, Move.OPEN)
    note_decision(step, part.player.member)


def _is_stale(table: Table, part: DealtIn, command: Play) -> bool:
    """Whether the player's hand has changed since the button was drawn."""
    if command.move in INSURANCE_MOVES:
        return False  # asked once a round, so a second answer is illegal anyway
    return any(mover == part.box for mover, _ in table.chosen_moves[command.moves_seen :])


def cancel_plan(step: Transition, member: MemberId) -> None:
    round, part = find_part(step.table, member)
    if not is_waiting_for_turn(round, part):
        raise Refusal("Your turn has come, so there is no choice to take back.")
    _plan(step, part, None)


def _plan(step: Transition, part: DealtIn, move: Move | None) -> None:
    step.put_part(replace(part, planned=move))
    step.events.append(MovePlanned(part.player, move))


def play_what_needs_no_press(step: Transition) -> None:
    """Go on through the hands of those who chose ahead, left or walked away, until someone must be waited for."""
    while (round := step.table.live_round) and any(_play_unprompted(step, round, part) for part in step.table.to_act):
        pass


def _play_unprompted(step: Transition, round: AnyRound, part: DealtIn) -> bool:
    """Make one move for the player if it takes no press. False if it does."""
    seat = step.table.seat_of(part.player.member)
    if part.left and not part.timed_out:
        _pass(step, round, part)
    elif move := part.planned:
        step.put_part(part := replace(part, planned=None))
        if move not in open_moves(round, part, step.free(part.player.account)):
            step.put_part(replace(part, dropped_plan=move))
            step.events.append(PlanDropped(part.player, move))
            return False
        _play_chosen(step, round, part, move, ahead=True)
    elif part.left or (seat and is_away(step.table, seat)):
        _play_by_clock(step, part)
    else:
        return False
    return True


def time_out(step: Transition) -> None:
    """Play for those who are late, and count the absence against them, once a round."""
    mode, late = step.table.mode, step.table.to_act
    if heat.nobody_came(step.table):  # one turn is long enough to wait for a whole table
        late = step.table.dealt_in
        play_out(step)
    for part in late:
        if part in step.table.to_act:
            _play_by_clock(step, part)
        if (seat := step.table.seat_of(part.player.member)) is None:
            continue
        step.put_part(replace(step.table.dealt_in[part.box], late=True))
        if not mode.turn_clock:  # nobody is there to play another hand, either
            refund(step, seat)
            play_out(step)
        elif part.late and seat.timeouts:
            continue
        elif seat.timeouts + 1 >= TIMEOUTS_TO_UNSEAT and not mode.fixed_seats:
            # If it was insurance that ran out, the hand is still the clock's to play.
            step.put_part(replace(step.table.dealt_in[part.box], timed_out=True))
            unseat(step, seat, Unseating.TIMEOUTS)
        else:
            step.put_seat(replace(seat, timeouts=seat.timeouts + 1))


def end_round(step: Transition) -> None:
    if step.table.live_round is None:
        raise Refusal("No round is being played right now.")
    play_out(step)


def play_out(step: Transition) -> None:
    """Have the clock finish the round at once."""
    while step.table.live_round:
        _play_by_clock(step, step.table.to_act[0])


def stand_all(step: Transition) -> None:
    while round := step.table.live_round:
        _pass(step, round, step.table.to_act[0])


def _pass(step: Transition, round: AnyRound, part: DealtIn) -> None:
    _play_unchosen(step, round, part, round.leavers_move(part.box))


def _play_by_clock(step: Transition, part: DealtIn) -> None:
    """Decline insurance, or else play all of the player's hands."""
    if (round := step.table.live_round) and round.stage is Stage.INSURANCE:
        _play_unchosen(step, round, part, Move.DECLINE)
        return
    step.put_part(replace(part, planned=None, timed_out=True))
    while (round := step.table.live_round) and part.box in round.to_act:
        _play_unchosen(step, round, part, round.clock_move(part.box))


def _play_unchosen(step: Transition, round: AnyRound, part: DealtIn, move: Move) -> None:
    step.table = replace(step.table, by_clock=(*step.table.by_clock, len(round.moves)))
    _play(step, round, part.box, move)


def _play_chosen(step: Transition, round: AnyRound, part: DealtIn, move: Move, *, ahead: bool) -> None:
    if part.dropped_plan:
        step.put_part(replace(part, dropped_plan=None))
    account = part.player.account
    free = step.free(account)
    could_pay_for_all = can_pay(free, round.boxes[part.box].bet)
    if not could_pay_for_all and open_moves(round, part, None) - open_moves(round, part, free) - {move}:
        step.table = replace(step.table, short=(*step.table.short, len(round.moves)))
    if price := round.price(part.box, move):
        step.stake(account, price, Cause.RAISE, optional=ahead)
    _play(step, round, part.box, move, _charge_backers(step, round, part, move) if price else set())


def _charge_backers(step: Transition, round: AnyRound, part: DealtIn, move: Move) -> set[AccountId]:
    """Take the price of following the move from each backer who means to. Gives those who stay flat after all."""
    following = {backing.backer.account for backing in part.backings if backing.follows}
    flat = set()
    for account, price in round.prices_to_follow(part.box, move).items():
        if account in following and can_pay(step.free(account), price):
            step.stake(account, price, Cause.RAISE, optional=True)
        else:
            flat.add(account)
    return flat


def _play(step: Transition, round: AnyRound, box: int, move: Move, flat: Collection[AccountId] = ()) -> None:
    after = round.play(box, move, step.context.shuffle, flat)
    step.table = replace(step.table, round=after)
    # Players who decide at once share one clock; in turns, each decision has its own.
    shares_clock = round.stage is Stage.INSURANCE or (round.stage is Stage.PLAYING and round.pace is Pace.TOGETHER)
    if after.stage is not round.stage or not shares_clock:
        step.start_clock(Phase.PLAYING)
