"""A tournament: equal stacks, a fixed number of rounds, and a podium."""

from msgspec.structs import replace

from domain.refusal import Refusal
from domain.table.betting import stake
from domain.table.commands import Join
from domain.table.seating import sit, unseat
from domain.table.state import BETTING_SECONDS, Night, Standing, Table, Wait
from domain.table.transition import Transition

ROUNDS, MOST_ROUNDS = 10, 100
CHIPS, FEWEST_CHIPS = 10_000, 100
FEWEST_PLAYERS = 2


def minimum_bet(chips: int) -> int:
    """Large enough that sitting on a stack has a price."""
    return chips // 20


def _lobby(table: Table) -> Night:
    if table.night is None or table.night.started:
        raise Refusal("The tournament has started already.")
    return table.night


def join(step: Transition, command: Join) -> None:
    night = _lobby(step.table)
    if step.table.seat_of(command.player.member):
        raise Refusal("You have joined already.")
    sit(step, command.player)
    step.update_seat(command.player.member, stack=night.chips, ticket=command.ticket)


def start(step: Transition, member: int) -> None:
    night = _lobby(step.table)
    if step.table.seat_of(member) is None:
        raise Refusal("Join first: only a player can start the tournament.")
    if len(step.table.seats) < (needed := max(FEWEST_PLAYERS, step.table.terms.rules.min_players)):
        raise Refusal("A tournament needs at least {needed} players.", needed=needed)
    step.update(night=replace(night, started=True))
    step.start_clock(Wait.BETS, BETTING_SECONDS)


def stake_missed_bets(step: Transition) -> None:
    for seat in step.table.seats:
        if not seat.bet:
            stake(step, seat, step.table.terms.min_bet)


def knock_out(step: Transition, night: Night) -> None:
    """Put out whoever cannot cover the next round's minimum."""
    for seat in step.table.seats if step.table.round_number < night.rounds else ():
        if seat.stack + seat.bet < step.table.terms.min_bet:
            unseat(step, seat, left=False)


def is_decided(table: Table, night: Night) -> bool:
    return night.started and (table.round_number == night.rounds or len(table.seats) < FEWEST_PLAYERS)


def standings(table: Table) -> list[tuple[int, Standing]]:
    """Each player with their place, best first. Ties share a place, and those who left come last."""
    stakes = table.stakes()
    everyone = [Standing(seat.player, seat.stack + stakes[seat.player.account]) for seat in table.seats]
    everyone += table.night.out if table.night else ()

    def merit(standing: Standing) -> tuple[bool, bool, int, int]:
        return not standing.left, standing.out_in is None, standing.out_in or 0, standing.chips

    everyone.sort(key=merit, reverse=True)
    merits = [merit(standing) for standing in everyone]
    return [(merits.index(merit(standing)) + 1, standing) for standing in everyone]


def winners(table: Table) -> tuple[int, ...]:
    return tuple(standing.player.account for place, standing in standings(table) if place == 1 and not standing.left)
