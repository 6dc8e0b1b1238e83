"""The table's state machine: carry out a command, then do all that follows from it."""

from dataclasses import replace

from domain.refusal import Refusal
from domain.table import betting, closing, dealing, heat, leaving, paying, playing, seating, shoes
from domain.table import commands as c
from domain.table.clocks import LONGEST_REVEAL, RESULT_SECONDS, in_phase, restart_clock
from domain.table.events import Event
from domain.table.state import Closure, Phase, Table
from domain.table.transition import Context, Transition


def apply(table: Table, command: c.Command, context: Context) -> tuple[Table, list[Event]]:
    if table.phase is Phase.CLOSED:
        raise table_closed()
    if table.result_at > context.now + LONGEST_REVEAL:  # the wall clock has been set back
        table = restart_clock(table, context.now)
    step = Transition(table, context)
    _carry_out(step, command)
    _move_on(step)
    has_dealt = step.table.round_number > table.round_number
    if has_dealt and isinstance(command, c.Bet) and (seat := step.table.seat_of(command.player.member)):
        step.put_seat(replace(seat, brought_deal_at=context.now))
    return step.table, step.events


def table_closed() -> Refusal:
    return Refusal("That table has closed. Open a new one with /blackjack open.")


def _carry_out(step: Transition, command: c.Command) -> None:
    match command:
        case c.Play():
            playing.make_move(step, command)
        case c.Bet():
            betting.place_bet(step, command)
        case c.Sit(player):
            seating.sit_without_a_bet(step, player)
        case c.Back():
            betting.back(step, command)
        case c.Follow():
            betting.follow(step, command)
        case c.TakeBack(member):
            betting.take_back(step, member)
        case c.CallForDeal():
            dealing.call_for_deal(step, command)
        case c.CancelPlan(member):
            playing.cancel_plan(step, member)
        case c.SitOut(member):
            seating.sit_out(step, member)
        case c.Leave(member):
            leaving.leave(step, member)
        case c.Seed():
            shoes.add_seed(step, command)
        case c.Close():
            closing.ask_to_close(step, command)
        case c.EndRound():
            playing.end_round(step)
        case c.Expire(deadline):
            if deadline == step.table.deadline:  # or else a press got there first
                _expire(step)
        case c.Abandon():
            closing.abandon(step)
        case c.Renew():
            closing.renew(step)
        case c.Withdraw(accounts):
            leaving.withdraw(step, accounts)
        case c.Forget(member):
            leaving.forget(step, member)


def _expire(step: Transition) -> None:
    table = step.table
    if table.phase is Phase.PLAYING:
        playing.time_out(step)
    elif table.phase is Phase.IDLE:
        closing.close(step, Closure.IDLE)
    elif table.mode.fixed_seats or dealing.enough_bets(table):
        dealing.deal_round(step)
    else:
        _wait_idle(step)


def _move_on(step: Transition) -> None:
    """Go on until the table has to wait for a player or a deadline."""
    while (table := step.table).phase is not Phase.CLOSED:
        if table.phase is Phase.PLAYING:
            playing.play_what_needs_no_press(step)
            if (round := step.table.round) is None or round.to_act:
                return
            paying.pay_out(step, round)
            heat.knock_out(step)
        elif closure := closing.closure_due(table):
            closing.close(step, closure)
        elif not (dealing.enough_bets(table) and dealing.everyone_is_back(table)):
            _wait_for_bets(step)
            return
        elif _is_result_unread(table, step.context.now):
            step.table = in_phase(table, Phase.RESULT, table.result_at)
            return
        else:
            dealing.deal_round(step)


def _is_result_unread(table: Table, now: float) -> bool:
    """A lone player who bets after the result has come has plainly seen it. Anyone else is given time to."""
    has_seen_it = len(table.dealt_in) <= 1 and table.phase is not Phase.RESULT and now >= table.result_at
    return bool(table.dealt_in) and not has_seen_it and now < table.result_at + RESULT_SECONDS


def _wait_for_bets(step: Transition) -> None:
    if not (step.table.bettors or step.table.mode.fixed_seats):
        _wait_idle(step)
    elif step.table.phase is Phase.RESULT:
        step.start_clock(Phase.BETTING)


def _wait_idle(step: Transition) -> None:
    step.table = in_phase(step.table, Phase.IDLE, step.table.result_at)
