"""The ways out: a member gets up, is reset or is erased, or the table closes. A dealt round is always played out."""

from collections.abc import Callable, Collection
from dataclasses import replace

from domain.ids import AccountId, MemberId
from domain.refusal import Refusal
from domain.table import heat, playing
from domain.table.commands import Close
from domain.table.playing import stand_all
from domain.table.seating import own_seat, refund, refund_backers, unseat
from domain.table.shoes import live_shoe, retire, without_shoes
from domain.table.state import Backing, Closure, Phase, Player, Recap, Table
from domain.table.transition import Transition, escrow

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


def ask_to_close(step: Transition, command: Close) -> None:
    table = step.table
    if not command.moderator:
        if table.mode.fixed_seats:
            raise Refusal("The tournament has begun, so only a moderator can call it off.")
        seated = {seat.player.member for seat in table.seats}
        is_seated_opener = command.member == table.opener and command.member in seated
        if not (is_seated_opener or seated <= {command.member}):
            raise Refusal("Others are seated, so only the opener, while seated, or a moderator can close this table.")
    if table.heat and command.member and (seat := table.seat_of(command.member)):
        step.table = replace(table, heat=replace(table.heat, closed_by=seat.player.account))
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
    return heat.is_played_out(table) and not (table.closing is Closure.ABANDONED and table.by_clock)


def close(step: Transition, closure: Closure) -> None:
    _refund_everyone(step)
    if shoe := live_shoe(step.table):
        retire(step, shoe)
    step.table = replace(step.table, phase=Phase.CLOSED, deadline=None, closure=closure)
    heat.announce_end(step, closure)
