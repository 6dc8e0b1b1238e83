"""A tournament before it starts."""

from dataclasses import replace

from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.heat import FEWEST_PLAYERS
from domain.table.opening import open_table
from domain.table.seating import sit
from domain.table.state import Entrant, Heat, Phase, Player, Table, Terms
from domain.table.transition import Context, Transition


def open_lobby(terms: Terms, opener: MemberId, heat: Heat, context: Context) -> Table:
    return replace(open_table(terms, opener, context), phase=Phase.LOBBY, heat=heat)


def _lobby(table: Table) -> Heat:
    if table.heat is None or table.phase is not Phase.LOBBY:
        raise Refusal("The tournament has started already.")
    return table.heat


def join(step: Transition, player: Player) -> None:
    _lobby(step.table)
    if step.table.seat_of(player.member):
        raise Refusal("You have joined already.")
    sit(step, player)


def start(step: Transition, member: MemberId) -> None:
    table, heat = step.table, _lobby(step.table)
    if table.seat_of(member) is None:
        raise Refusal("Join first: only a player can start the tournament.")
    if len(table.seats) < (needed := max(FEWEST_PLAYERS, table.terms.rules.min_players)):
        raise Refusal("A tournament needs at least {needed} players.", needed=needed)
    entrants = tuple(Entrant(seat.player, heat.chips) for seat in table.seats)
    step.table = replace(table, heat=replace(heat, entrants=entrants))
    step.start_clock(Phase.BETTING)
