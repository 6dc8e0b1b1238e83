"""Sitting down and getting up."""

from collections.abc import Callable
from dataclasses import replace

from domain.game.rules import SEATS
from domain.game.wagers import MOST_BACKERS
from domain.ids import MemberId
from domain.names import distinct_name, typed_name
from domain.refusal import Refusal
from domain.table.commands import Bet
from domain.table.events import Cause, SatDown, Unseated, Unseating
from domain.table.state import Backing, Player, Refund, Seat, Table
from domain.table.transition import Transition

TIMEOUTS_TO_UNSEAT = 2


class NoSeat(Refusal):
    """The table is full, reserved or a tournament's. The member could play at another."""

    bet: Bet | None = None
    """What they had asked to bet."""


def check_takes_bets(table: Table) -> None:
    if table.closing:
        raise Refusal("This table closes after the round, so it takes no more bets.")


def check_seat_for(table: Table, member: MemberId | None) -> None:
    """Raise Refusal unless the member has a seat or may take one."""
    check_takes_bets(table)
    if table.seat_of(member):
        return
    if table.mode.fixed_seats:
        raise NoSeat("You are not in this tournament.")
    if table.terms.guests is not None and member not in table.terms.guests:
        raise NoSeat("The seats at this table are reserved for other members.")
    if len(table.seats) == SEATS:
        raise NoSeat("This table is full: all {seats} seats are taken.", seats=SEATS)


def has_room_for(table: Table, member: MemberId) -> bool:
    try:
        check_seat_for(table, member)
    except Refusal:
        return False
    return table.closure is None


def own_seat(table: Table, member: MemberId) -> Seat:
    if (seat := table.seat_of(member)) is None:
        raise Refusal("You are not seated at this table.")
    return seat


def sit(step: Transition, player: Player, typed: str | None = None) -> Seat:
    """The member's seat, taken now if they had none, under the name that they typed or else their nickname."""
    table = step.table
    check_seat_for(table, player.member)
    old = table.seat_of(player.member)
    if old and old.player.name == player.name and typed is None:
        return old
    taken = [other.name for other in table.present if other.member != player.member]
    earlier = old or table.visitor(player.member)
    if typed:
        name, is_typed = typed_name(typed, taken), True
    elif typed is None and earlier and earlier.typed_name:
        name, is_typed = distinct_name(earlier.player.name, taken), True
    else:
        name, is_typed = distinct_name(player.name, taken), False
    player = replace(player, name=name)
    if old is None:
        seat = Seat(player, typed_name=is_typed)
        step.table = replace(table, seats=(*table.seats, seat))
        return seat
    step.put_seat(seat := replace(old, player=player, typed_name=is_typed))
    if entrant := step.table.entrant(player.account):
        step.put_entrant(replace(entrant, player=player))
    return seat


def sit_without_a_bet(step: Transition, player: Player) -> None:
    sit(step, player)
    if step.table.mode.fixed_seats:
        note_decision(step, player.member)
    refund_backers(step, lambda backing: backing.backer.account == player.account)
    step.events.append(SatDown(player))


def note_decision(step: Transition, member: MemberId | None) -> None:
    """The player is there, and has chosen something for themselves."""
    if (seat := step.table.seat_of(member)) is None:
        return
    if seat.timeouts:
        step.put_seat(replace(seat, timeouts=0))
    if (entrant := step.table.entrant(seat.player.account)) and not entrant.decided:
        step.put_entrant(replace(entrant, decided=True))


def is_away(table: Table, seat: Seat) -> bool:
    """Whether the player has plainly walked away from a heat, which keeps the seat but does not wait for it."""
    entrant = table.entrant(seat.player.account)
    return entrant is not None and seat.timeouts >= (TIMEOUTS_TO_UNSEAT if entrant.decided else 1)


def refund(step: Transition, seat: Seat) -> None:
    """Hand back a seat's bets on the next deal."""
    step.stake(seat.player.account, -seat.staked, Cause.REFUND)
    step.put_seat(replace(seat, bets=None))


def refund_backers(step: Transition, which: Callable[[Backing], bool]) -> None:
    """Hand back some of the bets that are behind the next deal."""
    table = step.table
    refunds = list(table.refunds)
    for backing in filter(which, table.backings):
        step.stake(backing.backer.account, -backing.amount, Cause.REFUND)
        refunds.append(Refund(backing.backer.member, backing.amount, table.rounds_settled))
    kept = tuple(backing for backing in table.backings if not which(backing))
    step.table = replace(step.table, backings=kept, refunds=tuple(refunds[-MOST_BACKERS:]))


def sit_out(step: Transition, member: MemberId) -> None:
    seat = own_seat(step.table, member)
    if step.table.mode.fixed_seats:
        raise Refusal("Every player is dealt in to every round of a tournament.")
    refund(step, replace(seat, sitting_out=True))


def unseat(step: Transition, seat: Seat, reason: Unseating | None) -> None:
    """Free a seat, with no reason if its player gave it up. Undealt bets are handed back; dealt hands stand."""
    account = seat.player.account
    refund(step, seat)
    refund_backers(step, lambda backing: backing.backed == account)
    table = step.table
    keeps_name = seat.typed_name and reason is not None
    step.table = replace(
        table,
        seats=tuple(other for other in table.seats if other.player.account != account),
        visitors=tuple(
            replace(one, player=seat.player, typed_name=keeps_name) if one.player.account == account else one
            for one in table.visitors
        ),
    )
    part = next((part for part in table.dealt_in if part.player.account == account), None)
    if part and table.live_round:
        step.put_part(replace(part, left=True, planned=None))
    if reason:
        step.events.append(Unseated(seat.player, reason))
