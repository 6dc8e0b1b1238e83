"""A member's ways out: getting up, having a balance reset, and being erased."""

from collections.abc import Callable, Collection
from dataclasses import replace

from domain.ids import AccountId, MemberId
from domain.table import heat, playing
from domain.table.chips import escrow
from domain.table.seating import own_seat, refund, refund_backers, unseat
from domain.table.state import Backing, Closure, Player, Recap, Table
from domain.table.transition import Transition

FORGOTTEN = "?"


def leave(step: Transition, member: MemberId) -> None:
    table = step.table
    _stop_backing(step, lambda backing: backing.backer.member == member)
    if member == table.terms.solo_member:
        step.table = replace(step.table, closing=Closure.ASKED)
    if table.seat_of(member) is None and table.involves(member):
        return
    seat = own_seat(table, member)
    unseat(step, seat, None)
    heat.note_leaver(step, seat.player)


def withdraw(step: Transition, accounts: Collection[AccountId]) -> None:
    """A reset waits for dealt hands. A solo hand has no turn clock to end it, so it is played at once."""
    held = {account for account in escrow(step.table) if account in accounts}
    for seat in step.table.bettors:
        if seat.player.account in held:
            refund(step, seat)
    refund_backers(step, lambda backing: backing.backer.account in held)
    if held and not step.table.mode.turn_clock:
        playing.play_out(step)


def _stop_backing(step: Transition, which: Callable[[Backing], bool]) -> None:
    """A dealt stake stays on its hand, but nothing more is added to it."""
    refund_backers(step, which)
    for part in step.table.dealt_in:
        if any(map(which, part.backings)):
            backings = tuple(replace(one, follows=False) if which(one) else one for one in part.backings)
            step.put_part(replace(part, backings=backings))


def forget(step: Transition, member: MemberId) -> None:
    if step.table.involves(member):
        leave(step, member)
    step.table = _without_trace(step.table, member)


def _without_trace(table: Table, member: MemberId) -> Table:
    def wipe(player: Player) -> Player:
        return Player(None, player.account, FORGOTTEN) if player.member == member else player

    def wipe_nets(nets: tuple[tuple[Player, int], ...]) -> tuple[tuple[Player, int], ...]:
        return tuple((wipe(player), net) for player, net in nets)

    if (guests := table.terms.guests) is not None:
        table = replace(table, terms=replace(table.terms, guests=tuple(one for one in guests if one != member)))
    if recap := table.recap:
        table = replace(table, recap=Recap(recap.dealer_total, wipe_nets(recap.nets), wipe_nets(recap.backers)))
    if table.heat:
        entrants = tuple(
            replace(one, player=wipe(one.player), left=True) if one.player.member == member else one
            for one in table.heat.entrants
        )
        table = replace(table, heat=replace(table.heat, entrants=entrants))
    dealt_in = tuple(
        replace(
            part,
            player=wipe(part.player),
            backings=tuple(replace(backing, backer=wipe(backing.backer)) for backing in part.backings),
        )
        for part in table.dealt_in
    )
    return replace(
        table,
        opener=None if table.opener == member else table.opener,
        dealt_in=dealt_in,
        visitors=tuple(visitor for visitor in table.visitors if visitor.player.member != member),
        refunds=tuple(refund for refund in table.refunds if refund.member != member),
        next_seeds=tuple(replace(one, member=None) if one.member == member else one for one in table.next_seeds),
    )
