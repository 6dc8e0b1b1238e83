"""The dealer's play, a card at a time. It only shows what has been settled and saved already."""

from dataclasses import replace

from domain.game.round import Round, Stage
from domain.game.settlement import settle
from domain.table.chips import Balances
from domain.table.clocks import reveal_steps
from domain.table.paying import nets_by_account
from domain.table.state import Heat, Phase, Seat, Table
from domain.table.view import TableView, public_view


def reveal_frames(table: Table, balances: Balances) -> tuple[TableView, ...]:
    """The views that come before the result, `FRAME_SECONDS` apart. Nothing in them depends on a card not yet shown."""
    round = table.round
    if round is None or round.stage is not Stage.OVER:
        return ()
    table, balances = before_the_result(table, round, balances)
    return tuple(public_view(table, balances, cards) for cards in reveal_steps(round))


def before_the_result(table: Table, round: Round, balances: Balances) -> tuple[Table, Balances]:
    """The table and its balances without what the settlement of `round` paid, recorded or decided."""
    paid = nets_by_account(settle(round))
    paid.update(round.stakes())
    if heat := table.heat:
        paid.subtract(table.stakes())  # next bets are shown as still in the stacks
        entrants = tuple(replace(one, stack=max(0, one.stack - paid[one.player.account])) for one in heat.entrants)
        table = replace(table, heat=replace(heat, entrants=entrants), seats=_seats_before_knockouts(table, heat))
    unsettled = replace(
        table,
        phase=Phase.PLAYING,
        deadline=None,
        recap=None,
        visitors=(),
        closure=None,
    )
    return unsettled, {account: max(0, chips - paid[account]) for account, chips in balances.items()}


def _seats_before_knockouts(table: Table, heat: Heat) -> tuple[Seat, ...]:
    """Without their next bets, which the end of a heat hands back."""
    knocked_out = {one.player.account for one in heat.entrants if one.out_in is not None and not one.left}
    present = knocked_out | {seat.player.account for seat in table.seats}
    return tuple(Seat(part.player) for part in table.dealt_in if part.player.account in present)
