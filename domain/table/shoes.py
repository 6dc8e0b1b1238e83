"""A table's shoes: the words that players add to the next one, its opening, and the telling of its secret."""

from dataclasses import replace

from msgspec import structs

from domain.game.rules import SEATS
from domain.game.shoe import MOST_SEEDS, Shoe, open_shoe, seed_of
from domain.refusal import Refusal
from domain.table.commands import Seed
from domain.table.events import ShoeOpened, ShoeRetired
from domain.table.state import AddedSeed, Table
from domain.table.transition import Transition


def live_shoe(table: Table) -> Shoe | None:
    """The shoe that the next round would be dealt from, unless it calls for a new one."""
    if table.round is None or table.round.shoe.spent(table.terms.rules.penetration):
        return None
    return table.round.shoe


def add_seed(step: Transition, command: Seed) -> None:
    """A seed is never changed or taken out, or whoever did that last could choose among shoes."""
    table = step.table
    seed = seed_of(command.words)
    if any(added.member == command.member for added in table.next_seeds):
        raise Refusal("Your words are in the next shoe already. You can add more once it has been opened.")
    # Onlookers cannot use up the places of those who are seated.
    if len(table.next_seeds) >= (MOST_SEEDS if table.seat_of(command.member) else MOST_SEEDS - SEATS):
        raise Refusal("The next shoe has as many words as it takes. Add yours once it has been opened.")
    step.table = replace(table, next_seeds=(*table.next_seeds, AddedSeed(command.member, seed)))


def open_next_shoe(step: Transition) -> Shoe:
    table = step.table
    shoe = open_shoe(table.terms.rules.decks, table.next_secret, [added.seed for added in table.next_seeds])
    step.table = replace(table, shoe_number=table.shoe_number + 1, next_secret=step.context.fresh_secret, next_seeds=())
    step.events.append(ShoeOpened(step.table.shoe_number, shoe.commitment, shoe.salt))
    return shoe


def without_shoes(table: Table, fresh_secret: str) -> Table:
    """The table with no card left in its shoe, and another in place of its next."""
    if round := table.round:
        emptied = structs.replace(round.shoe, position=round.shoe.size)
        table = replace(table, round=structs.replace(round, shoe=emptied))
    return replace(table, next_secret=fresh_secret, next_seeds=())


def retire(step: Transition, shoe: Shoe) -> None:
    step.events.append(ShoeRetired(step.table.shoe_number, shoe.secret))
