"""Members' ratings, from how they finish against each other in duels and tournaments."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from openskill.models import PlackettLuce

from domain.ids import AccountId

GAMES_A_DAY = 3
"""Against any one member. More do not count, so a second account gains little."""

_MODEL = PlackettLuce()
_POINTS = 40  # so that a newcomer has 1,000


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    met: Mapping[AccountId, int] = MappingProxyType({})
    """How often each other account has been played today."""

    @property
    def score(self) -> int:
        return round(self.mu * _POINTS)


def rated(before: Mapping[AccountId, Rating], ranks: Mapping[AccountId, int]) -> dict[AccountId, Rating]:
    """After one game. It counts for each member in proportion to the rivals whom they have not met too often."""
    teams = [[_MODEL.rating(before[account].mu, before[account].sigma)] for account in ranks]
    after = {}
    for account, [new] in zip(ranks, _MODEL.rate(teams, ranks=list(ranks.values())), strict=True):
        old, rivals = before[account], [other for other in ranks if other != account]
        weight = sum(old.met.get(rival, 0) < GAMES_A_DAY for rival in rivals) / len(rivals)
        met = {**old.met, **{rival: old.met.get(rival, 0) + 1 for rival in rivals}}
        after[account] = Rating(old.mu + weight * (new.mu - old.mu), old.sigma + weight * (new.sigma - old.sigma), met)
    return after
