"""Who is ahead: in a heat by their stacks, and at any other table by what they have won."""

from msgspec import Struct

from domain.table.state import Entrant, Player, Table, Visitor


class Standing(Struct, frozen=True):
    player: Player
    place: int
    chips: int
    decided: bool = True
    wagered: int = 0
    out_in: int | None = None
    left: bool = False


def standings(table: Table) -> tuple[Standing, ...]:
    """A heat's players, best first.

    Those still in come first, then those knocked out, then those who never made a decision, then those who left.
    A tie in a final is shared. Before it there is a cut, so a tie goes to who bet more, then to the earlier entrant.
    """
    if (heat := table.heat) is None:
        return ()
    stakes = table.stakes()

    def chips(entrant: Entrant) -> int:
        return entrant.stack + stakes[entrant.player.account]

    def merit(entrant: Entrant) -> tuple[int, ...]:
        on_a_tie = () if heat.number is None else (entrant.wagered, -heat.entrants.index(entrant))
        lasted = not entrant.left, entrant.decided, entrant.out_in is None, entrant.out_in or 0
        return *lasted, chips(entrant), *on_a_tie

    ranked = sorted(heat.entrants, key=merit, reverse=True)
    merits = [merit(entrant) for entrant in ranked]
    return tuple(
        Standing(one.player, merits.index(merit(one)) + 1, chips(one), one.decided, one.wagered, one.out_in, one.left)
        for one in ranked
    )


def evening(table: Table) -> tuple[Visitor, ...]:
    """Those who have played here for their own chips, the biggest winner first."""
    played = (visitor for visitor in table.visitors if visitor.rounds and visitor.player.member is not None)
    return tuple(sorted(played, key=lambda visitor: -visitor.net)) if table.mode.from_balances else ()
