"""What splitting is worth, resplits included.

Cards that go to one hand, unseen by the next, leave the next hand's expected value as it was. So the hands
can be valued one at a time, and all that links them is how many cards of the pair's value have left the shoe.
"""

from functools import cache

from domain.game.hand import Hand, Move, legal_moves
from domain.game.rules import Rules
from domain.odds.play import winnings
from domain.odds.shoe import VALUES, Shoe, card_worth, chance_of, without


def split_winnings(rules: Rules, shoe: Shoe, upcard: int, pair_card: int, hands_held: int) -> float:
    """The expected net of all the hands that come of splitting a pair, which has already left this shoe.

    As in the published analyses, a pair that was worth splitting is split again whenever the rules allow.
    """
    hands = {second: Hand((card_worth(pair_card), card_worth(second)), split=True) for second in VALUES}
    moves_without_splitting = {
        second: legal_moves(rules, hand, rules.max_split_hands) for second, hand in hands.items()
    }

    @cache
    def by_second_card(shoe: Shoe) -> dict[int, float]:
        """What each second card adds to the value of one hand that does not split again."""
        shares = {}
        for second, moves in moves_without_splitting.items():
            if chance := chance_of(shoe, second):
                net = winnings(rules, shoe, upcard, (second,), pair_card)
                shares[second] = chance * max(net[move] for move in moves)
        return shares

    def play_out(shoe: Shoe, waiting: int, held: int) -> float:
        """The value of the hands that are `waiting` for a second card, of the `held` that the player has."""
        if not waiting:
            return 0.0
        shares = by_second_card(shoe)
        pairs_up = chance_of(shoe, pair_card)
        if not pairs_up or Move.SPLIT not in legal_moves(rules, hands[pair_card], held):
            return waiting * sum(shares.values())

        paired = without(shoe, [pair_card])
        resplit = pairs_up * play_out(paired, waiting + 1, held + 1)
        this_hand = sum(shares.values()) - shares[pair_card]
        # The later hands after any card but the pair's: after any card at all, less after the pair's.
        later_hands = play_out(shoe, waiting - 1, held) - pairs_up * play_out(paired, waiting - 1, held)
        return resplit + this_hand + later_hands

    return play_out(shoe, waiting=2, held=hands_held + 1)
