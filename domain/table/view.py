"""What everyone may see of a table. All that is drawn in public comes from here, so secrets are kept in one place."""

from dataclasses import replace
from typing import Literal

from msgspec import Struct, structs

from domain.game.round import Game, Round, Stage
from domain.game.settlement import Outcome
from domain.game.shoe import Format, commitment, salt_of, seeds_hash
from domain.game.wagers import WagerKind
from domain.ids import MemberId
from domain.table.betting import next_banker
from domain.table.dealing import enough_bets, nets_by_account
from domain.table.round_view import BackersView, RoundView, cards_not_shown, round_view
from domain.table.standings import Standing, evening, standings
from domain.table.state import Closure, Heat, Mode, Phase, Recap, Seat, Table, Terms, Visitor
from domain.table.transition import Balances, free_chips

_BETS_FOR_A_COMEBACK, _ROUNDS_FOR_A_STREAK = 3, 3


class SeatView(Struct, frozen=True, kw_only=True):
    name: str
    member: MemberId | None
    bet: int
    """The main bet on the next deal, which is 0 if there is none."""
    side_bets: dict[WagerKind, int]
    chips: int | None
    sitting_out: bool
    secret_bet: bool = False
    """The seat has bet on a heat's final hand, and the amount is not shown."""
    banker: bool = False


class ShoeView(Struct, frozen=True):
    number: int
    commitment: str
    seeds_hash: str | None
    cards_left: int
    fresh: bool
    """The round being shown began with a shuffle, or needed one."""
    spent: bool
    """The next round will."""


class HeatView(Struct, frozen=True):
    rounds: int
    chips: int
    tournament: int | None
    stage: int
    number: int | None
    advancing: int
    hints: bool
    duel: bool


class Remark(Struct, frozen=True):
    """Something about a result that deserves a word from the dealer."""

    kind: Literal["comeback", "streak", "bad beat"]
    name: str
    number: int
    """The chips made up, the rounds won in a row, or the total that lost."""


class TableView(Struct, frozen=True, kw_only=True):
    terms: Terms
    mode: Mode
    phase: Phase
    deadline: float | None
    result_at: float
    revealing: bool
    """The round is over, but the dealer's cards are still being shown, so it has no result yet."""
    round_number: int
    round: RoundView | None
    seats: tuple[SeatView, ...]
    backers: BackersView | None
    """Those on the next deal."""
    enough_bets: bool
    recap: Recap | None
    remark: Remark | None
    shoe: ShoeView | None
    next_commitment: str
    next_seeds_hash: str | None
    heat: HeatView | None
    standings: tuple[Standing, ...]
    evening: tuple[Visitor, ...]
    closing: bool
    closure: Closure | None

    @property
    def live_round(self) -> RoundView | None:
        return self.round if self.round and self.round.stage is not Stage.OVER else None

    @property
    def takes_bets(self) -> bool:
        """Whether there is a next deal to bet on."""
        is_last = self.heat is not None and self.round_number == self.heat.rounds
        return not (self.closing or self.closure or is_last or self.terms.game is Game.SHOWDOWN)


def public_view(table: Table, balances: Balances, step: int | None = None) -> TableView:
    """`step` is for `reveal_frames`, which first takes the result back out of the table."""
    secret = {seat.player.account for seat in table.bettors} if table.has_secret_bets else set()
    has_enough_bets = enough_bets(table)
    if secret:
        table = _without_next_bets(table)
    round, backings, heat = table.round, table.backings, table.heat
    shown = round_view(table, round, balances, step) if round else None
    return TableView(
        terms=table.terms,
        mode=table.mode,
        phase=table.phase,
        deadline=table.deadline,
        result_at=table.result_at,
        revealing=step is not None,
        round_number=table.round_number,
        round=shown,
        seats=tuple(_seat_view(table, seat, balances, seat.player.account in secret) for seat in table.seats),
        backers=BackersView(len(backings), sum(backing.amount for backing in backings)) if backings else None,
        enough_bets=has_enough_bets,
        recap=table.recap,
        remark=_remark(table, shown) if shown and shown.stage is Stage.OVER and step is None else None,
        shoe=_shoe_view(table, round, shown) if round and shown else None,
        next_commitment=commitment(table.terms.rules.decks, table.next_secret),
        next_seeds_hash=seeds_hash(salt_of([added.seed for added in table.next_seeds])),
        heat=_heat_view(heat) if heat else None,
        standings=standings(table) if step is None else (),
        evening=evening(table),
        closing=table.closing is not None,
        closure=table.closure,
    )


def _without_next_bets(table: Table) -> Table:
    """With each bet back in its stack, since the chips left would give it away."""
    for seat in table.bettors:
        if entrant := table.entrant(seat.player.account):
            table = table.with_entrant(replace(entrant, stack=table.stack_of(seat)))
    return replace(table, seats=tuple(replace(seat, bets=None) for seat in table.seats))


def _remark(table: Table, round: RoundView) -> Remark | None:
    remarks = []
    for box in round.boxes if round.dealer else ():
        visitor, points = table.visitor(box.member), box.hands[0].total.points if box.hands[0].total else 0
        if visitor and (box.net or 0) > 0:
            if visitor.net > 0 and -visitor.lowest_net >= _BETS_FOR_A_COMEBACK * box.staked:
                remarks.append(Remark("comeback", box.name, -visitor.lowest_net))
            elif visitor.streak >= _ROUNDS_FOR_A_STREAK:
                remarks.append(Remark("streak", box.name, visitor.streak))
        elif points == 20 and box.hands[0].outcome is Outcome.LOSS and round.dealer and len(round.dealer.cards) > 3:
            remarks.append(Remark("bad beat", box.name, points))
    return min(remarks, key=lambda remark: (remark.kind != "comeback", remark.kind != "streak"), default=None)


def _heat_view(heat: Heat) -> HeatView:
    return HeatView(
        heat.rounds, heat.chips, heat.tournament, heat.stage, heat.number, heat.advancing, heat.hints, heat.duel
    )


def _seat_view(table: Table, seat: Seat, balances: Balances, secret_bet: bool) -> SeatView:
    return SeatView(
        name=seat.player.name,
        member=seat.player.member,
        bet=seat.bets.main if seat.bets else 0,
        side_bets=seat.bets.side if seat.bets else {},
        chips=free_chips(table, seat.player.account, balances),
        sitting_out=seat.sitting_out,
        secret_bet=secret_bet,
        banker=table.live_round is None and seat is next_banker(table),
    )


def _shoe_view(table: Table, round: Round, shown: RoundView) -> ShoeView:
    shoe = round.shoe
    seen = structs.replace(shoe, position=max(0, shoe.position - cards_not_shown(round, shown)))
    return ShoeView(
        table.shoe_number,
        shoe.commitment,
        seeds_hash(shoe.salt) if shoe.format is Format.SEEDED else None,
        cards_left=seen.size - seen.position,
        fresh=shoe.refills > 0 or shoe.position == len(round.drawn),
        spent=seen.spent(round.rules.penetration),
    )


def reveal_frames(table: Table, balances: Balances) -> tuple[TableView, ...]:
    """The views that come before the result, `FRAME_SECONDS` apart. Nothing in them depends on a card not yet shown."""
    round = table.round
    if round is None or round.stage is not Stage.OVER:
        return ()
    table, balances = before_the_result(table, round, balances)
    return tuple(public_view(table, balances, step) for step in round.reveal_steps())


def before_the_result(table: Table, round: Round, balances: Balances) -> tuple[Table, Balances]:
    """The table and its balances without what the settlement of `round` paid, recorded or decided."""
    paid = nets_by_account(round.results())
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
