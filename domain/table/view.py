"""What everyone may see of a table. All that is drawn in public comes from here, so secrets are kept in one place."""

from msgspec import Struct
from msgspec.structs import replace

from domain.game.round import Round
from domain.game.seeds import salt_of, seeds_hash
from domain.game.shoe import Format, commitment
from domain.game.wagers import WagerKind
from domain.ids import MemberId
from domain.table.chips import Balances, free_chips
from domain.table.dealing import enough_bets
from domain.table.round_view import BackersView, RoundView, cards_not_shown, round_view
from domain.table.standings import Standing, evening, standings
from domain.table.state import Closure, Heat, Mode, Phase, Recap, Seat, Table, Terms, Visitor


class SeatView(Struct, frozen=True, kw_only=True):
    name: str
    member: MemberId | None
    bet: int
    """The main bet on the next deal, which is 0 if there is none."""
    side_bets: dict[WagerKind, int]
    chips: int | None
    sitting_out: bool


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
    shoe: ShoeView | None
    next_commitment: str
    next_seeds_hash: str | None
    heat: HeatView | None
    standings: tuple[Standing, ...]
    evening: tuple[Visitor, ...]
    closing: bool
    closure: Closure | None


def public_view(table: Table, balances: Balances, dealers_cards: int | None = None) -> TableView:
    """`dealers_cards` is for `domain.table.reveal`, which first takes the result back out of the table."""
    round, backings, heat = table.round, table.backings, table.heat
    shown = round_view(table, round, balances, dealers_cards) if round else None
    return TableView(
        terms=table.terms,
        mode=table.mode,
        phase=table.phase,
        deadline=table.deadline,
        result_at=table.result_at,
        revealing=dealers_cards is not None,
        round_number=table.round_number,
        round=shown,
        seats=tuple(_seat_view(table, seat, balances) for seat in table.seats),
        backers=BackersView(len(backings), sum(backing.amount for backing in backings)) if backings else None,
        enough_bets=enough_bets(table),
        recap=table.recap,
        shoe=_shoe_view(table, round, shown) if round and shown else None,
        next_commitment=commitment(table.terms.rules.decks, table.next_secret),
        next_seeds_hash=seeds_hash(salt_of([added.seed for added in table.next_seeds])),
        heat=_heat_view(heat) if heat else None,
        standings=standings(table) if dealers_cards is None else (),
        evening=evening(table),
        closing=table.closing is not None,
        closure=table.closure,
    )


def _heat_view(heat: Heat) -> HeatView:
    return HeatView(heat.rounds, heat.chips, heat.tournament, heat.stage, heat.number, heat.advancing, heat.hints)


def _seat_view(table: Table, seat: Seat, balances: Balances) -> SeatView:
    return SeatView(
        name=seat.player.name,
        member=seat.player.member,
        bet=seat.bets.main if seat.bets else 0,
        side_bets=seat.bets.side if seat.bets else {},
        chips=free_chips(table, seat.player.account, balances),
        sitting_out=seat.sitting_out,
    )


def _shoe_view(table: Table, round: Round, shown: RoundView) -> ShoeView:
    shoe = round.shoe
    seen = replace(shoe, position=max(0, shoe.position - cards_not_shown(round, shown)))
    return ShoeView(
        table.shoe_number,
        shoe.commitment,
        seeds_hash(shoe.salt) if shoe.format is Format.SEEDED else None,
        cards_left=seen.size - seen.position,
        fresh=shoe.refills > 0 or shoe.position == len(round.drawn),
        spent=seen.spent(round.rules.penetration),
    )
