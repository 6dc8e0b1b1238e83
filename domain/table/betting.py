"""Bets on the next deal: a player's own, and those behind a player."""

from dataclasses import replace

from domain.amounts import Share
from domain.game.side_bets import check_side_bets
from domain.game.wagers import MOST_BACKERS
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.chips import free_chips
from domain.table.commands import Back, Bet, Follow, Repeat
from domain.table.events import Cause
from domain.table.seating import check_seat_for, check_takes_bets, note_decision, refund_backers, sit
from domain.table.state import Backing, Bets, Phase, Seat, Table, Terms
from domain.table.transition import Transition
from domain.table.visitors import remember_bets

DOUBLE_TAP_SECONDS = 1.0


def check_may_bet(table: Table, member: MemberId | None) -> None:
    check_seat_for(table, member)
    if table.is_last_round:
        raise Refusal("This is the tournament's last round, so there is no next one to bet on.")


def place_bet(step: Transition, bet: Bet) -> None:
    table, member = step.table, bet.player.member
    check_may_bet(table, member)
    if _is_second_tap(table, bet, step.context.now):
        raise Refusal("Your bet on that round has been dealt already.")
    seat = sit(step, bet.player, bet.typed_name)
    if isinstance(bet.amount, Repeat):
        bets = repeated(table, member, bet.amount)
    else:
        bets = _typed(table, seat, bet, bet.amount)
    stake(step, seat, bets)
    if not isinstance(bet.amount, Repeat):
        step.table = remember_bets(step.table, seat.player, bets)
    if table.mode.fixed_seats:  # elsewhere, a bet does not make up for a turn that was let run out
        note_decision(step, member)
    if table.phase is Phase.IDLE:
        step.start_clock(Phase.BETTING)


def _is_second_tap(table: Table, bet: Bet, now: float) -> bool:
    """Whether this press follows one that brought the deal, before the button was redrawn or just after."""
    if bet.for_round is None or all(part.player.member != bet.player.member for part in table.dealt_in):
        return False
    seat = table.seat_of(bet.player.member)
    # A player who has played the round out since has seen it, but a natural ends one with no move at all.
    dealt_at = seat.brought_deal_at if seat and (table.live_round or not table.chosen_moves) else None
    return bet.for_round <= table.round_number or (dealt_at is not None and 0 <= now - dealt_at < DOUBLE_TAP_SECONDS)


def repeated(table: Table, member: MemberId | None, how: Repeat) -> Bets:
    """Half and double start from the last bet that was dealt or typed, so a second tap changes nothing."""
    terms, seat = table.terms, table.seat_of(member)
    last = table.last_bets_of(member) or Bets(terms.min_bet)
    if how is Repeat.SAME:
        return seat.bets if seat and seat.bets else last

    def scaled(amount: int, low: int, high: int) -> int:
        return max(low, min(high, amount * 2 if how is Repeat.DOUBLE else amount // 2))

    main = scaled(last.main, terms.min_bet, terms.max_bet)
    return Bets(main, {kind: scaled(amount, 1, main) for kind, amount in last.side.items()})


def _typed(table: Table, seat: Seat, bet: Bet, amount: int | Share) -> Bets:
    terms, account = table.terms, seat.player.account
    side = {kind: chips for kind, chips in bet.side.items() if chips > 0}
    if isinstance(amount, Share):
        chips = (free_chips(table, account, {account: bet.free}) or 0) + _undealt(table, seat)
        amount = amount.of(chips - sum(side.values()), terms.min_bet, terms.max_bet)
    if not table.mode.from_balances and amount < terms.min_bet:
        raise Refusal("The minimum bet in this tournament is {low}.", low=terms.min_bet)
    _check_limits(terms, amount)
    check_side_bets(terms.rules, amount, side)
    if side and not terms.side_bets:
        raise Refusal("This table does not take side bets.")
    return Bets(amount, side)


def _check_limits(terms: Terms, amount: int) -> None:
    if not terms.min_bet <= amount <= terms.max_bet:
        raise Refusal("Bets at this table are from {low} to {high}.", low=terms.min_bet, high=terms.max_bet)


def _undealt(table: Table, seat: Seat) -> int:
    """What a new bet would replace: the seat's own, or the one behind another that sitting down cancels."""
    backing = table.backing_of(seat.player.member)
    return seat.staked + (backing.amount if backing else 0)


def stake(step: Transition, seat: Seat, bets: Bets) -> None:
    """Put `bets` on the next deal, in place of anything that the player had on it."""
    step.stake(seat.player.account, bets.total - _undealt(step.table, seat), Cause.BET)
    step.put_seat(replace(seat, bets=bets, sitting_out=False))
    if step.table.backings:
        step.table = replace(step.table, backings=_others_backings(step.table, seat.player.member))


def check_may_back(table: Table, member: MemberId | None) -> None:
    check_takes_bets(table)
    if table.mode.fixed_seats:
        raise Refusal("Nobody can be backed in a tournament.")
    if table.seat_of(member):
        raise Refusal("You have a seat here, and only members without one can back a player.")
    if len(_others_backings(table, member)) >= MOST_BACKERS:
        raise Refusal("This table has {most} backers for the next hand, which is the limit.", most=MOST_BACKERS)


def back(step: Transition, command: Back) -> None:
    table, terms, backer = step.table, step.table.terms, command.backer
    check_may_back(table, backer.member)
    if (backed := table.seat_of(command.backed)) is None:
        raise Refusal("That member has no seat at this table. Back one of its players.")
    earlier = backing.amount if (backing := table.backing_of(backer.member)) else 0
    amount = command.amount
    if isinstance(amount, Share):
        amount = amount.of(command.free + earlier, terms.min_bet, terms.max_bet)
    _check_limits(terms, amount)
    step.stake(backer.account, amount - earlier, Cause.BET)
    backing = Backing(backer, backed.player.account, amount, command.follows)
    refunds = tuple(refund for refund in table.refunds if refund.member != backer.member)
    step.table = replace(step.table, backings=(*_others_backings(table, backer.member), backing), refunds=refunds)


def follow(step: Transition, command: Follow) -> None:
    table = step.table
    if (backing := table.backing_of(command.member)) is None:
        raise Refusal("That is chosen before the deal, and you have no bet behind the next hand.")
    backings = tuple(replace(one, follows=command.follows) if one is backing else one for one in table.backings)
    step.table = replace(table, backings=backings)


def take_back(step: Transition, member: MemberId) -> None:
    if (backing := step.table.backing_of(member)) is None:
        raise Refusal("You have no bet behind the next hand to take back. One that has been dealt stays in play.")
    refund_backers(step, lambda one: one is backing)


def _others_backings(table: Table, member: MemberId | None) -> tuple[Backing, ...]:
    return tuple(backing for backing in table.backings if backing.backer.member != member)
