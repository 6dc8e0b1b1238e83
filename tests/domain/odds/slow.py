"""Odds the slow and obvious way, card by card. Shares nothing with `domain.odds`.

Cards are their values, an ace being 1, and a shoe is a tuple of how many there are of each.
"""

from functools import cache
from statistics import fmean, stdev

from domain.game.hand import Hand, Move, legal_moves


def card(value):
    return "A23456789T"[value - 1] + "S"


def hand_of(values, split=False, free=False):
    return Hand(tuple(map(card, values)), stake=int(not free), split=split, free_stake=int(free))


def points(cards):
    return sum(cards) + 10 * (1 in cards and sum(cards) <= 11)


def shoe_less(rules, cards):
    return tuple(rules.decks * (16 if value == 10 else 4) - cards.count(value) for value in range(1, 11))


def next_cards(shoe):
    """Each value that can come, with its chance and the shoe that it leaves."""
    for index, count in enumerate(shoe):
        if count:
            yield index + 1, count / sum(shoe), (*shoe[:index], count - 1, *shoe[index + 1 :])


def dealer_hits(rules, cards):
    return points(cards) < 17 or (rules.hit_soft_17 and points(cards) == 17 and sum(cards) == 7)


def is_natural(cards):
    return sorted(cards) == [1, 10]


def net(rules, player, dealer, paid=1, free=0):
    """What these stakes win on this total against the dealer's finished cards."""
    if player > 21 or is_natural(dealer) or player < points(dealer) <= 21:
        return -paid
    return 0 if player == points(dealer) or (rules.push_22 and points(dealer) == 22) else paid + free


def doubled(rules, cards, paid, free):
    return (paid, free + 1) if rules.free_bets and points(cards) in (9, 10, 11) else (paid + 1, free)


class BruteForce:
    """Its sums leave out the rounds that a peek ends, so they are divided by `played` in the end."""

    def __init__(self, rules, upcard):
        self.rules, self.upcard = rules, upcard
        self.dealer_ends = cache(self.dealer_ends)
        self.hit = cache(self.hit)

    def dealer_ends(self, shoe, cards):
        """The chance of each way to end. One hand stands for all that end on its total."""
        if is_natural(cards):
            return {} if self.rules.hole_card == "peek" else {cards: 1.0}
        if not dealer_hits(self.rules, cards):
            return {(10, min(points(cards), 23) - 12, 2): 1.0}
        ends = {}
        for value, chance, left in next_cards(shoe):
            for end, then in self.dealer_ends(left, tuple(sorted((*cards, value)))).items():
                ends[end] = ends.get(end, 0) + chance * then
        return ends

    def played(self, shoe):
        ended = (chance for value, chance, _ in next_cards(shoe) if is_natural((self.upcard, value)))
        return 1 - sum(ended) if self.rules.hole_card == "peek" else 1

    def stand(self, shoe, cards, paid=1, free=0):
        if points(cards) > 21:
            return -paid * self.played(shoe)
        ends = self.dealer_ends(shoe, (self.upcard,)).items()
        return sum(chance * net(self.rules, points(cards), end, paid, free) for end, chance in ends)

    def hit(self, shoe, cards, *stakes):
        expected = 0
        for value, chance, left in next_cards(shoe):
            more = tuple(sorted((*cards, value)))
            stand = self.stand(left, more, *stakes)
            expected += chance * (stand if points(more) >= 21 else max(stand, self.hit(left, more, *stakes)))
        return expected

    def double(self, shoe, cards, paid=1, free=0):
        stakes = doubled(self.rules, cards, paid, free)
        return sum(chance * self.stand(left, (*cards, value), *stakes) for value, chance, left in next_cards(shoe))

    def split_aces(self, shoe, waiting, done):
        """Deal every hand its one card, and settle them all against the same dealer."""
        if not waiting:
            first, *others = done
            stakes = (0, 1) if self.rules.free_bets else (1, 0)
            return self.stand(shoe, (1, first)) + sum(self.stand(shoe, (1, value), *stakes) for value in others)
        may_resplit = self.rules.resplit_aces and waiting + len(done) < self.rules.max_split_hands
        return sum(
            chance * self.split_aces(left, waiting + 1, done)
            if value == 1 and may_resplit
            else chance * self.split_aces(left, waiting - 1, (*done, value))
            for value, chance, left in next_cards(shoe)
        )


def simulate_split(rules, pair_card, upcard, advise, rounds, random):
    """The mean net of splitting and its standard error, resplitting when allowed and otherwise playing as advised."""
    counts = shoe_less(rules, (pair_card, pair_card, upcard))
    shoe = [value for value, count in enumerate(counts, 1) for _ in range(count)]

    @cache
    def choose(cards, held, free):
        hand = hand_of(cards, split=True, free=free)
        if Move.SPLIT in legal_moves(rules, hand, held):
            return Move.SPLIT
        values = advise(rules, hand, card(upcard), held)
        return max(values, key=values.get)

    nets = []
    while len(nets) < rounds:
        cards = _shuffled(shoe, random)
        dealer = [upcard, next(cards)]
        if rules.hole_card == "peek" and is_natural(dealer):
            continue
        hands = _play_split(rules, pair_card, cards, choose)
        while dealer_hits(rules, dealer):
            dealer.append(next(cards))
        nets.append(sum(net(rules, points(hand), dealer, *stakes) for hand, stakes in hands))
    return fmean(nets), stdev(nets) / rounds**0.5


def _shuffled(shoe, random):
    """Shuffles only as far as it is dealt."""
    for dealt in range(len(shoe)):
        pick = random.randrange(dealt, len(shoe))
        shoe[dealt], shoe[pick] = shoe[pick], shoe[dealt]
        yield shoe[dealt]


def _play_split(rules, pair_card, cards, choose):
    finished, held = [], 2
    while len(finished) < held:
        hand, move = (pair_card,), Move.HIT
        free = bool(finished) and rules.free_bets and pair_card != 10
        stakes = (0, 1) if free else (1, 0)
        while move is not Move.STAND:
            if move is Move.SPLIT:
                hand, held = (pair_card,), held + 1
            elif move is Move.DOUBLE:
                stakes = doubled(rules, hand, *stakes)
            hand = (*hand, next(cards))
            move = Move.STAND if move is Move.DOUBLE or points(hand) >= 21 else choose(hand, held, free)
        finished.append((hand, stakes))
    return finished
