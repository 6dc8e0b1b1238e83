"""A second opinion on a round, written from the rules of the game alone. It must import nothing from `domain`.

Where the real game is a state machine, this is one procedure from the deal to the payout, and it counts in fractions.
"""

from fractions import Fraction
from math import floor

PIPS = {"A": 1, "T": 10, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 10)}


def counts(hand):
    """Every way to count the hand."""
    ways = {0}
    for rank, _ in hand:
        ways = {way + pips for way in ways for pips in ([1, 11] if rank == "A" else [PIPS[rank]])}
    return ways


def score(hand):
    return max((way for way in counts(hand) if way <= 21), default=min(counts(hand)))


def is_soft(hand):
    return score(hand) != min(counts(hand))


def choices(rules, hand, hands):
    """What a player who holds `hands` hands may do with this one."""
    was_split, untouched = hands > 1, len(hand) == 2
    split_ace = was_split and hand[0][0] == "A"
    doubles = {"any": range(22), "9-11": [9, 10, 11], "10-11": [10, 11], "none": []}[rules["double_on"]]
    allowed = {
        "hit": not split_ace or rules["hit_split_aces"],
        "stand": True,
        "double": untouched
        and score(hand) in doubles
        and (rules["double_on"] == "any" or not is_soft(hand))
        and (not was_split or (rules["double_after_split"] and not split_ace)),
        "split": untouched
        and PIPS[hand[0][0]] == PIPS[hand[1][0]]
        and hands < rules["max_split_hands"]
        and (not split_ace or rules["resplit_aces"]),
        "surrender": untouched and not was_split and rules["surrender"] == "late",
    }
    return [move for move, yes in allowed.items() if yes]


def play_seat(rules, first_hand, bet, shoe, decide):
    """The seat's finished hands, each with its stake and its last move."""
    waiting, finished = [first_hand], []
    while waiting:
        hand, move = waiting.pop(0), None
        while move not in ("stand", "double", "surrender"):
            if len(hand) == 1:
                hand.append(next(shoe))
            options = choices(rules, hand, len(finished) + 1 + len(waiting))
            move = "stand" if score(hand) >= 21 or options == ["stand"] else decide(options)
            if move == "split":
                waiting.insert(0, [hand.pop()])
            elif move in ("hit", "double"):
                hand.append(next(shoe))
        finished.append((hand, bet * 2 if move == "double" else bet, move))
    return finished


def referee(rules, cards, bets, decide):
    """Each seat's net, and the dealer's cards. `decide(seat, options)` makes the decisions."""
    shoe = iter(cards)
    hands = [[next(shoe)] for _ in bets]
    dealer = [next(shoe)]
    for hand in hands:
        hand.append(next(shoe))
    if rules["hole_card"] == "peek":
        dealer.append(next(shoe))
    naturals = [score(hand) == 21 for hand in hands]

    premiums = [0] * len(bets)
    for seat, bet in enumerate(bets):
        if rules["insurance"] and dealer[0][0] == "A" and bet > 1 and decide(seat, ["insure", "decline"]) == "insure":
            premiums[seat] = floor(Fraction(bet, 2))

    if score(dealer) == 21:
        played = [[(hand, bet, None)] for hand, bet in zip(hands, bets, strict=True)]
    else:
        played = [
            play_seat(rules, hands[seat], bet, shoe, lambda options, seat=seat: decide(seat, options))
            for seat, bet in enumerate(bets)
        ]

    if len(dealer) == 1:
        dealer.append(next(shoe))
    dealer_natural = score(dealer) == 21
    contested = any(
        score(hand) <= 21 and move != "surrender" and not natural
        for natural, finished in zip(naturals, played, strict=True)
        for hand, _, move in finished
    )
    while contested and score(dealer) < (18 if rules["hit_soft_17"] and is_soft(dealer) else 17):
        dealer.append(next(shoe))

    def returned(hand, move, natural):
        """For each chip staked, with the chip itself."""
        if move == "surrender":
            return Fraction(1, 2)
        if natural:
            return 1 if dealer_natural else 1 + Fraction(rules["blackjack_pays"].replace(":", "/"))
        if score(hand) > 21 or dealer_natural or score(hand) < score(dealer) <= 21:
            return 0
        return 1 if score(hand) == score(dealer) else 2

    nets = [
        sum(floor(stake * returned(hand, move, natural)) - stake for hand, stake, move in finished)
        + (3 * premium if dealer_natural else 0)
        - premium
        for finished, natural, premium in zip(played, naturals, premiums, strict=True)
    ]
    return nets, dealer
