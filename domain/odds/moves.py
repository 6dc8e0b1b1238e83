"""What each move on a hand is worth, in initial bets."""

from functools import lru_cache

from msgspec.structs import replace

from domain.game.cards import Card, value
from domain.game.hand import Hand, Move, legal_moves
from domain.game.rules import Rules
from domain.odds.dealer import chance_of_natural
from domain.odds.play import chance_of_play, winnings
from domain.odds.shoe import ACE, fresh_shoe, hand_worth, without
from domain.odds.splits import split_winnings
from domain.refusal import Refusal


def move_values(rules: Rules, hand: Hand, upcard: Card, hands_held: int = 1) -> dict[Move, float]:
    """The expected net of each legal move, with the best play afterwards.

    Where the dealer peeks, it is given that there was no natural. A split hand's first card is the card of the pair,
    and its values are those of this hand and any split from it, not of the player's other hands. A free
    hand, which has a `free_stake` and no `stake`, is valued as such under `free_bets`.

    Raises Refusal for a hand that is bust or incomplete, or that a fresh shoe cannot deal.
    """
    if not 1 <= hands_held <= rules.max_split_hands:
        raise Refusal("The number of hands must be from 1 to {most} at this table.", most=rules.max_split_hands)
    values = [value(card) for card in hand.cards]
    if len(values) < 2:
        raise Refusal("A hand needs at least two cards to have odds.")
    if hand.bust:
        raise Refusal("That hand is bust, so there is no move left to make.")
    pair_card = values.pop(0) if hand.split else 0
    free = hand.free and hand.split and rules.free_bets
    # A copy, so that no caller can change what the cache holds.
    return dict(_move_values(essentials(rules), value(upcard), tuple(sorted(values)), pair_card, hands_held, free))


def insurance_value(rules: Rules, hand: Hand) -> float:
    """The expected net of each chip of insurance. Raises Refusal if a fresh shoe cannot deal the hand and an ace."""
    shoe = without(fresh_shoe(rules.decks), [ACE, *map(value, hand.cards)])
    natural = chance_of_natural(shoe, ACE)
    return 2 * natural - (1 - natural)


@lru_cache(maxsize=256)
def essentials(rules: Rules) -> Rules:
    """These rules with every setting that cannot change the odds made the same, so that they share cached answers."""
    return replace(rules, insurance=False, face_down=False, penetration=0, min_players=1)


@lru_cache(maxsize=4096)
def _move_values(
    rules: Rules, upcard: int, drawn: tuple[int, ...], pair_card: int, hands_held: int, free: bool
) -> dict[Move, float]:
    values = (pair_card, *drawn) if pair_card else drawn
    hand = hand_worth(values, split=bool(pair_card), free=free)
    before_drawing = without(fresh_shoe(rules.decks), [upcard] + [pair_card] * (hands_held if pair_card else 0))
    shoe = without(before_drawing, drawn)
    played = chance_of_play(rules, shoe, upcard)

    if hand.natural:
        wins, bet = rules.natural_odds
        unmatched = 1 - chance_of_natural(shoe, upcard)
        return {Move.STAND: wins / bet * (unmatched / played)}

    moves = legal_moves(rules, hand, hands_held)
    net = winnings(rules, before_drawing, upcard, hand)
    if Move.SPLIT in moves:
        net[Move.SPLIT] = split_winnings(rules, shoe, upcard, hand, hands_held)
    return {move: net[move] / played for move in moves}
