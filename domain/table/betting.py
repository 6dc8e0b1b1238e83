"""Bets on the next deal: a player's own, and those behind a player."""

from dataclasses import replace

from domain.amounts import Share
from domain.game.round import Game
from domain.game.side_bets import check_side_bets
from domain.game.versus import BANK_ODDS
from domain.game.wagers import MOST_BACKERS
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.commands import Back, Bet, Follow, Repeat
from domain.table.events import Cause
from domain.table.seating import check_seat_for, check_takes_bets, note_decision, refund_backers, sit
from domain.table.standings import remember_bets
from domain.table.state import Backing, Bets, Phase, Seat, Table
from domain.table.transition import Transition, free_chips


def check_may_bet(table: Table, member: MemberId | None) -> None:
    check_seat_for(table, member)
    if table.is_last_round:
        raise Refusal("This is the tournament's last round, so there is no next one to bet on.")
    if table.terms.game is Game.SHOWDOWN:
        raise Refusal("Antes are automatic in this game, so there is nothing to bet.")
    if table.terms.game is Game.BANK and table.live_round:
        raise Refusal("Bets open when this round is over.")
    if (banker := next_banker(table)) and banker.player.member == member:
        raise Refusal("You hold the bank this round, so the others bet against you.")


def next_banker(table: Table) -> Seat | None:
    """The first in order who can cover a bet of one from each of the others. None in any other game."""
    if table.terms.game is not Game.BANK:
        return None
    able = (seat for seat in table.seats if table.stack_of(seat) >= BANK_ODDS * (len(table.seats) - 1))
    return next(able, None)


def limits(table: Table, seat: Seat | None) -> tuple[int, int]:
    """The least and the most that a seat may bet. In the bank, every payout must be one that can be met."""
    terms = table.terms
    if seat is None or (banker := next_banker(table)) is None:
        return terms.min_bet, terms.max_bet
    bank_each = table.stack_of(banker) // max(len(table.seats) - 1, 1)
    high = min(terms.max_bet, table.stack_of(seat) // BANK_ODDS, bank_each // BANK_ODDS)
    return min(terms.min_bet, high), high


def place_bet(step: Transition, bet: Bet) -> None:
    table, member = step.table, bet.player.member
    check_may_bet(table, member)
    was_dealt_in = any(part.player.member == member for part in table.dealt_in)
    if was_dealt_in and bet.for_round is not None and bet.for_round <= table.round_number:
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


def repeated(table: Table, member: MemberId | None, how: Repeat) -> Bets:
    """Half and double start from the last bet that was dealt or typed, so a second tap changes nothing."""
    seat = table.seat_of(member)
    least, most = limits(table, seat)
    last = table.last_bets_of(member) or Bets(least)
    if how is Repeat.SAME:
        return seat.bets if seat and seat.bets else replace(last, main=max(least, min(most, last.main)))

    def scaled(amount: int, low: int, high: int) -> int:
        return max(low, min(high, amount * 2 if how is Repeat.DOUBLE else amount // 2))

    main = scaled(last.main, least, most)
    return Bets(main, {kind: scaled(amount, 1, main) for kind, amount in last.side.items()})


def _typed(table: Table, seat: Seat, bet: Bet, amount: int | Share) -> Bets:
    terms, account = table.terms, seat.player.account
    low, high = limits(table, seat)
    side = {kind: chips for kind, chips in bet.side.items() if chips > 0}
    if isinstance(amount, Share):
        chips = (free_chips(table, account, {account: bet.free}) or 0) + _undealt(table, seat)
        amount = amount.of(chips - sum(side.values()), low, high)
    if not table.mode.from_balances and amount < low:
        raise Refusal("The minimum bet in this tournament is {low}.", low=low)
    _check_limits(amount, low, high)
    check_side_bets(terms.rules, amount, side)
    if side and not terms.side_bets:
        raise Refusal("This table does not take side bets.")
    return Bets(amount, side)


def _check_limits(amount: int, low: int, high: int) -> None:
    if not low <= amount <= high:
        raise Refusal("Bets at this table are from {low} to {high}.", low=low, high=high)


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
    _check_limits(amount, terms.min_bet, terms.max_bet)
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
