"""What splitting is worth, resplits included.

Cards that go to one hand, unseen by the next, leave the next hand's expected value as it was. So the hands
can be valued one at a time, and all that links them is how many cards of the pair's value have left the shoe.
"""

from functools import cache

from domain.game.cards import value
from domain.game.hand import Hand, Move, is_free, legal_moves
from domain.game.rules import Rules
from domain.odds.play import winnings
from domain.odds.shoe import VALUES, Shoe, chance_of, hand_worth, without


def split_winnings(rules: Rules, shoe: Shoe, upcard: int, pair: Hand, hands_held: int) -> float:
    """The expected net of all the hands that come of splitting a pair, which has already left this shoe.

    As in the published analyses, a pair that was worth splitting is split again whenever the rules allow. However
    often that is, the first hand keeps the pair's stake, and the others are all free or all paid for.
    """
    pair_card = value(pair.cards[0])
    others_free = is_free(rules, pair, Move.SPLIT)
    paired_again = hand_worth((pair_card, pair_card), split=True)
    moves_without_splitting = {
        second: legal_moves(rules, hand_worth((pair_card, second), split=True), rules.max_split_hands)
        for second in VALUES
    }

    @cache
    def by_second_card(shoe: Shoe, free: bool) -> dict[int, float]:
        """What each second card adds to the value of one hand that does not split again."""
        shares = {}
        for second, moves in moves_without_splitting.items():
            if chance := chance_of(shoe, second):
                net = winnings(rules, shoe, upcard, hand_worth((pair_card, second), split=True, free=free))
                shares[second] = chance * max(net[move] for move in moves)
        return shares

    def play_out(shoe: Shoe, waiting: int, held: int, first_free: bool = others_free) -> float:
        """The value of the hands that are `waiting` for a second card, of the `held` that the player has."""
        if not waiting:
            return 0.0
        shares = by_second_card(shoe, first_free)
        pairs_up = chance_of(shoe, pair_card)
        if not pairs_up or Move.SPLIT not in legal_moves(rules, paired_again, held):
            return sum(shares.values()) + (waiting - 1) * sum(by_second_card(shoe, others_free).values())

        paired = without(shoe, [pair_card])
        resplit = pairs_up * play_out(paired, waiting + 1, held + 1, first_free)
        this_hand = sum(shares.values()) - shares[pair_card]
        # The later hands after any card but the pair's: after any card at all, less after the pair's.
        later_hands = play_out(shoe, waiting - 1, held) - pairs_up * play_out(paired, waiting - 1, held)
        return resplit + this_hand + later_hands

    return play_out(shoe, waiting=2, held=hands_held + 1, first_free=pair.free)
