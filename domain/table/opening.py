"""New tables."""

from collections.abc import Sequence
from dataclasses import replace

from domain.game.round import Pace
from domain.ids import MemberId
from domain.names import distinct_name
from domain.table.clocks import IDLE_SECONDS, in_phase
from domain.table.state import Entrant, Heat, Phase, Player, Seat, Table, Terms
from domain.table.transition import Context


def open_table(terms: Terms, opener: MemberId | None, context: Context) -> Table:
    return Table(
        terms=terms,
        opener=opener,
        phase=Phase.IDLE,
        deadline=context.now + IDLE_SECONDS,
        result_at=context.now,
        next_secret=context.fresh_secret,
    )


def open_heat(terms: Terms, heat: Heat, players: Sequence[Player], context: Context) -> Table:
    """A table at which these players, each with a fresh stack, are asked for their first bets."""
    named: list[Player] = []
    for player in players:
        named.append(replace(player, name=distinct_name(player.name, [other.name for other in named])))
    table = replace(
        open_table(replace(terms, side_bets=False), None, context),
        seats=tuple(Seat(player) for player in named),
        heat=replace(heat, entrants=tuple(Entrant(player, heat.chips) for player in named)),
    )
    return in_phase(table, Phase.BETTING, context.now)


def solo_terms(terms: Terms, member: MemberId) -> Terms:
    """Every round has a new shoe: alone, with nobody to keep waiting, a player could count one for profit."""
    rules = terms.rules.changed({"penetration": 0})
    return replace(terms, rules=rules, guests=(member,), solo=True, pace=Pace.TURNS)
