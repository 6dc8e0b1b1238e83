"""How long the coach takes: `python -m tests.benchmarks.odds`."""

import sys
from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement
from operator import mul
from statistics import median
from time import perf_counter

from domain.game.cards import Card
from domain.game.hand import Hand
from domain.game.rules import PRESETS, Rules
from domain.odds import house_edge, move_values, strategy_chart
from domain.odds.dealer import endings
from domain.odds.draws import totals
from domain.odds.shoe import fresh_shoe
from domain.odds.standing import beaten_and_pushed

CARDS = [Card(rank + "S") for rank in "A23456789T"]
RULES = {
    "vegas": PRESETS["vegas"],
    "vegas, aces resplit and hit": Rules(resplit_aces=True, hit_split_aces=True),
    "free-bet": PRESETS["free-bet"],
}
CACHES = {
    member
    for name, module in sys.modules.items()
    if name.startswith("domain.odds.")
    for member in vars(module).values()
    if hasattr(member, "cache_clear")
}


def cold_seconds(work: Callable[[], object]) -> float:
    for cache in CACHES:
        cache.cache_clear()
    started = perf_counter()
    work()
    return perf_counter() - started


def time_cold_hints(rules: Rules) -> None:
    milliseconds = {
        (first, second, upcard): 1000 * cold_seconds(partial(move_values, rules, Hand((first, second)), upcard))
        for first, second in combinations_with_replacement(CARDS, 2)
        for upcard in CARDS
    }
    first, second, upcard = slowest = max(milliseconds, key=milliseconds.__getitem__)
    print(
        f"  cold hint, all {len(milliseconds)} deals: median {median(milliseconds.values()):.1f} ms, "
        f"worst {milliseconds[slowest]:.1f} ms ({first[0]},{second[0]} against {upcard[0]})"
    )


def time_repeated_hint(rules: Rules, calls: int = 100_000) -> None:
    hint = partial(move_values, rules, Hand((Card("8S"), Card("8H"))), Card("TD"))
    hint()
    started = perf_counter()
    for _ in range(calls):
        hint()
    print(f"  repeated hint: {1e6 * (perf_counter() - started) / calls:.1f} µs")


def time_without_numpy(upcard: int = 6) -> None:
    """Only the products that one table of standing needs, and none of the look-ups, so Python's time is a floor."""
    points, stands = totals(0)[0], endings(upcard, False)
    rows = [([1.5] * len(ending.draws), int((points <= ending.total).sum())) for ending in stands]
    plain = cold_seconds(lambda: [sum(map(mul, map(mul, row, row), row)) for row, hands in rows for _ in range(hands)])
    ours = cold_seconds(partial(beaten_and_pushed, fresh_shoe(6), points, stands))
    print(f"Standing against a {upcard}: {1000 * ours:.1f} ms, and over {1000 * plain:.0f} ms without numpy")


def main() -> None:
    time_without_numpy()
    for name, rules in RULES.items():
        print(name)
        time_cold_hints(rules)
        time_repeated_hint(rules)
        for work in (house_edge, strategy_chart):
            seconds = [cold_seconds(partial(work, rules)) for _ in range(3)]
            print(f"  cold {work.__name__}, 3 runs: median {median(seconds):.2f} s, worst {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
