"""The table's state machine: open a table, carry out a command, and then do all that follows from it."""

from collections.abc import Sequence
from dataclasses import replace

from domain.game.round import Game, Pace
from domain.ids import MemberId
from domain.names import distinct_name
from domain.refusal import Refusal
from domain.table import betting, closing, dealing, heat, playing, seating, shoes
from domain.table import commands as c
from domain.table.clocks import IDLE_SECONDS, LONGEST_REVEAL, RESULT_SECONDS, in_phase, restart_clock
from domain.table.events import Event
from domain.table.state import Closure, Entrant, Heat, Phase, Player, Seat, Table, Terms
from domain.table.transition import Context, Transition


def open_table(terms: Terms, opener: MemberId | None, context: Context) -> Table:
    return Table(
        terms=terms,
        opener=opener,
        phase=Phase.IDLE,
        deadline=context.now + IDLE_SECONDS,
        result_at=context.now,
        next_secret=context.fresh_secret,
    )


def open_heat(terms: Terms, heat: Heat, players: Sequence[Player], context: Context) -> Table:
    """A table at which these players, each with a fresh stack, are asked for their first bets, if the game has any."""
    named: list[Player] = []
    for player in players:
        named.append(replace(player, name=distinct_name(player.name, [other.name for other in named])))
    table = replace(
        open_table(replace(terms, side_bets=False), None, context),
        seats=tuple(Seat(player) for player in named),
        heat=replace(heat, entrants=tuple(Entrant(player, heat.chips) for player in named)),
    )
    return in_phase(table, Phase.RESULT if terms.game is Game.SHOWDOWN else Phase.BETTING, context.now)


def solo_terms(terms: Terms, member: MemberId) -> Terms:
    """Every round has a new shoe: alone, with nobody to keep waiting, a player could count one for profit."""
    rules = terms.rules.changed({"penetration": 0})
    return replace(terms, rules=rules, guests=(member,), solo=True, pace=Pace.TURNS)


def apply(table: Table, command: c.Command, context: Context) -> tuple[Table, list[Event]]:
    if table.phase is Phase.CLOSED:
        raise table_closed()
    if table.result_at > context.now + LONGEST_REVEAL:  # the wall clock has been set back
        table = restart_clock(table, context.now)
    step = Transition(table, context)
    _carry_out(step, command)
    _move_on(step)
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
            closing.leave(step, member)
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
            closing.withdraw(step, accounts)
        case c.Forget(member):
            closing.forget(step, member)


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
            dealing.pay_out(step, round)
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
