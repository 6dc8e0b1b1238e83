"""The end of a round: every wager is paid, and the result is written down."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from domain.fairness.records import RoundRecord
from domain.game.cards import total
from domain.game.round import Round
from domain.game.settlement import Result, settle
from domain.ids import AccountId
from domain.table.clocks import FRAME_SECONDS, reveal_steps
from domain.table.events import RoundSettled
from domain.table.shoes import live_shoe, retire
from domain.table.state import Phase, Recap
from domain.table.transition import Transition
from domain.table.visitors import count_round


def nets_by_account(results: Iterable[Result]) -> Counter[AccountId]:
    nets = Counter[AccountId]()
    for result in results:
        for payout in result.payouts:
            nets[payout.account] += payout.net
    return nets


def pay_out(step: Transition, round: Round) -> None:
    results = settle(round)
    nets = nets_by_account(results)
    for account, staked in round.stakes().items():
        step.pay(account, staked, nets[account])

    table = step.table
    record = RoundRecord.of(table.round_number, round, table.by_clock, table.short)
    step.events.append(RoundSettled(table.shoe_number, record, results if table.mode.from_balances else ()))
    if live_shoe(table) is None:
        retire(step, round.shoe)

    players = tuple((part.player, nets[part.player.account]) for part in table.dealt_in)
    backers = tuple((one.backer, nets[one.backer.account]) for part in table.dealt_in for one in part.backings)
    reveal_seconds = len(reveal_steps(round)) * FRAME_SECONDS if step.context.reveal else 0
    step.table = replace(
        count_round(table, {player.account: net for player, net in players}),
        recap=Recap(total(round.dealer).points, players, backers),
        result_at=step.context.now + reveal_seconds,
    )
    step.start_clock(Phase.RESULT)
