"""Bets, and the deal that they lead to."""

from msgspec.structs import replace

from domain.amounts import Share
from domain.game.round import deal
from domain.game.shoe import Shoe, commitment
from domain.refusal import Refusal
from domain.table.commands import Bet, Deal
from domain.table.events import Cause, ShoeOpened
from domain.table.seating import check_seat_for, sit
from domain.table.state import BETTING_SECONDS, Seat, Table, Wait
from domain.table.transition import Transition

MISSED_ROUNDS_TO_UNSEAT = 2
DOUBLE_TAP_SECONDS = 1.0


def check_may_bet(table: Table, member: int) -> None:
    if table.in_lobby:
        raise Refusal("The tournament has not started. Press “Join” to take part.")
    if table.night and table.round_number == table.night.rounds:
        raise Refusal("This is the tournament's last round, so there is no next one to bet on.")
    check_seat_for(table, member)


def place_bet(step: Transition, bet: Bet) -> None:
    table, member = step.table, bet.player.member
    check_may_bet(table, member)
    if _is_second_tap(table, bet, step.context.now):
        raise Refusal("Your bet on that round has been dealt already.")
    seat = sit(step, bet.player, bet.typed_name)
    stake(step, seat, _amount(table, seat, bet))
    step.update_seat(member, ticket=bet.ticket)
    if table.clock and table.clock.waits_for is Wait.IDLE:
        step.start_clock(Wait.BETS, BETTING_SECONDS)


def _is_second_tap(table: Table, bet: Bet, now: float) -> bool:
    """Whether this press follows one that brought the deal, before the button was redrawn or just after."""
    if bet.for_round is None or table.box_of(bet.player.member) is None:
        return False
    seat = table.seat_of(bet.player.member)
    at_once = table.live_round and seat and seat.brought_deal_at and now - seat.brought_deal_at < DOUBLE_TAP_SECONDS
    return bet.for_round <= table.round_number or bool(at_once)


def _amount(table: Table, seat: Seat, bet: Bet) -> int:
    low, high = table.terms.min_bet, table.terms.max_bet
    if isinstance(bet.amount, Share):
        return bet.amount.of((seat.stack if table.night else bet.free) + seat.bet, low, high)
    amount = (seat.bet or seat.last_bet or low) if bet.amount is None else bet.amount
    if table.night and amount < low:
        raise Refusal("The minimum bet in this tournament is {low}.", low=low)
    if not low <= amount <= high:
        raise Refusal("Bets at this table are from {low} to {high}.", low=low, high=high)
    return amount


def stake(step: Transition, seat: Seat, amount: int) -> None:
    """Put `amount` on the next deal, in place of any earlier bet."""
    more = amount - seat.bet
    step.move_chips(seat.player, Cause.BET, free=-more, staked=more)
    step.update_seat(seat.player.member, bet=amount)


def enough_bets(table: Table) -> bool:
    """A tournament counts its players at the start, and plays on as they are knocked out."""
    return len(table.bettors) >= (1 if table.night else table.terms.rules.min_players)


def everyone_is_back(table: Table) -> bool:
    """Whether all who played the last round have bet again or left."""
    if table.night:
        return all(seat.bet for seat in table.seats)
    played = {player.member for player in table.players}
    return bool(played) and all(seat.bet for seat in table.seats if seat.player.member in played)


def call_for_deal(step: Transition, command: Deal) -> None:
    table = step.table
    if table.live_round or command.for_round <= table.round_number:
        raise Refusal("The cards have been dealt already.")
    seat = table.seat_of(command.member)
    if seat is None or not seat.bet:
        raise Refusal("Place a bet first: only a player with a bet can call for the deal.")
    if not enough_bets(table):
        raise Refusal("This table needs bets from at least {needed} players.", needed=table.terms.rules.min_players)
    if waiting := [other.player.name for other in table.seats if not other.bet]:
        raise Refusal("Still to bet: {names}. The cards come when the clock runs out.", names=", ".join(waiting))
    deal_round(step)


def deal_round(step: Transition) -> None:
    table, terms = step.table, step.table.terms
    bettors = table.bettors
    shoe = live_shoe(table) or _open_shoe(step)
    seats = tuple(
        replace(seat, bet=0, last_bet=seat.bet, missed_rounds=0)
        if seat.bet
        else replace(seat, missed_rounds=seat.missed_rounds + 1)
        for seat in table.seats
        if seat.bet or seat.missed_rounds + 1 < MISSED_ROUNDS_TO_UNSEAT
    )
    step.update(
        round=deal(terms.rules, terms.pace, shoe, [seat.bet for seat in bettors], step.context.shuffle),
        round_number=table.round_number + 1,
        players=tuple(seat.player for seat in bettors),
        gone=(),
        seats=(*seats[1:], seats[0]) if table.night else seats,  # a tournament's first seat rotates
    )
    step.start_clock(Wait.DECISION, terms.turn_seconds)


def live_shoe(table: Table) -> Shoe | None:
    """The shoe that the next round would be dealt from, unless it calls for a new one."""
    if table.round is None or table.round.shoe.spent(table.terms.rules.penetration):
        return None
    return table.round.shoe


def _open_shoe(step: Transition) -> Shoe:
    table = step.table
    salt = ",".join(str(seat.ticket) for seat in table.bettors)
    step.events.append(ShoeOpened(table.shoe_number + 1, commitment(table.next_secret), salt))
    step.update(shoe_number=table.shoe_number + 1, next_secret=step.context.fresh_secret)
    return Shoe(table.terms.rules.decks, table.next_secret, salt)
