"""Sitting down and getting up."""

from msgspec.structs import replace

from domain.game.rules import SEATS
from domain.names import distinct_name, typed_name
from domain.refusal import Refusal
from domain.table.state import Player, Seat, Standing, Table
from domain.table.transition import Transition

FORGOTTEN = "?"


def check_seat_for(table: Table, member: int) -> None:
    """Raise Refusal unless the member has a seat or may take one."""
    if table.closing:
        raise Refusal("This table closes after the round, so it takes no more bets.")
    if table.seat_of(member):
        return
    if table.night and table.night.started:
        raise Refusal("You are not in this tournament.")
    if table.terms.guests and member not in table.terms.guests:
        raise Refusal("The seats at this table are reserved for other members.")
    if len(table.seats) == SEATS:
        raise Refusal("This table is full: all {seats} seats are taken.", seats=SEATS)


def sit(step: Transition, player: Player, typed: str | None = None) -> Seat:
    """The member's seat, taken now if they had none, under the name they typed if they typed one."""
    table = step.table
    check_seat_for(table, player.member)
    seat = table.seat_of(player.member)
    if seat and typed is None:
        return seat
    present = [other.player for other in table.seats] + list(table.players if table.live_round else ())
    taken = [other.name for other in present if other.member != player.member]
    player = replace(player, name=distinct_name(player.name, taken) if typed is None else typed_name(typed, taken))
    if seat:
        step.update_seat(player.member, player=player)
        return replace(seat, player=player)
    seat = Seat(player)
    step.update(seats=(*table.seats, seat))
    return seat


def leave(step: Transition, member: int) -> None:
    seat = step.table.seat_of(member)
    if seat is None:
        raise Refusal("You are not seated at this table.")
    unseat(step, seat, left=True)


def unseat(step: Transition, seat: Seat, *, left: bool) -> None:
    """Free a seat. An undealt bet is handed back; dealt hands stay in the round, and stand."""
    step.refund(seat)
    table, member = step.table, seat.player.member
    step.update(seats=tuple(other for other in table.seats if other.player.member != member))
    if (box := table.box_of(member)) is not None and box not in table.gone:
        step.update(gone=(*table.gone, box))
    if table.night and table.night.started:
        standing = Standing(seat.player, seat.stack + seat.bet, table.round_number, left)
        step.update(night=replace(table.night, out=(*table.night.out, standing)))


def forget(step: Transition, member: int) -> None:
    if seat := step.table.seat_of(member):
        unseat(step, seat, left=True)

    def wipe(player: Player) -> Player:
        return Player(0, player.account, FORGOTTEN) if player.member == member else player

    table = step.table
    step.update(
        opener=0 if table.opener == member else table.opener,
        terms=replace(table.terms, guests=tuple(0 if guest == member else guest for guest in table.terms.guests)),
        players=tuple(map(wipe, table.players)),
    )
    if recap := table.recap:
        step.update(recap=replace(recap, nets=tuple((wipe(player), net) for player, net in recap.nets)))
    if night := table.night:
        step.update(night=replace(night, out=tuple(replace(out, player=wipe(out.player)) for out in night.out)))
