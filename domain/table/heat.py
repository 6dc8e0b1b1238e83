"""What a tournament's table does besides deal. At any other table, these functions do nothing."""

from dataclasses import replace

from domain.game.round import Stage
from domain.table.betting import stake
from domain.table.events import HeatEnded, Unseating
from domain.table.seating import is_away, unseat
from domain.table.standings import standings
from domain.table.state import Bets, Closure, Player, Table
from domain.table.transition import Transition

FEWEST_PLAYERS = 2


def is_over(table: Table) -> bool:
    """Whether a heat has no round left to deal."""
    if table.heat is None:
        return False
    deserted = all(is_away(table, seat) for seat in table.seats)
    return deserted or table.is_last_round or len(table.seats) < FEWEST_PLAYERS


def take_bets(step: Transition) -> None:
    """Just before the deal: a missed bet is the minimum."""
    for seat in step.table.seats if step.table.heat else ():
        bets = seat.bets or Bets(step.table.terms.min_bet)
        stake(step, seat, bets)
        if entrant := step.table.entrant(seat.player.account):
            step.put_entrant(replace(entrant, wagered=entrant.wagered + bets.total))


def nobody_came(table: Table) -> bool:
    return table.heat is not None and not any(entrant.decided for entrant in table.heat.entrants)


def knock_out(step: Transition) -> None:
    """Put out whoever cannot cover the next round's minimum."""
    table = step.table
    for seat in () if table.is_last_round else table.seats:
        entrant = step.table.entrant(seat.player.account)
        if entrant and entrant.stack + seat.staked < table.terms.min_bet:
            step.put_entrant(replace(entrant, out_in=table.round_number))
            unseat(step, seat, Unseating.KNOCKED_OUT)


def note_leaver(step: Transition, player: Player) -> None:
    """Whoever leaves comes last, unless they had nothing left to decide."""
    table, round = step.table, step.table.live_round
    hands_done = (
        round is not None
        and round.stage is Stage.PLAYING
        and all(box.active is None for box in round.boxes if box.account == player.account)
    )
    if (entrant := step.table.entrant(player.account)) and not (table.is_last_round and hands_done):
        step.put_entrant(replace(entrant, out_in=table.round_number, left=True))


def announce_end(step: Transition, closure: Closure) -> None:
    table = step.table
    if ranked := standings(table):
        step.events.append(HeatEnded(closure, table.round_number, ranked))
