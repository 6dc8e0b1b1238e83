"""The rules and hands that the published figures leave out, against dealing card by card."""

from random import Random

import pytest

from domain.game.hand import Move
from domain.game.rules import PRESETS, Rules
from domain.odds import move_values
from tests.domain.odds.slow import BruteForce, card, hand_of, shoe_less, simulate_split

NO_HOLE_CARD = {"hole_card": "none", "surrender": "none"}
FREE_BET = PRESETS["free-bet"]


@pytest.mark.parametrize(
    ("rules", "cards", "upcard", "hands_held"),
    [
        (Rules(decks=3, hit_soft_17=True), (9, 7), 1, 1),
        (Rules(decks=5, double_on="10-11", **NO_HOLE_CARD), (6, 4), 10, 1),
        (Rules(decks=7, hit_soft_17=True), (10, 3), 6, 1),
        (Rules(decks=1), (8, 3), 10, 2),
        (Rules(decks=1), (8, 8), 9, 3),
        (Rules(decks=2, **NO_HOLE_CARD), (10, 2), 1, 4),
        (Rules(decks=1, resplit_aces=True, hit_split_aces=True), (1, 7), 10, 4),
        (FREE_BET, (6, 5), 10, 1),
        (FREE_BET, (10, 4), 6, 1),
        (Rules(decks=1, push_22=True), (9, 7), 1, 1),
    ],
)
def test_standing_hitting_and_doubling_match_brute_force(rules, cards, upcard, hands_held):
    values = move_values(rules, hand_of(cards, split=hands_held > 1), card(upcard), hands_held)
    brute = BruteForce(rules, upcard)
    shoe = shoe_less(rules, (*cards, upcard) + cards[:1] * (hands_held - 1))
    for move in {Move.STAND, Move.HIT} | ({Move.DOUBLE} & values.keys()):
        assert values[move] == pytest.approx(getattr(brute, move)(shoe, cards) / brute.played(shoe), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "cards", "upcard"),
    [
        (FREE_BET, (7, 10), 8),
        (FREE_BET, (8, 3), 10),
        (FREE_BET.changed({"decks": 1}), (9, 1), 9),
        (Rules(decks=2, free_bets=True, **NO_HOLE_CARD), (8, 7), 1),
    ],
)
def test_a_free_hand_matches_brute_force(rules, cards, upcard):
    values = move_values(rules, hand_of(cards, split=True, free=True), card(upcard), 2)
    brute, shoe = BruteForce(rules, upcard), shoe_less(rules, (*cards, upcard, cards[0]))
    for move in (Move.STAND, Move.HIT, Move.DOUBLE):
        assert values[move] == pytest.approx(getattr(brute, move)(shoe, cards, 0, 1) / brute.played(shoe), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "upcard", "hands_held"),
    [
        (Rules(decks=1, resplit_aces=True), 10, 1),
        (Rules(decks=1, resplit_aces=True, hit_soft_17=True, max_split_hands=3), 1, 1),
        (Rules(decks=6, resplit_aces=True, max_split_hands=3, **NO_HOLE_CARD), 10, 1),
        (Rules(decks=2, resplit_aces=True, max_split_hands=3), 8, 1),
        (Rules(decks=2, resplit_aces=True), 9, 2),
        (Rules(decks=2, resplit_aces=True), 10, 3),
        (FREE_BET.changed({"decks": 1}), 10, 1),
    ],
)
def test_resplitting_aces_matches_brute_force(rules, upcard, hands_held):
    values = move_values(rules, hand_of((1, 1), split=hands_held > 1), card(upcard), hands_held)
    # The hands held elsewhere are not counted, but each has taken an ace and one of the places.
    brute = BruteForce(rules.changed({"max_split_hands": rules.max_split_hands - hands_held + 1}), upcard)
    shoe = shoe_less(rules, (upcard,) + (1,) * (hands_held + 1))
    assert values[Move.SPLIT] == pytest.approx(brute.split_aces(shoe, 2, ()) / brute.played(shoe), abs=1e-12)


@pytest.mark.parametrize(
    ("rules", "pair_card", "upcard"),
    [
        (Rules(resplit_aces=True, hit_split_aces=True), 1, 7),
        (Rules(decks=2, max_split_hands=3, double_on="10-11"), 3, 6),
        (Rules(decks=1, **NO_HOLE_CARD), 8, 1),
        (Rules(decks=1, max_split_hands=3), 10, 10),
        (FREE_BET, 8, 10),
        (FREE_BET, 4, 6),
    ],
)
def test_a_split_wins_what_it_is_said_to_be_worth(rules, pair_card, upcard):
    mean, error = simulate_split(rules, pair_card, upcard, move_values, 20_000, Random(21))
    values = move_values(rules, hand_of((pair_card, pair_card)), card(upcard))
    assert values[Move.SPLIT] == pytest.approx(mean, abs=3 * error)
