"""A verifier first written from docs/fairness.md alone, without sight of the game. It must import nothing from it."""

import hashlib
import hmac
import itertools
import re
import struct
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

FIRST_FORMAT, SECOND_FORMAT = "holecard-shoe-1", "holecard-shoe-2"
RANKS = "A23456789TJQK"
DECK = [rank + suit for suit in "SHDC" for rank in RANKS]
STRAIGHTS = [set((RANKS + "A")[start : start + 3]) for start in range(12)]
DOUBLE_TOTALS = {"any": range(22), "9-11": (9, 10, 11), "10-11": (10, 11), "none": ()}
NATURAL_PAYS = {"3:2": (3, 2), "6:5": (6, 5)}
BUST_PAYS = {3: 2, 4: 2, 5: 4, 6: 12, 7: 50, 8: 250}
FIRST_FORMAT_DEFAULTS = {"free_bets": False, "push_22": False}


class Fault(Exception):
    """Something wrong that stops the check."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Fault(message)


# The shape of a record. Each check takes a JSON value and says whether it fits.


def of_type(kind):
    return lambda item: type(item) is kind


def between(low, high):
    return lambda item: type(item) is int and low <= item <= high


def one_of(*choices):
    return lambda item: type(item) is str and item in choices


def list_of(check, least=0, most=sys.maxsize):
    return lambda item: type(item) is list and least <= len(item) <= most and all(map(check, item))


def is_hash(item) -> bool:
    return type(item) is str and re.fullmatch("[0-9a-f]{64}", item) is not None


def is_move(item) -> bool:
    return type(item) is list and [type(part) for part in item] == [int, str] and 0 <= item[0] <= 7


is_bool, is_int, is_text, is_object = of_type(bool), of_type(int), of_type(str), of_type(dict)
is_amount = between(1, 10**9)

RECORD_SHAPE = {
    "format": one_of(FIRST_FORMAT, SECOND_FORMAT),
    "commitment": is_hash,
    "secret": is_text,
    "rules": is_object,
    "rounds": list_of(is_object, least=1),
}
SEEDS_SHAPE = {"seeds": list_of(is_hash, most=32), "seeds_hash": lambda item: item is None or is_hash(item)}
RULES_SHAPE = {
    "decks": between(1, 8),
    "penetration": between(0, 85),
    "hole_card": one_of("peek", "none"),
    "insurance": is_bool,
    "hit_soft_17": is_bool,
    "blackjack_pays": one_of(*NATURAL_PAYS),
    "double_on": one_of(*DOUBLE_TOTALS),
    "double_after_split": is_bool,
    "max_split_hands": between(1, 4),
    "resplit_aces": is_bool,
    "hit_split_aces": is_bool,
    "surrender": one_of("late", "none"),
    "free_bets": is_bool,
    "push_22": is_bool,
    "face_down": is_bool,
    "min_players": between(1, 8),
}
ROUND_SHAPE = {
    "number": is_int,
    "pace": one_of("turns", "together"),
    "cards": is_text,
    "bets": list_of(is_amount, least=1, most=8),
    "moves": list_of(is_move),
    "nets": list_of(is_int),
    "side_bets": list_of(is_object),
    "behind": list_of(is_object, most=100),
    "game": one_of("house", "showdown", "bank"),
}
SIDE_BET_SHAPE = {"seat": between(0, 7), "kind": one_of("pairs", "poker", "bust"), "amount": is_amount, "net": is_int}
BACKER_SHAPE = {
    "seat": between(0, 7),
    "amount": is_amount,
    "follows": is_bool,
    "missed": list_of(is_int),
    "net": is_int,
}


def check_shape(item: object, shape: dict, name: str) -> None:
    require(is_object(item), f"{name} is not an object")
    for key, fits in shape.items():
        require(key in item, f"{name} has no {key}")
        require(fits(item[key]), f"{name} has an invalid {key}")


# The shoe.


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def random_words(secret: str, salt: str, refills: int) -> Iterator[int]:
    for block in itertools.count():
        digest = hmac.digest(secret.encode(), f"{salt}:{refills}:{block}".encode(), "sha256")
        yield from struct.unpack(">8I", digest)


def shuffled(cards: list[str], secret: str, salt: str, refills: int) -> list[str]:
    cards = list(cards)
    words = random_words(secret, salt, refills)
    for i in range(len(cards) - 1, 0, -1):
        n = i + 1
        j = next(word for word in words if word < 2**32 - 2**32 % n) % n
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def refill_cards(decks: int, drawn: list[str]) -> list[str]:
    used = Counter(drawn)
    return [card for card in DECK for _ in range(decks - used[card])] or list(DECK)


class Shoe:
    def __init__(self, secret: str, salt: str, decks: int):
        self.secret, self.salt, self.decks = secret, salt, decks
        self.cards = shuffled(DECK * decks, secret, salt, 0)
        self.dealt = 0
        self.refills = 0

    def draw(self, drawn_this_round: list[str]) -> str:
        if self.dealt == len(self.cards):
            self.refills += 1
            self.cards = shuffled(refill_cards(self.decks, drawn_this_round), self.secret, self.salt, self.refills)
            self.dealt = 0
        self.dealt += 1
        return self.cards[self.dealt - 1]

    def must_retire(self, penetration: int) -> bool:
        return self.refills > 0 or 100 * self.dealt >= penetration * 52 * self.decks


# Hands and payouts.


def value(card: str) -> int:
    return min(RANKS.index(card[0]) + 1, 10)


@dataclass
class Stake:
    paid: int = 0
    free: int = 0


@dataclass
class Hand:
    cards: list[str] = field(default_factory=list)
    stakes: list[Stake] = field(default_factory=list)  # One for each of the seat's bettors.
    split: bool = False
    finished: bool = False
    surrendered: bool = False

    @property
    def soft(self) -> bool:
        values = [value(card) for card in self.cards]
        return 1 in values and sum(values) <= 11

    @property
    def total(self) -> int:
        return sum(map(value, self.cards)) + (10 if self.soft else 0)

    @property
    def bust(self) -> bool:
        return self.total > 21

    @property
    def natural(self) -> bool:
        return self.total == 21 and len(self.cards) == 2 and not self.split

    @property
    def split_ace(self) -> bool:
        return self.split and value(self.cards[0]) == 1


def hand_net(hand: Hand, stake: Stake, dealer: Hand, rules: dict) -> int:
    if hand.surrendered:
        return stake.paid // 2 - stake.paid
    if hand.bust:
        return -stake.paid
    if dealer.natural:
        return 0 if hand.natural else -stake.paid
    if hand.natural:
        top, bottom = NATURAL_PAYS[rules["blackjack_pays"]]
        return stake.paid * top // bottom
    if dealer.total == 22 and rules["push_22"]:
        return 0
    if dealer.bust or dealer.total < hand.total:
        return stake.paid + stake.free
    return 0 if dealer.total == hand.total else -stake.paid


# What each side bet multiplies its amount by. A loss is -1.


def pairs_times(first: str, second: str) -> int:
    if first[0] != second[0]:
        return -1
    if first == second:
        return 25
    return 12 if (first[1] in "HD") == (second[1] in "HD") else 6


def poker_times(cards: list[str]) -> int:
    ranks = {card[0] for card in cards}
    flush = len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return 100 if flush else 30
    if ranks in STRAIGHTS:
        return 40 if flush else 10
    return 5 if flush else -1


def bust_times(dealer: Hand) -> int:
    return BUST_PAYS[min(len(dealer.cards), 8)] if dealer.bust else -1


# A round.


@dataclass
class Bettor:
    """A backer, or the seat's player, who always follows."""

    bet: int
    claimed_net: int
    follows: bool = True
    missed: list[int] = field(default_factory=list)
    passed_up: list[int] = field(default_factory=list)  # The missed moves that would have been raises.

    def raise_for(self, held: Stake, free: bool, index: int) -> Stake:
        if not (held.paid or held.free):
            return Stake()
        if free:
            return Stake(free=self.bet)
        if not self.follows:
            return Stake()
        if index in self.missed:
            self.passed_up.append(index)
            return Stake()
        return Stake(paid=self.bet)


class Seat:
    def __init__(self, bettors: list[Bettor]):
        self.bettors = bettors  # The player comes first.
        self.bet = bettors[0].bet
        self.hands = [Hand(stakes=[Stake(paid=bettor.bet) for bettor in bettors])]
        self.first_two: list[str] = []
        self.insurance = 0

    @property
    def hand(self) -> Hand | None:
        """The first unfinished hand."""
        return next((hand for hand in self.hands if not hand.finished), None)

    def raises(self, free: bool, index: int) -> list[Stake]:
        return [
            bettor.raise_for(held, free, index) for bettor, held in zip(self.bettors, self.hand.stakes, strict=True)
        ]


def check_round_shape(entry: dict, rules: dict) -> None:
    check_shape(entry, ROUND_SHAPE, "the round")
    bets = entry["bets"]
    require(len(entry["nets"]) == len(bets) + (entry["game"] == "bank"), "there is not one net for each seat")
    for side in entry["side_bets"]:
        check_shape(side, SIDE_BET_SHAPE, "a side bet")
        require(0 <= side["seat"] < len(bets), "a side bet is on an empty seat")
        require(rules["decks"] >= 4, "side bets need four decks or more")
        require(side["amount"] <= bets[side["seat"]], "a side bet is more than its seat's bet")
    kinds = {(side["seat"], side["kind"]) for side in entry["side_bets"]}
    require(len(kinds) == len(entry["side_bets"]), "a seat has two side bets of one kind")
    for backer in entry["behind"]:
        check_shape(backer, BACKER_SHAPE, "a backer")
        require(0 <= backer["seat"] < len(bets), "a backer is on an empty seat")


class Round:
    def __init__(self, entry: dict, rules: dict, shoe: Shoe):
        self.entry, self.rules, self.shoe = entry, rules, shoe
        self.drawn: list[str] = []
        self.dealer = Hand()
        self.seats = [
            Seat([Bettor(bet, net), *self.backers(number)])
            for number, (bet, net) in enumerate(zip(entry["bets"], entry["nets"], strict=True))
        ]

    def backers(self, number: int) -> list[Bettor]:
        behind = [backer for backer in self.entry["behind"] if backer["seat"] == number]
        return [Bettor(backer["amount"], backer["net"], backer["follows"], backer["missed"]) for backer in behind]

    def draw(self, hand: Hand) -> None:
        card = self.shoe.draw(self.drawn)
        self.drawn.append(card)
        hand.cards.append(card)

    def play(self) -> None:
        moves = enumerate(self.entry["moves"])
        self.deal()
        self.offer_insurance(moves)
        if self.dealer.natural:
            require(next(moves, None) is None, "a move follows the dealer's natural")
        else:
            self.play_seats(moves)
            self.play_dealer()
        cards = " ".join(self.drawn)
        require(self.entry["cards"].split() == self.drawn, f"the cards should be {cards}")

    def deal(self) -> None:
        for seat in self.seats:
            self.draw(seat.hand)
        self.draw(self.dealer)
        for seat in self.seats:
            self.draw(seat.hand)
            seat.first_two = list(seat.hand.cards)
        if self.rules["hole_card"] == "peek":
            self.draw(self.dealer)

    def offer_insurance(self, moves: Iterator) -> None:
        if not self.rules["insurance"] or value(self.dealer.cards[0]) != 1:
            return
        waiting = {number for number, seat in enumerate(self.seats) if seat.bet >= 2}
        for index, (number, move) in itertools.islice(moves, len(waiting)):
            require(number in waiting and move in ("insure", "decline"), f"move {index} should answer insurance")
            waiting.remove(number)
            if move == "insure":
                self.seats[number].insurance = self.seats[number].bet // 2
        require(not waiting, "a seat never answers insurance")

    def play_seats(self, moves: Iterator) -> None:
        for seat in self.seats:
            self.advance(seat)
        for index, (number, move) in moves:
            waiting = [place for place, seat in enumerate(self.seats) if seat.hand]
            may_move = waiting[:1] if self.entry["pace"] == "turns" else waiting
            require(number in may_move, f"move {index}: seat {number} may not move")
            seat = self.seats[number]
            require(move in self.legal_moves(seat), f"move {index}: {move!r} is not legal")
            self.make_move(seat, move, index)
            self.advance(seat)
        require(not any(seat.hand for seat in self.seats), "a hand is unfinished after the last move")

    def legal_moves(self, seat: Seat) -> set[str]:
        hand, rules = seat.hand, self.rules
        legal = {"stand"}
        if not hand.split_ace or rules["hit_split_aces"]:
            legal.add("hit")
        if len(hand.cards) != 2:
            return legal
        may_double = not hand.split or (rules["double_after_split"] and not hand.split_ace)
        if may_double and hand.total in DOUBLE_TOTALS[rules["double_on"]]:
            legal.add("double")
        may_split = len(seat.hands) < rules["max_split_hands"] and (not hand.split_ace or rules["resplit_aces"])
        if may_split and value(hand.cards[0]) == value(hand.cards[1]):
            legal.add("split")
        if rules["surrender"] == "late" and not hand.split:
            legal.add("surrender")
        return legal

    def make_move(self, seat: Seat, move: str, index: int) -> None:
        hand = seat.hand
        if move == "hit":
            self.draw(hand)
        elif move == "double":
            free = self.rules["free_bets"] and hand.total in (9, 10, 11)
            for held, new in zip(hand.stakes, seat.raises(free, index), strict=True):
                held.paid += new.paid
                held.free += new.free
            self.draw(hand)
            hand.finished = True
        elif move == "split":
            free = self.rules["free_bets"] and value(hand.cards[0]) != 10
            second = Hand([hand.cards.pop()], seat.raises(free, index), split=True)
            hand.split = True
            seat.hands.insert(seat.hands.index(hand) + 1, second)
        else:
            hand.surrendered = move == "surrender"
            hand.finished = True

    def advance(self, seat: Seat) -> None:
        """Do what happens without a move."""
        while hand := seat.hand:
            if len(hand.cards) == 1:
                self.draw(hand)
            elif hand.total >= 21 or (hand.split_ace and self.legal_moves(seat) == {"stand"}):
                hand.finished = True
            else:
                break

    def play_dealer(self) -> None:
        dealer = self.dealer
        if self.rules["hole_card"] == "none":
            self.draw(dealer)
        decided = all(hand.bust or hand.surrendered or hand.natural for seat in self.seats for hand in seat.hands)
        if decided and not any(side["kind"] == "bust" for side in self.entry["side_bets"]):
            return
        while dealer.total < 17 or (dealer.total == 17 and dealer.soft and self.rules["hit_soft_17"]):
            self.draw(dealer)

    def side_net(self, side: dict) -> int:
        first_two = self.seats[side["seat"]].first_two
        if side["kind"] == "pairs":
            return side["amount"] * pairs_times(*first_two)
        if side["kind"] == "poker":
            return side["amount"] * poker_times([*first_two, self.dealer.cards[0]])
        return side["amount"] * bust_times(self.dealer)

    def payout_faults(self) -> Iterator[str]:
        # What each player gets besides their hands.
        extras = [seat.insurance * (2 if self.dealer.natural else -1) for seat in self.seats]
        for side in self.entry["side_bets"]:
            net = self.side_net(side)
            extras[side["seat"]] += net
            if side["net"] != net:
                yield f"seat {side['seat']}'s {side['kind']} bet should net {net}, not {side['net']}"
        for number, seat in enumerate(self.seats):
            for place, bettor in enumerate(seat.bettors):
                who = f"a backer of seat {number}" if place else f"seat {number}"
                net = 0 if place else extras[number]
                net += sum(hand_net(hand, hand.stakes[place], self.dealer, self.rules) for hand in seat.hands)
                if bettor.claimed_net != net:
                    yield f"{who} should net {net}, not {bettor.claimed_net}"
                if bettor.missed != bettor.passed_up:
                    yield f"{who} cannot have missed {bettor.missed}"


# The whole record.


class VersusRound:
    """A showdown, or the bank, whose banker has the last hand."""

    def __init__(self, entry: dict, shoe: Shoe):
        self.entry, self.shoe, self.bets = entry, shoe, entry["bets"]
        self.hands = [Hand() for _ in entry["nets"]]
        self.drawn: list[str] = []
        self.nets: dict[int, int] = {}

    def draw(self, hand: Hand) -> None:
        self.drawn.append(self.shoe.draw(self.drawn))
        hand.cards.append(self.drawn[-1])

    def play(self) -> None:
        require(2 <= len(self.hands) <= 8, "it is not for 2 to 8 players")
        require(not (self.entry["side_bets"] or self.entry["behind"]), "it has other wagers")
        for hand in 2 * self.hands:
            self.draw(hand)
        self.play_showdown() if self.entry["game"] == "showdown" else self.play_bank()

    def hit_or_stand(self, hand: Hand, move: str, lowest_stand: int) -> None:
        require(move in ("hit", "stand"), f"{move!r} is not legal")
        require(hand.total < 21 if move == "hit" else hand.total >= lowest_stand, f"{move!r} is not legal")
        hand.finished = move == "stand"
        if move == "hit":
            self.draw(hand)

    def play_showdown(self) -> None:
        require(len(set(self.bets)) == 1, "the antes differ")
        for seat, move in self.entry["moves"]:
            require(seat == sum(hand.finished for hand in self.hands) < len(self.hands), "a move is out of turn")
            self.hit_or_stand(self.hands[seat], move, 0)
        require(all(hand.finished for hand in self.hands), "the round is not over")
        merits = [0 if hand.bust else hand.total + hand.natural for hand in self.hands]
        best = [seat for seat, merit in enumerate(merits) if merit == max(merits)]
        share, odd = divmod(sum(self.bets), len(best))
        self.nets = {seat: -bet for seat, bet in enumerate(self.bets)}
        for place, seat in enumerate(best):
            self.nets[seat] += share + (place < odd)

    def play_bank(self) -> None:
        *seats, bank = self.hands
        self.settle_what_is_due()
        for seat, move in self.entry["moves"]:
            shut = [number for number in range(len(seats)) if number not in self.nets]
            is_bankers_turn = shut and all(seats[number].finished for number in shut)
            if move == "open":
                require(is_bankers_turn and seat in shut and bank.total >= 16, "that seat cannot be opened")
                self.settle(seat)
            else:
                require(
                    seat == len(seats) if is_bankers_turn else seat in shut and not seats[seat].finished, "out of turn"
                )
                self.hit_or_stand(self.hands[seat], move, 16)
            self.settle_what_is_due()
        require(len(self.nets) == len(seats), "the round is not over")
        self.nets[len(seats)] = -sum(self.nets.values())

    def settle_what_is_due(self) -> None:
        *seats, bank = self.hands
        for number, hand in enumerate(seats):
            is_due = hand.natural or has_five(hand) or bank.finished or bank.total >= 21 or len(bank.cards) == 5
            if is_due and number not in self.nets:
                self.settle(number)

    def settle(self, seat: int) -> None:
        hand, bank = self.hands[seat], self.hands[-1]
        if hand.natural or has_five(hand):
            times = 0 if bank.natural else 2
        elif bank.natural or has_five(bank):
            times = -2
        elif hand.bust or bank.bust:
            times = bank.bust - hand.bust
        else:
            times = (hand.total > bank.total) - (hand.total < bank.total)
        self.nets[seat] = times * self.bets[seat]

    def payout_faults(self) -> Iterator[str]:
        if self.drawn != self.entry["cards"].split():
            yield "the cards are not those drawn"
        if [self.nets[seat] for seat in range(len(self.hands))] != self.entry["nets"]:
            yield "the nets are not those that the payouts give"


def has_five(hand: Hand) -> bool:
    return len(hand.cards) == 5 and not hand.bust


def read_rules(record: dict) -> dict:
    rules = record["rules"]
    if record["format"] == FIRST_FORMAT:
        rules = FIRST_FORMAT_DEFAULTS | rules
    check_shape(rules, RULES_SHAPE, "the rules object")
    require(rules["surrender"] == "none" or rules["hole_card"] == "peek", "late surrender needs a hole card")
    return rules


def record_faults(record: dict) -> Iterator[str]:
    check_shape(record, RECORD_SHAPE, "the record")
    rules, secret = read_rules(record), record["secret"]
    if record["format"] == FIRST_FORMAT:
        check_shape(record, {"salt": is_text, "secret": is_hash}, "the record")
        salt, commitment = record["salt"], sha256(secret)
    else:
        check_shape(record, SEEDS_SHAPE, "the record")
        salt, commitment = ",".join(record["seeds"]), sha256(f"{SECOND_FORMAT}:{rules['decks']}:{secret}")
        if record["seeds_hash"] != (sha256(salt) if record["seeds"] else None):
            yield "the seeds do not give the seeds hash"
    if record["commitment"] != commitment:
        yield "the secret does not give the commitment"

    shoe = Shoe(secret, salt, rules["decks"])
    for index, entry in enumerate(record["rounds"]):
        entry = {"side_bets": [], "behind": [], "game": "house"} | entry
        try:
            check_round_shape(entry, rules)
            if index:
                require(entry["number"] == record["rounds"][index - 1]["number"] + 1, "its number is out of order")
                require(not shoe.must_retire(rules["penetration"]), "the shoe should have been retired")
            replay = Round(entry, rules, shoe) if entry["game"] == "house" else VersusRound(entry, shoe)
            replay.play()
        except Fault as fault:
            # Later rounds cannot be dealt once this one has gone astray.
            raise Fault(f"rounds[{index}]: {fault}") from None
        yield from (f"rounds[{index}]: {fault}" for fault in replay.payout_faults())


def faults(record: dict) -> list[str]:
    """List what is wrong with a record. It verifies if the list is empty."""
    found = []
    try:
        found.extend(record_faults(record))
    except Fault as fault:
        found.append(str(fault))
    except UnicodeEncodeError:
        found.append("the salt cannot be written as UTF-8")
    return found
