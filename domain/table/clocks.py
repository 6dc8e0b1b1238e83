"""How long each phase lasts."""

from dataclasses import replace

from domain.game.round import Game
from domain.game.rules import SEATS
from domain.table.state import BETTING_SECONDS, Phase, Table

RESULT_SECONDS = 4
IDLE_SECONDS = 600
FRAME_SECONDS = 1
"""From one step of the dealer's reveal to the next."""
LONGEST_REVEAL = (SEATS - 1) * FRAME_SECONDS
FIRST_LOOK_SECONDS = 60
"""For a player who has yet to find their hidden cards."""


def seconds_allowed(table: Table, phase: Phase) -> int:
    if phase is Phase.PLAYING:
        if table.terms.game is not Game.HOUSE and table.round_number == 1 and _waits_for_a_newcomer(table):
            return max(table.terms.turn_seconds, FIRST_LOOK_SECONDS)
        return table.terms.turn_seconds if table.mode.turn_clock else IDLE_SECONDS
    if phase is Phase.BETTING:
        return table.heat.first_bets_seconds if table.heat and not table.round_number else BETTING_SECONDS
    return RESULT_SECONDS if phase is Phase.RESULT else IDLE_SECONDS


def _waits_for_a_newcomer(table: Table) -> bool:
    movers = {box for box, _ in table.chosen_moves}
    return any(part.box not in movers for part in table.to_act)


def in_phase(table: Table, phase: Phase, since: float) -> Table:
    """No time runs while the dealer's cards are still being turned."""
    begins = min(max(since, table.result_at), since + LONGEST_REVEAL)
    return replace(table, phase=phase, deadline=begins + seconds_allowed(table, phase))


def restart_clock(table: Table, now: float) -> Table:
    """After downtime, nobody has lost any of their time."""
    return table if table.deadline is None else in_phase(replace(table, result_at=now), table.phase, now)


def postponed(before: Table, after: Table, seconds: float) -> Table:
    """`after`, with each time that it set moved on by the `seconds` that passed before anyone could see it."""
    if after.result_at != before.result_at:
        after = replace(after, result_at=after.result_at + seconds)
    if after.deadline is not None and after.deadline != before.deadline:
        after = replace(after, deadline=after.deadline + seconds)
    return after


def seconds_left(table: Table, now: float) -> float:
    """Never more than the phase allows, however far the wall clock has been set back."""
    return min((table.deadline or now) - now, seconds_allowed(table, table.phase) + LONGEST_REVEAL)
