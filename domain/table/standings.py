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
    """A heat's players, best first. Ties share a place.

    Those still in come first, then those knocked out, then those who never made a decision, then those who left.
    """
    if table.heat is None:
        return ()
    stakes = table.stakes()

    def chips(entrant: Entrant) -> int:
        return entrant.stack + stakes[entrant.player.account]

    def merit(entrant: Entrant) -> tuple[bool, bool, bool, int, int]:
        return not entrant.left, entrant.decided, entrant.out_in is None, entrant.out_in or 0, chips(entrant)

    ranked = sorted(table.heat.entrants, key=merit, reverse=True)
    merits = [merit(entrant) for entrant in ranked]
    return tuple(
        Standing(one.player, merits.index(merit(one)) + 1, chips(one), one.decided, one.wagered, one.out_in, one.left)
        for one in ranked
    )


def evening(table: Table) -> tuple[Visitor, ...]:
    """Those who have played here for their own chips, the biggest winner first."""
    played = (visitor for visitor in table.visitors if visitor.rounds and visitor.player.member is not None)
    return () if table.heat else tuple(sorted(played, key=lambda visitor: -visitor.net))
