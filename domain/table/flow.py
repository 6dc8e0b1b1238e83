"""The table's state machine: carry out a command, then do all that follows from it."""

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.table import betting, closing, night, playing, seating
from domain.table import commands as c
from domain.table.events import Event
from domain.table.state import BETTING_SECONDS, IDLE_SECONDS, RESULT_SECONDS, Clock, Ending, Night, Table, Terms, Wait
from domain.table.transition import Context, Transition


def open_table(terms: Terms, opener: int, context: Context, tournament: Night | None = None) -> Table:
    return Table(
        terms=terms,
        opener=opener,
        night=tournament,
        next_secret=context.fresh_secret,
        clock=Clock(Wait.IDLE, context.now + IDLE_SECONDS),
        quiet_since=context.now,
    )


def restart_clock(table: Table, now: float) -> Table:
    """After downtime, nobody has lost any of their time."""
    if table.clock is None:
        return table
    seconds = {
        Wait.BETS: BETTING_SECONDS,
        Wait.RESULT: RESULT_SECONDS,
        Wait.DECISION: table.terms.turn_seconds,
        Wait.IDLE: IDLE_SECONDS,
    }[table.clock.waits_for]
    return replace(table, clock=Clock(table.clock.waits_for, now + seconds), quiet_since=now)


def apply(table: Table, command: c.Command, context: Context) -> tuple[Table, list[Event]]:
    if table.ending:
        raise table_closed()
    step = Transition(table, context)
    _carry_out(step, command)
    _move_on(step)
    if isinstance(command, c.Bet) and step.table.round_number > table.round_number:
        step.update_seat(command.player.member, brought_deal_at=context.now)
    return step.table, step.events


def table_closed() -> Refusal:
    return Refusal("That table has closed. Open a new one with /blackjack open.")


def _carry_out(step: Transition, command: c.Command) -> None:
    match command:
        case c.Play():
            playing.make_move(step, command)
        case c.Bet():
            betting.place_bet(step, command)
        case c.Deal():
            betting.call_for_deal(step, command)
        case c.Expire(clock):
            _expire(step, clock)
        case c.Leave(member):
            seating.leave(step, member)
        case c.Close():
            closing.ask_to_close(step, command)
        case c.Join():
            night.join(step, command)
        case c.Start(member):
            night.start(step, member)
        case c.Abandon():
            closing.abandon(step)
        case c.Forget(member):
            seating.forget(step, member)
        case c.Withdraw(accounts):
            for seat in () if step.table.night else step.table.bettors:
                if seat.player.account in accounts:
                    step.refund(seat)


def _expire(step: Transition, clock: Clock) -> None:
    table = step.table
    if clock != table.clock:
        return  # a press got there first
    if round := table.live_round:
        playing.time_out(step, round)
    elif clock.waits_for is Wait.IDLE:
        closing.close(step, Ending.IDLE)
    elif table.night:
        night.stake_missed_bets(step)
        betting.deal_round(step)
    elif betting.enough_bets(table):
        betting.deal_round(step)
    else:
        _wait_idle(step)


def _move_on(step: Transition) -> None:
    """Go on until the table has to wait for a player or a clock."""
    while (table := step.table).ending is None:
        if table.round and table.clock and table.clock.waits_for is Wait.DECISION:
            round = playing.pass_for_the_absent(step, table.round)
            if round.to_act:
                return
            playing.pay_out(step, round)
            if table.night:
                night.knock_out(step, table.night)
        elif table.closing and not (table.night and table.round_number == table.night.rounds):
            closing.close(step, Ending.CLOSED)  # a night whose last round has been played was not closed early
        elif table.night and night.is_decided(table, table.night):
            closing.close(step, Ending.FINISHED)
        elif table.in_lobby or not (betting.enough_bets(table) and betting.everyone_is_back(table)):
            _wait_for_bets(step)
            return
        elif len(table.players) > 1 and step.context.now < table.quiet_since + RESULT_SECONDS:
            step.update(clock=Clock(Wait.RESULT, table.quiet_since + RESULT_SECONDS))
            return
        else:
            betting.deal_round(step)


def _wait_for_bets(step: Transition) -> None:
    table = step.table
    if table.in_lobby or not (table.bettors or table.night):
        _wait_idle(step)
    elif table.clock is None or table.clock.waits_for is Wait.RESULT:
        step.start_clock(Wait.BETS, BETTING_SECONDS)


def _wait_idle(step: Transition) -> None:
    step.update(clock=Clock(Wait.IDLE, step.table.quiet_since + IDLE_SECONDS))
