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


def costs_nothing(rules, hand, move):
    on_the_house = not is_soft(hand) and score(hand) in (9, 10, 11) if move == "double" else hand[0][0] not in "TJQK"
    return rules["free_bets"] and on_the_house


def play_seat(rules, first_hand, seat, shoe, decide):
    """The seat's finished hands, each with its last move and its chips.

    The chips are a list for the player and then for each backer, with a letter for each bet's worth: `p` for paid and
    `f` for free. `decide(options)` gives a move, and the backers, counted from 1, who cannot pay for it.
    """
    willing = [True, *(follows for _, follows in seat["behind"])]
    waiting, finished = [(first_hand, ["p"] * len(willing))], []
    while waiting:
        (hand, chips), move = waiting.pop(0), None
        while move not in ("stand", "double", "surrender"):
            if len(hand) == 1:
                hand.append(next(shoe))
            options = choices(rules, hand, len(finished) + 1 + len(waiting))
            move, broke = ("stand", ()) if score(hand) >= 21 or options == ["stand"] else decide(options)
            if costs_nothing(rules, hand, move):
                more = ["f" if held else "" for held in chips]
            else:
                more = ["p" if held and willing[who] and who not in broke else "" for who, held in enumerate(chips)]
            if move == "split":
                waiting.insert(0, ([hand.pop()], more))
            elif move == "double":
                chips = [held + added for held, added in zip(chips, more, strict=True)]
            if move in ("hit", "double"):
                hand.append(next(shoe))
        finished.append((hand, move, chips))
    return finished


def pairs_pays(first, second):
    colours = {"black" if suit in "SC" else "red" for _, suit in (first, second)}
    if first[0] != second[0]:
        return -1
    return 25 if first[1] == second[1] else 12 if len(colours) == 1 else 6


def poker_pays(cards):
    low, middle, high = sorted("A23456789TJQK".index(rank) + 1 for rank, _ in cards)
    flush = cards[0][1] == cards[1][1] == cards[2][1]
    straight = (middle, high) == (low + 1, low + 2) or (low, middle, high) == (1, 12, 13)
    lines = {100: low == high and flush, 40: straight and flush, 30: low == high, 10: straight, 5: flush, -1: True}
    return max(pays for pays, made in lines.items() if made)


def bust_pays(dealer):
    return {3: 2, 4: 2, 5: 4, 6: 12, 7: 50}.get(len(dealer), 250) if score(dealer) > 21 else -1


def referee(rules, cards, seats, decide):
    """For each seat, the nets of its player and then of its backers; and the dealer's cards.

    A seat has a `bet`, `pairs`, `poker` and `bust`, and `behind`, a list of amounts with whether each follows.
    `decide(seat, options)` makes the decisions.
    """
    shoe = iter(cards)
    hands = [[next(shoe)] for _ in seats]
    dealer = [next(shoe)]
    for hand in hands:
        hand.append(next(shoe))
    if rules["hole_card"] == "peek":
        dealer.append(next(shoe))
    naturals = [score(hand) == 21 for hand in hands]
    extras = [
        seat["pairs"] * pairs_pays(*hand) + seat["poker"] * poker_pays([*hand, dealer[0]])
        for seat, hand in zip(seats, hands, strict=True)
    ]

    premiums = [0] * len(seats)
    for number, seat in enumerate(seats):
        offered = rules["insurance"] and dealer[0][0] == "A" and seat["bet"] > 1
        if offered and decide(number, ["insure", "decline"])[0] == "insure":
            premiums[number] = floor(Fraction(seat["bet"], 2))

    if score(dealer) == 21:
        played = [[(hand, None, ["p"] * (1 + len(seat["behind"])))] for hand, seat in zip(hands, seats, strict=True)]
    else:
        played = [
            play_seat(rules, hands[number], seat, shoe, lambda options, number=number: decide(number, options))
            for number, seat in enumerate(seats)
        ]

    if len(dealer) == 1:
        dealer.append(next(shoe))
    dealer_natural = score(dealer) == 21
    contested = any(seat["bust"] for seat in seats) or any(
        score(hand) <= 21 and move != "surrender" and not natural
        for natural, finished in zip(naturals, played, strict=True)
        for hand, move, _ in finished
    )
    while contested and score(dealer) < (18 if rules["hit_soft_17"] and is_soft(dealer) else 17):
        dealer.append(next(shoe))

    def returned(hand, move, natural):
        """For each chip paid, with the chip itself."""
        if move == "surrender":
            return Fraction(1, 2)
        if natural:
            return 1 if dealer_natural else 1 + Fraction(rules["blackjack_pays"].replace(":", "/"))
        if score(hand) > 21 or dealer_natural or score(hand) < score(dealer) <= 21:
            return 0
        return 1 if score(hand) == score(dealer) or (rules["push_22"] and score(dealer) == 22) else 2

    def net(amount, chips, back):
        paid, free = amount * chips.count("p"), amount * chips.count("f")
        return floor(paid * back) - paid + (free if back == 2 else 0)

    nets = []
    for seat, finished, natural, premium, extra in zip(seats, played, naturals, premiums, extras, strict=True):
        own, *behind = (
            sum(net(amount, chips[who], returned(hand, move, natural)) for hand, move, chips in finished)
            for who, amount in enumerate([seat["bet"], *(amount for amount, _ in seat["behind"])])
        )
        insurance = (3 * premium if dealer_natural else 0) - premium
        nets.append([own + insurance + extra + seat["bust"] * bust_pays(dealer), *behind])
    return nets, dealer
