"""The side bets: when they may be placed, what wins them, and what they pay."""

from collections.abc import Mapping
from enum import StrEnum

from domain.game.cards import RANKS, Card, total
from domain.game.rules import Rules
from domain.game.wagers import WagerKind
from domain.refusal import Refusal

FEWEST_DECKS = 4


class Hit(StrEnum):
    """A line of a pay table."""

    SUITED_PAIR = "suited pair"
    COLOURED_PAIR = "coloured pair"
    MIXED_PAIR = "mixed pair"
    SUITED_TRIPS = "suited trips"
    STRAIGHT_FLUSH = "straight flush"
    TRIPS = "trips"
    STRAIGHT = "straight"
    FLUSH = "flush"
    BUST_WITH_8 = "bust with 8 cards or more"
    BUST_WITH_7 = "bust with 7 cards"
    BUST_WITH_6 = "bust with 6 cards"
    BUST_WITH_5 = "bust with 5 cards"
    BUST_WITH_4 = "bust with 3 or 4 cards"


PAY_TABLES: Mapping[WagerKind, Mapping[Hit, int]] = {
    WagerKind.PAIRS: {Hit.SUITED_PAIR: 25, Hit.COLOURED_PAIR: 12, Hit.MIXED_PAIR: 6},
    WagerKind.POKER: {Hit.SUITED_TRIPS: 100, Hit.STRAIGHT_FLUSH: 40, Hit.TRIPS: 30, Hit.STRAIGHT: 10, Hit.FLUSH: 5},
    WagerKind.BUST: {
        Hit.BUST_WITH_8: 250,
        Hit.BUST_WITH_7: 50,
        Hit.BUST_WITH_6: 12,
        Hit.BUST_WITH_5: 4,
        Hit.BUST_WITH_4: 2,
    },
}
"""The chips won for each chip staked, best line first."""
SIDE_BETS = tuple(PAY_TABLES)

_RED = "HD"
_STRAIGHTS = {frozenset((RANKS + "A")[low : low + 3]) for low in range(len(RANKS) - 1)}


def offers_side_bets(rules: Rules) -> bool:
    return rules.decks >= FEWEST_DECKS


def check_side_bets(rules: Rules, bet: int, amounts: Mapping[WagerKind, int]) -> None:
    """Raises Refusal unless these side bets may go with this main bet. An amount of 0 is no bet."""
    if any(amounts.values()) and not offers_side_bets(rules):
        raise Refusal(
            "Side bets need {fewest} decks or more, and this shoe has {decks}.", fewest=FEWEST_DECKS, decks=rules.decks
        )
    for kind, amount in amounts.items():
        if amount > bet:
            raise Refusal("The {kind} bet can be at most the main bet, which is {bet}.", kind=kind.value, bet=bet)


def side_bet_hit(kind: WagerKind, opening: tuple[Card, Card], dealer: tuple[Card, ...]) -> Hit | None:
    """The line of its pay table that a side bet wins, given the player's first two cards and the dealer's hand."""
    if kind is WagerKind.PAIRS:
        return pairs_hit(*opening)
    if kind is WagerKind.POKER:
        return poker_hit(*opening, dealer[0])
    return bust_hit(len(dealer)) if total(dealer).points > 21 else None


def pairs_hit(first: Card, second: Card) -> Hit | None:
    if first[0] != second[0]:
        return None
    if first == second:
        return Hit.SUITED_PAIR
    return Hit.COLOURED_PAIR if (first[1] in _RED) == (second[1] in _RED) else Hit.MIXED_PAIR


def poker_hit(*cards: Card) -> Hit | None:
    ranks = frozenset(card[0] for card in cards)
    suited = len({card[1] for card in cards}) == 1
    if len(ranks) == 1:
        return Hit.SUITED_TRIPS if suited else Hit.TRIPS
    if ranks in _STRAIGHTS:
        return Hit.STRAIGHT_FLUSH if suited else Hit.STRAIGHT
    return Hit.FLUSH if suited else None


def bust_hit(cards: int) -> Hit:
    """For a dealer who passed 21 with so many cards."""
    if cards >= 8:
        return Hit.BUST_WITH_8
    return {7: Hit.BUST_WITH_7, 6: Hit.BUST_WITH_6, 5: Hit.BUST_WITH_5}.get(cards, Hit.BUST_WITH_4)
