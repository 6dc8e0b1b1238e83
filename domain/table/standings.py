"""Who is ahead: in a heat by their stacks, and at any other table by what they have won there this evening."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec import Struct

from domain.game.rules import SEATS
from domain.ids import AccountId
from domain.table.state import Bets, Entrant, Player, Table, Visitor


class Standing(Struct, frozen=True):
    player: Player
    place: int
    chips: int
    decided: bool = True
    wagered: int = 0
    out_in: int | None = None
    left: bool = False
    pots: int = 0


def standings(table: Table) -> tuple[Standing, ...]:
    """A heat's players, best first.

    Those still in come first, then those knocked out, then those who never made a decision, then those who left.
    A tie in a final is shared. Before it there is a cut, so a tie goes to who won more pots or bet more,
    and then to the earlier entrant.
    """
    if (heat := table.heat) is None:
        return ()
    stakes = table.stakes()

    def chips(entrant: Entrant) -> int:
        return entrant.stack + stakes[entrant.player.account]

    def merit(entrant: Entrant) -> tuple[int, ...]:
        on_a_tie = () if heat.number is None else (entrant.pots, entrant.wagered, -heat.entrants.index(entrant))
        lasted = not entrant.left, entrant.decided, entrant.out_in is None, entrant.out_in or 0
        return *lasted, chips(entrant), *on_a_tie

    ranked = sorted(heat.entrants, key=merit, reverse=True)
    merits = [merit(entrant) for entrant in ranked]
    places = [merits.index(each) + 1 for each in merits]
    return tuple(
        Standing(one.player, place, chips(one), one.decided, one.wagered, one.out_in, one.left, one.pots)
        for one, place in zip(ranked, places, strict=True)
    )


def evening(table: Table) -> tuple[Visitor, ...]:
    """Those who have played here for their own chips, the biggest winner first."""
    played = (visitor for visitor in table.visitors if visitor.rounds and visitor.player.member is not None)
    return tuple(sorted(played, key=lambda visitor: -visitor.net)) if table.mode.from_balances else ()


MOST_VISITORS = 48
"""The whole table is saved at every move, so its memory has a limit."""


def remember_bets(table: Table, player: Player, bets: Bets) -> Table:
    known = next((one for one in table.visitors if one.player.account == player.account), None)
    if known and (known.player, known.last_bets) == (player, bets):
        return table
    others = [one for one in table.visitors if one is not known]
    if len(others) >= MOST_VISITORS:
        kept = {player.account for player in table.present} | {one.player.account for one in evening(table)[:SEATS]}
        others.remove(next(one for one in others if one.player.account not in kept))
    visitor = replace(known, player=player, last_bets=bets) if known else Visitor(player, bets)
    return replace(table, visitors=(*others, visitor))


def count_round(table: Table, nets: Mapping[AccountId, int]) -> Table:
    def counted(visitor: Visitor) -> Visitor:
        if (won := nets.get(visitor.player.account)) is None:
            return visitor
        net, streak = visitor.net + won, 0 if won < 0 else visitor.streak + (won > 0)
        lowest = min(net, visitor.lowest_net if visitor.net <= 0 else 0)  # forgotten a round after the comeback
        return replace(visitor, rounds=visitor.rounds + 1, net=net, lowest_net=lowest, streak=streak)

    return replace(table, visitors=tuple(map(counted, table.visitors)))
