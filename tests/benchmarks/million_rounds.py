"""Whether the game pays what the coach computes: `python -m tests.benchmarks.million_rounds`.

Plays the coach's advice through the real table and the real shuffle, a fresh shoe each round, and exits with 1 if the
house's take is more than three standard errors from the computed edge.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import islice
from math import sqrt
from random import Random
from statistics import fmean, stdev

from domain.coach.analysis import expected_chips
from domain.game.hand import Move
from domain.game.round import Round, Stage
from domain.game.rules import PRESETS, Rules
from domain.odds import house_edge
from domain.table import Context, apply, open_table
from domain.table.commands import Bet, CallForDeal, Play
from domain.table.state import Player, Terms

BET = 100  # pays 3:2, 6:5 and a surrender with nothing to round
PLAYER = Player(member=1, account=1, name="coach")
MOST_STANDARD_ERRORS = 3


def advice(round: Round) -> Move:
    if round.stage is Stage.INSURANCE:
        return Move.DECLINE  # the edge is computed without it
    chips = expected_chips(round, 0)
    return max(chips, key=chips.__getitem__)


def nets(rules: Rules, seed: int) -> Iterator[int]:
    random = Random(seed)

    def context() -> Context:
        return Context(now=0, fresh_secret=random.randbytes(32).hex())

    alone_with_fresh_shoes = rules.changed({"penetration": 0, "min_players": 1})
    table = open_table(Terms(rules=alone_with_fresh_shoes, min_bet=BET, max_bet=BET), PLAYER.member, context())
    while True:
        table, _ = apply(table, Bet(PLAYER, BET), context())
        if table.round is None:  # after the first round, a lone player's bet brings the cards
            table, _ = apply(table, CallForDeal(PLAYER.member, for_round=1), context())
        while round := table.live_round:
            table, _ = apply(table, Play(PLAYER.member, advice(round), table.round_number, len(round.moves)), context())
        [(_, net)] = table.recap.nets
        yield net


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--preset", choices=PRESETS, default="vegas")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.rounds < 100:
        parser.error("a standard error needs at least 100 rounds")

    rules = PRESETS[options.preset]
    takes = [-100 * net / BET for net in islice(nets(rules, options.seed), options.rounds)]
    mean, error, edge = fmean(takes), stdev(takes) / sqrt(len(takes)), house_edge(rules)
    distance = (mean - edge) / error
    print(f"{options.preset}, {options.rounds:,} rounds, seed {options.seed}")
    print(f"  the house took  {mean:+.3f}% of each bet, standard error {error:.3f}")
    print(f"  computed edge   {edge:+.3f}%")
    print(f"  distance        {distance:+.2f} standard errors")
    return int(abs(distance) > MOST_STANDARD_ERRORS)


if __name__ == "__main__":
    sys.exit(main())
