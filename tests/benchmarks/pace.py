"""How long a round takes eight players in turns: `python -m tests.benchmarks.pace`.

They play the chart through the real table, on a simulated clock, with the reveal on. Every tap takes 3 seconds from
when its button can be seen, and a player makes one at a time: Same bet once the result shows, the answer to insurance,
and each move. A round is timed from one result to the next. Exits with 1 if the median for players who decide ahead is
over 25 seconds.
"""

import argparse
import sys
from itertools import pairwise
from random import Random
from statistics import median, quantiles

from bot.demo.chart import chart_move
from domain.game.hand import Move
from domain.game.round import Stage
from domain.game.rules import PRESETS, SEATS
from domain.odds import strategy_chart
from domain.table import Context, apply, open_table
from domain.table.commands import Bet, Expire, Play, Repeat
from domain.table.events import RoundSettled
from domain.table.private import private_view
from domain.table.state import Player, Terms

TAP_SECONDS, TARGET_SECONDS = 3, 25
RULES = PRESETS["vegas"]
PLAYERS = [Player(number, number, f"player {number}") for number in range(1, SEATS + 1)]


def next_tap(table, player, ahead):
    """What the player would press on the table as it stands, if anything."""
    mine, round = private_view(table, player.member, {}), table.live_round
    if round is None:
        return None if mine.bets else Bet(player, Repeat.SAME)
    if not (mine.to_act or (ahead and mine.may_plan and not mine.planned)):
        return None
    box = round.boxes[table.part_of(player.member).box]
    if round.stage is Stage.INSURANCE:
        move = Move.DECLINE
    else:
        move = chart_move(strategy_chart(RULES), box.hands[box.active], round.dealer[0], mine.moves)
    return Play(player.member, move, table.round_number, len(table.chosen_moves))


def round_seconds(rounds, seed, *, ahead):
    random, now, results = Random(seed), 0.0, []

    def context():
        return Context(now, random.randbytes(32).hex(), reveal=True)

    table = open_table(Terms(rules=RULES, min_bet=100, max_bet=100), None, context())
    taps = {}  # by player: when the tap that they have begun will arrive, and what it is
    while len(results) <= rounds:
        for player in PLAYERS:
            if player not in taps and (tap := next_tap(table, player, ahead)):
                taps[player] = max(now, table.result_at) + TAP_SECONDS, tap
        first = min(taps, key=lambda player: taps[player][0], default=None)
        if first and taps[first][0] <= table.deadline:
            now, command = taps.pop(first)
        else:
            now, command = table.deadline, Expire(table.deadline)
        table, events = apply(table, command, context())
        results += [table.result_at for event in events if isinstance(event, RoundSettled)]
    return [later - earlier for earlier, later in pairwise(results)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    medians = {}
    for ahead, who in (False, "waiting for their turns"), (True, "deciding ahead"):
        seconds = round_seconds(options.rounds, options.seed, ahead=ahead)
        medians[ahead] = median(seconds)
        print(
            f"Eight players {who}: median {medians[ahead]:.0f} s, 9 in 10 within {quantiles(seconds, n=10)[-1]:.0f} s"
        )
    return int(medians[True] > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
