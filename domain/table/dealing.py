"""When the cards come, and to whom."""

from dataclasses import replace

from domain.game.round import deal
from domain.game.wagers import Wager, WagerKind, own_wagers
from domain.refusal import Refusal
from domain.table import heat
from domain.table.commands import CallForDeal
from domain.table.events import Unseating
from domain.table.seating import is_away, refund_backers, unseat
from domain.table.shoes import live_shoe, open_next_shoe
from domain.table.state import DealtIn, Phase, Seat, Table
from domain.table.transition import Transition
from domain.table.visitors import remember_bets

MISSED_ROUNDS_TO_UNSEAT = 2


def enough_bets(table: Table) -> bool:
    return len(table.bettors) >= (table.terms.rules.min_players if table.mode.waits_for_company else 1)


def still_to_bet(table: Table) -> list[Seat]:
    return [seat for seat in table.seats if not (seat.bets or seat.sitting_out or is_away(table, seat))]


def everyone_is_back(table: Table) -> bool:
    """Whether the cards can come without waiting for the clock: nobody who is expected is still to bet."""
    if not table.mode.waits_for_company:
        return not still_to_bet(table)
    played = {part.player.account for part in table.dealt_in}
    return bool(played) and all(seat.player.account not in played for seat in still_to_bet(table))


def call_for_deal(step: Transition, command: CallForDeal) -> None:
    table = step.table
    if table.live_round or command.for_round <= table.round_number:
        raise Refusal("The cards have been dealt already.")
    seat = table.seat_of(command.member)
    if seat is None or not seat.bets:
        raise Refusal("Place a bet first: only a player with a bet can call for the deal.")
    if not enough_bets(table):
        raise Refusal("This table needs bets from at least {needed} players.", needed=table.terms.rules.min_players)
    if waiting := [other.player.name for other in still_to_bet(table)]:
        raise Refusal("Still to bet: {names}. The cards come when the clock runs out.", names=", ".join(waiting))
    if step.context.now >= table.result_at:  # or else the cards come by themselves, once the result has been seen
        deal_round(step)


def deal_round(step: Transition) -> None:
    heat.take_bets(step)
    _pass_over_the_rest(step)
    shoe = live_shoe(step.table) or open_next_shoe(step)
    table, terms = step.table, step.table.terms
    dealt_in: list[DealtIn] = []
    wagers: list[list[Wager]] = []
    for seat in table.seats:
        if bets := seat.bets:
            backings = tuple(backing for backing in table.backings if backing.backed == seat.player.account)
            behind = (Wager(WagerKind.BEHIND, one.backer.account, one.amount, one.follows) for one in backings)
            wagers.append([*own_wagers(seat.player.account, bets.main, bets.side), *behind])
            dealt_in.append(DealtIn(seat.player, len(dealt_in), backings))
            table = remember_bets(table, seat.player, bets)
    seats = tuple(replace(seat, bets=None, missed_rounds=0) if seat.bets else seat for seat in table.seats)
    step.table = replace(
        table,
        round=deal(terms.rules, terms.pace, shoe, wagers, step.context.shuffle),
        round_number=table.round_number + 1,
        dealt_in=tuple(dealt_in),
        by_clock=(),
        short=(),
        seats=(*seats[1:], seats[0]) if table.mode.fixed_seats else seats,  # going first is shared out
        backings=(),
    )
    step.start_clock(Phase.PLAYING)


def _pass_over_the_rest(step: Transition) -> None:
    """Those without a bet miss the round, and their backers get their stakes back."""
    passed = [seat for seat in step.table.seats if not seat.bets]
    for seat in passed:
        missed = 0 if seat.sitting_out else seat.missed_rounds + 1
        if missed >= MISSED_ROUNDS_TO_UNSEAT:
            unseat(step, seat, Unseating.MISSED_ROUNDS)
        else:
            step.put_seat(replace(seat, sitting_out=False, missed_rounds=missed))
    if accounts := {seat.player.account for seat in passed}:
        refund_backers(step, lambda backing: backing.backed in accounts)
