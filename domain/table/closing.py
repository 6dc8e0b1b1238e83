"""Closing a table. A round that has been dealt is always played out first."""

from dataclasses import replace

from domain.refusal import Refusal
from domain.table import heat
from domain.table.commands import Close
from domain.table.playing import stand_all
from domain.table.seating import refund, refund_backers
from domain.table.shoes import live_shoe, retire, without_shoes
from domain.table.state import Closure, Phase, Table
from domain.table.transition import Transition


def ask_to_close(step: Transition, command: Close) -> None:
    table = step.table
    if not command.moderator:
        if table.mode.fixed_seats:
            raise Refusal("The tournament has begun, so only a moderator can call it off.")
        seated = {seat.player.member for seat in table.seats}
        is_seated_opener = command.member == table.opener and command.member in seated
        if not (is_seated_opener or seated <= {command.member}):
            raise Refusal("Others are seated, so only the opener, while seated, or a moderator can close this table.")
    _stop_betting(step, Closure.ABANDONED if command.member is None else Closure.ASKED)


def abandon(step: Transition) -> None:
    _stop_betting(step, Closure.ABANDONED)
    stand_all(step)


def renew(step: Transition) -> None:
    """Finish with the shoes whose secrets may have been told since this state of the table was saved."""
    _refund_everyone(step)
    shoe = None if step.table.live_round else live_shoe(step.table)
    if shoe:  # a round being played retires its shoe when it is settled
        retire(step, shoe)
    stand_all(step)
    step.table = without_shoes(step.table, step.context.fresh_secret)


def _stop_betting(step: Transition, closure: Closure) -> None:
    _refund_everyone(step)
    step.table = replace(step.table, closing=step.table.closing or closure)


def _refund_everyone(step: Transition) -> None:
    for seat in step.table.bettors:
        refund(step, seat)
    refund_backers(step, lambda _: True)


def closure_due(table: Table) -> Closure | None:
    """Why a table that is between rounds must close now, if it must."""
    if table.closing and not _was_played_to_the_end(table):
        return table.closing
    if heat.is_over(table):
        return Closure.FINISHED if table.round_number else Closure.ASKED
    return None


def _was_played_to_the_end(table: Table) -> bool:
    """Whether a heat's last round is over, and no move in it was made for players who had lost sight of the table."""
    return table.is_last_round and not (table.closing is Closure.ABANDONED and table.by_clock)


def close(step: Transition, closure: Closure) -> None:
    _refund_everyone(step)
    if shoe := live_shoe(step.table):
        retire(step, shoe)
    step.table = replace(step.table, phase=Phase.CLOSED, deadline=None, closure=closure)
    heat.announce_end(step, closure)
