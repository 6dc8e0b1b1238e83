"""Whether Free Bet pays what the odds compute: `python -m tests.benchmarks.free_bet`.

Plays the coach's advice through the real round, shuffle and settlement, a fresh shoe each time, and exits with 1 if
the house's take is more than three standard errors from the computed edge.

A plain mean would need 100 million rounds to be sure of 0.01 points. So each card's luck is taken off the round's
net: a rough value of the position after that card, less the mean of that value over all the cards that the shoe could
have given instead. Luck so measured averages exactly zero, however rough the values are. They can make the estimate
noisier, but they cannot move it.
"""

import argparse
import sys
from collections import Counter
from functools import cache
from itertools import product
from math import sqrt
from random import Random
from statistics import fmean, stdev

from domain.game.cards import value
from domain.game.hand import Move
from domain.game.house import HouseRound
from domain.game.round import Pace, Stage
from domain.game.rules import PRESETS
from domain.game.shoe import fair_shuffle, open_shoe
from domain.game.wagers import own_wagers
from domain.odds import house_edge, move_values
from tests.domain.odds.slow import card, dealer_hits, doubled, hand_of, is_natural, net, points, shoe_less

RULES = PRESETS["free-bet"]
BET = 2  # pays 3:2 with nothing to round
MOST_STANDARD_ERRORS = 3
VALUES = range(1, 11)
PAID, FREE = (1, 0), (0, 1)


@cache
def advice(cards, stakes, upcard, held):
    """Cards are their values."""
    if points(cards) >= 21:
        return Move.STAND
    values = move_values(RULES, hand_of(cards, split=held > 1, free=stakes == FREE), card(upcard), held)
    return max(values, key=values.get)


def played_round(secret):
    round = HouseRound.deal(RULES, Pace.TURNS, open_shoe(RULES.decks, secret), [own_wagers(1, BET)], fair_shuffle)
    while round.to_act:
        [box] = round.boxes
        if round.stage is Stage.INSURANCE:
            move = Move.DECLINE  # the edge is computed without it
        else:
            hand = box.hands[box.active]
            first, *others = map(value, hand.cards)
            move = advice((first, *sorted(others)), FREE if hand.free else PAID, value(round.dealer[0]), len(box.hands))
        round = round.play(0, move, fair_shuffle)
    return round


# The rough values. Cards are drawn from an endless shoe, and the dealer's hole card is known.


def any_card(worth):
    return sum(worth(drawn) * (4 if drawn == 10 else 1) for drawn in VALUES) / 13


def plus(cards, drawn):
    """The first card keeps its place, because it may be the up card or the card of a pair."""
    return (cards[0], *sorted((*cards[1:], drawn)))


@cache
def standing(total, stakes, dealer):
    if total <= 21 and dealer_hits(RULES, dealer):
        return any_card(lambda drawn: standing(total, stakes, tuple(sorted((*dealer, drawn)))))
    return net(RULES, total, dealer, *stakes)


@cache
def playing(cards, stakes, dealer, held):
    """One hand, and any that are split from it."""
    move = Move.HIT if len(cards) == 1 else advice(cards, stakes, dealer[0], held)
    if move is Move.HIT:
        return any_card(lambda drawn: playing(plus(cards, drawn), stakes, dealer, held))
    if move is Move.DOUBLE:
        return any_card(lambda drawn: standing(points((*cards, drawn)), doubled(RULES, cards, *stakes), dealer))
    if move is Move.SPLIT:
        return playing(cards[:1], stakes, dealer, held + 1) + playing(cards[:1], FREE, dealer, held + 1)
    return standing(points(cards), stakes, dealer)


def opening(first, upcard, second, hole):
    if is_natural((first, second)):
        return 0 if is_natural((upcard, hole)) else 1.5
    return -1 if is_natural((upcard, hole)) else playing((first, second), PAID, (upcard, hole), 1)


@cache
def mean_opening():
    mean = 0
    for cards in product(VALUES, repeat=4):
        chance = 1
        for place, drawn in enumerate(cards):
            left = shoe_less(RULES, cards[:place])
            chance *= left[drawn - 1] / sum(left)
        mean += chance * opening(*cards)
    return mean


def luck(round):
    """Goes through a round's cards in the order they came. What is asked of each was settled before it was drawn."""
    first, upcard, second, hole, *later = map(value, round.drawn)
    left = Counter(dict(zip(VALUES, shoe_less(RULES, (first, upcard, second, hole)), strict=True)))
    total = opening(first, upcard, second, hole) - mean_opening()

    def draw(worth):
        nonlocal total
        drawn = later.pop(0)
        total += worth(drawn) - sum(count * worth(other) for other, count in left.items()) / left.total()
        left[drawn] -= 1
        return drawn

    dealer, finished = (upcard, hole), []

    def play_hand(cards, stakes, held):
        """Gives the number of hands held once this one, and any split from it, are finished."""
        move = Move.HIT if len(cards) == 1 else advice(cards, stakes, upcard, held)
        if move is Move.HIT:
            drawn = draw(lambda drawn: playing(plus(cards, drawn), stakes, dealer, held))
            return play_hand(plus(cards, drawn), stakes, held)
        if move is Move.SPLIT:
            return play_hand(cards[:1], FREE, play_hand(cards[:1], stakes, held + 1))
        if move is Move.DOUBLE:
            stakes = doubled(RULES, cards, *stakes)
            cards = plus(cards, draw(lambda drawn: standing(points((*cards, drawn)), stakes, dealer)))
        finished.append((points(cards), stakes))
        return held

    if later:
        play_hand((first, second), PAID, 1)
    while later:
        dealer += (draw(lambda drawn, so_far=dealer: sum(standing(*hand, plus(so_far, drawn)) for hand in finished)),)
    return total


def takes(rounds, seed):
    """The house's take of each round, in percent of the bet: as it was, and with the luck taken off."""
    random, plain, steadied = Random(seed), [], []
    for _ in range(rounds):
        round = played_round(random.randbytes(32).hex())
        plain.append(-100 * round.results()[0].net / BET)
        steadied.append(plain[-1] + 100 * luck(round))
    return plain, steadied


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.rounds < 100:
        parser.error("a standard error needs at least 100 rounds")

    edge, worst = house_edge(RULES), 0
    print(f"free-bet, {options.rounds:,} rounds, seed {options.seed}\n  computed edge   {edge:+.4f}%")
    for name, sample in zip(("the house took", "less its luck"), takes(options.rounds, options.seed), strict=True):
        mean, error = fmean(sample), stdev(sample) / sqrt(len(sample))
        worst = max(worst, abs(mean - edge) / error)
        print(f"  {name:<16}{mean:+.4f}%, standard error {error:.4f}, {(mean - edge) / error:+.2f} of them away")
    return int(worst > MOST_STANDARD_ERRORS)


if __name__ == "__main__":
    sys.exit(main())
