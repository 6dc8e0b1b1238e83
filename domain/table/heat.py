"""What a tournament's table does besides deal. At any other table, these functions do nothing."""

from collections.abc import Mapping
from dataclasses import replace

from domain.game.round import Game, Stage
from domain.game.versus import BANK_ODDS
from domain.ids import AccountId
from domain.table.betting import limits, stake
from domain.table.events import HeatEnded, Unseating
from domain.table.seating import is_away, unseat
from domain.table.standings import standings
from domain.table.state import Bets, Closure, Player, Seat, Table
from domain.table.transition import Transition

FEWEST_PLAYERS = 2


def is_over(table: Table) -> bool:
    """Whether a heat has no round left to deal."""
    if table.heat is None:
        return False
    deserted = all(is_away(table, seat) for seat in table.seats)
    return deserted or is_played_out(table) or len(table.seats) < FEWEST_PLAYERS


def is_played_out(table: Table) -> bool:
    """After a heat's last round, or once a duel's leader cannot be caught: each round closes the gap by two antes."""
    if (heat := table.heat) is None or not heat.duel:
        return table.is_last_round
    stacks, rounds_left = [entrant.stack for entrant in heat.entrants], heat.rounds - table.round_number
    return not rounds_left or max(stacks) - min(stacks) > 2 * table.terms.min_bet * rounds_left


def take_bets(step: Transition, banker: Seat | None) -> None:
    """Just before the deal. A missed bet is the minimum, and a player's leaving may have changed the bank's limits."""
    for seat in step.table.seats if step.table.heat else ():
        low, high = (0, 0) if seat is banker else limits(step.table, seat)
        bets = Bets(min(seat.bets.main, high) if seat.bets else low)
        stake(step, seat, bets)
        if entrant := step.table.entrant(seat.player.account):
            step.put_entrant(replace(entrant, wagered=entrant.wagered + bets.total))


def nobody_came(table: Table) -> bool:
    """Whether no player has bet or moved, though each could have. In a showdown there are no bets to place."""
    has_bets = table.terms.game is not Game.SHOWDOWN
    return table.heat is not None and has_bets and not any(entrant.decided for entrant in table.heat.entrants)


def count_pots(step: Transition, nets: Mapping[AccountId, int]) -> None:
    for account, net in nets.items() if step.table.terms.game is Game.SHOWDOWN else ():
        if net > 0 and (entrant := step.table.entrant(account)):
            step.put_entrant(replace(entrant, pots=entrant.pots + 1))


def knock_out(step: Transition) -> None:
    """Put out whoever cannot cover the next round's minimum."""
    table = step.table
    fewest_chips = BANK_ODDS if table.terms.game is Game.BANK else table.terms.min_bet
    for seat in () if table.is_last_round else table.seats:
        entrant = step.table.entrant(seat.player.account)
        if entrant and table.stack_of(seat) < fewest_chips:
            step.put_entrant(replace(entrant, out_in=table.round_number))
            unseat(step, seat, Unseating.KNOCKED_OUT)


def note_leaver(step: Transition, player: Player) -> None:
    """Whoever leaves comes last, unless they had nothing left to decide."""
    table, round = step.table, step.table.live_round
    hands_done = (
        round is not None
        and round.stage is not Stage.INSURANCE
        and all(box.active is None for box in round.boxes if box.account == player.account)
    )
    if (entrant := step.table.entrant(player.account)) and not (table.is_last_round and hands_done):
        step.put_entrant(replace(entrant, out_in=table.round_number, left=True))


def announce_end(step: Transition, closure: Closure) -> None:
    table = step.table
    if table.heat:
        step.events.append(HeatEnded(closure, table.round_number, standings(table), table.heat.closed_by))
