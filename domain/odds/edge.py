"""What the rules cost a player who never makes a mistake."""

from functools import lru_cache

from domain.game.rules import Rules
from domain.odds.deals import Deal, deals
from domain.odds.moves import essentials


def house_edge(rules: Rules) -> float:
    """In percent of the initial bet, off the top of a fresh shoe and without insurance. Negative favours the player."""
    return _house_edge(essentials(rules))


@lru_cache(maxsize=1024)
def _house_edge(rules: Rules) -> float:
    return -100 * sum(deal.chance * _expected_net(deal) for deal in deals(rules))


def _expected_net(deal: Deal) -> float:
    if_peek_ends_it = 0 if deal.hand.natural else -1
    return deal.played * max(deal.values.values()) + (1 - deal.played) * if_peek_ends_it
