"""Closing a table. A round that has been dealt is always played out first."""

from domain.refusal import Refusal
from domain.table.betting import live_shoe
from domain.table.commands import Close
from domain.table.events import NightWon, ShoeRetired
from domain.table.night import winners
from domain.table.state import Ending
from domain.table.transition import Transition


def ask_to_close(step: Transition, command: Close) -> None:
    table = step.table
    seated = {seat.player.member for seat in table.seats}
    is_seated_opener = command.member == table.opener and command.member in seated
    if not (command.moderator or is_seated_opener or seated <= {command.member}):
        raise Refusal("Others are seated, so only the opener, while seated, or a moderator can close this table.")
    stop_betting(step)


def abandon(step: Transition) -> None:
    stop_betting(step)
    step.update(gone=tuple(range(len(step.table.players))))


def stop_betting(step: Transition) -> None:
    for seat in step.table.bettors:
        step.refund(seat)
    step.update(closing=True)


def close(step: Transition, ending: Ending) -> None:
    stop_betting(step)
    if shoe := live_shoe(step.table):
        step.events.append(ShoeRetired(step.table.shoe_number, shoe.secret))
    if ending is Ending.FINISHED:
        step.events.append(NightWon(winners(step.table)))
    step.update(ending=ending, clock=None)
