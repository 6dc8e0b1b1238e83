"""The two ends of a round: when the cards come and to whom, and paying every wager once it is over."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from domain.badges import STREAK_FOR_A_BADGE, Feat, feats_of
from domain.fairness.records import RoundRecord
from domain.game.cards import total
from domain.game.games import GAMES
from domain.game.round import Game, Round
from domain.game.settlement import BoxResult
from domain.game.wagers import Wager, WagerKind, own_wagers
from domain.ids import AccountId
from domain.refusal import Refusal
from domain.table import heat
from domain.table.betting import next_banker
from domain.table.clocks import FRAME_SECONDS
from domain.table.commands import CallForDeal
from domain.table.events import RoundSettled, Unseating
from domain.table.heat import count_pots
from domain.table.seating import is_away, refund_backers, unseat
from domain.table.shoes import live_shoe, open_next_shoe, retire
from domain.table.standings import count_round, remember_bets
from domain.table.state import DealtIn, Phase, Recap, Seat, Table
from domain.table.transition import Transition

MISSED_ROUNDS_TO_UNSEAT = 2


def enough_bets(table: Table) -> bool:
    if table.terms.game is Game.SHOWDOWN:
        return True
    return len(table.bettors) >= (table.terms.rules.min_players if table.mode.waits_for_company else 1)


def still_to_bet(table: Table) -> list[Seat]:
    if table.terms.game is Game.SHOWDOWN:
        return []
    bettors = (seat for seat in table.seats if seat is not next_banker(table))
    return [seat for seat in bettors if not (seat.bets or seat.sitting_out or is_away(table, seat))]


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
    banker = next_banker(step.table)
    heat.take_bets(step, banker)
    _pass_over_the_rest(step)
    shoe = live_shoe(step.table) or open_next_shoe(step)
    table, terms = step.table, step.table.terms
    dealt_in: list[DealtIn] = []
    wagers: list[list[Wager]] = []
    # Going first is shared out in a heat. The bank passes likewise, and its banker has the last box.
    first = next((place for place, seat in enumerate(table.seats) if banker and seat.player == banker.player), 0)
    rotated = (*table.seats[first + 1 :], *table.seats[: first + 1])
    for seat in rotated if banker else table.seats:
        if bets := seat.bets:
            backings = tuple(backing for backing in table.backings if backing.backed == seat.player.account)
            behind = (Wager(WagerKind.BEHIND, one.backer.account, one.amount, one.follows) for one in backings)
            wagers.append([*own_wagers(seat.player.account, bets.main, bets.side), *behind])
            dealt_in.append(DealtIn(seat.player, len(dealt_in), backings))
            table = remember_bets(table, seat.player, bets) if bets.main else table
    in_order = rotated if table.mode.fixed_seats else table.seats
    step.table = replace(
        table,
        round=GAMES[terms.game].deal(terms.rules, terms.pace, shoe, wagers, step.context.shuffle),
        round_number=table.round_number + 1,
        dealt_in=tuple(dealt_in),
        by_clock=(),
        short=(),
        seats=tuple(replace(seat, bets=None, missed_rounds=0) if seat.bets else seat for seat in in_order),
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


def nets_by_account(results: Iterable[BoxResult]) -> Counter[AccountId]:
    nets = Counter[AccountId]()
    for result in results:
        for payout in result.payouts:
            nets[payout.account] += payout.net
    return nets


def pay_out(step: Transition, round: Round) -> None:
    results = round.results()
    nets = nets_by_account(results)
    for account, staked in round.stakes().items():
        step.pay(account, staked, nets[account])

    count_pots(step, nets)
    table = count_round(step.table, {part.player.account: nets[part.player.account] for part in step.table.dealt_in})
    record = RoundRecord.of(table.round_number, round, table.by_clock, table.short)
    counts = table.mode.from_balances
    streaks = [(one.player.account, Feat.SEVEN_IN_A_ROW) for one in table.visitors if one.streak == STREAK_FOR_A_BADGE]
    feats = (*feats_of(round, results), *streaks) if counts else ()
    step.events.append(RoundSettled(table.shoe_number, record, results, counts, feats))
    if live_shoe(table) is None:
        retire(step, round.shoe)

    players = tuple((part.player, nets[part.player.account]) for part in table.dealt_in)
    backers = tuple((one.backer, nets[one.backer.account]) for part in table.dealt_in for one in part.backings)
    reveal_seconds = len(round.reveal_steps()) * FRAME_SECONDS if step.context.reveal else 0
    step.table = replace(
        table,
        recap=Recap(total(round.dealer).points, players, backers),
        result_at=step.context.now + reveal_seconds,
    )
    step.start_clock(Phase.RESULT)
