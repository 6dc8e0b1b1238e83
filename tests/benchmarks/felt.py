"""What a picture of eight seats costs: `python -m tests.benchmarks.felt`.

No two pictures share their hands, bets or balances, so less is found in the caches than at a real table.
"""

import random
import sys
from statistics import mean
from time import process_time

from bot.art.felt import draw_felt
from tests.bot.art.scenes import random_felt

PICTURES, MOST_MS, MOST_BYTES = 1000, 5, 100_000


def main() -> int:
    chance = random.Random(1)
    felts = [random_felt(chance, over=number % 5 == 0) for number in range(PICTURES)]
    started = process_time()
    sizes = [len(draw_felt(felt)) for felt in felts]
    milliseconds = (process_time() - started) / PICTURES * 1000
    print(f"{milliseconds:.2f} ms of CPU a picture, first use included (at most {MOST_MS})")
    print(f"{mean(sizes) / 1000:.0f} kB on average, {max(sizes) / 1000:.0f} kB at most (at most {MOST_BYTES // 1000})")
    return int(milliseconds > MOST_MS or max(sizes) > MOST_BYTES)


if __name__ == "__main__":
    sys.exit(main())
