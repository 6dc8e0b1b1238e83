from random import Random

import pytest

from domain.game.cards import DECK, parse_cards
from domain.game.hand import Hand, Move, legal_moves
from domain.game.rules import CHOICES, PRESETS, SWITCHES, Rules
from domain.odds import insurance_value, move_values
from domain.odds.moves import essentials
from domain.refusal import Refusal

VEGAS, ONE_DECK = Rules(), Rules(decks=1)


def hand(cards, split=False):
    return Hand(parse_cards(cards), split=split)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [(VEGAS, 1.5), (PRESETS["single-deck"], 1.2), (PRESETS["european"], 1.5 * (1 - 95 / 309))],
)
def test_a_natural_stands_for_its_payout_unless_the_dealer_may_still_match_it(rules, expected):
    assert move_values(rules, hand("AS KH"), "AD") == {Move.STAND: pytest.approx(expected)}


def test_21_after_a_split_is_no_natural():
    values = move_values(VEGAS, hand("KH AS", split=True), "6D", 2)
    assert values.keys() == {Move.STAND}
    assert 0.8 < values[Move.STAND] < 1


def test_a_split_hand_is_known_by_its_first_card():
    assert Move.HIT in move_values(VEGAS, hand("5H AS", split=True), "6D", 2)
    assert Move.HIT not in move_values(VEGAS, hand("AS 5H", split=True), "6D", 2)


def test_suits_order_pictures_and_stake_make_no_difference():
    staked = Hand(parse_cards("4C 2D QH"), stake=500)
    assert move_values(VEGAS, staked, "KD") == move_values(VEGAS, hand("TS 2S 4S"), "TS")


def test_rules_that_differ_only_in_manners_share_their_answers():
    assert essentials(Rules(face_down=True, penetration=10, min_players=3, insurance=False)) == essentials(VEGAS)
    assert essentials(ONE_DECK) != essentials(VEGAS)


def test_changing_an_answer_does_not_change_the_next():
    move_values(VEGAS, hand("TS 6H"), "TD").clear()
    assert move_values(VEGAS, hand("TS 6H"), "TD")[Move.SURRENDER] == -0.5


@pytest.mark.parametrize(
    ("cards", "upcard", "hands_held", "reason"),
    [
        ("AS AH AD AC AS", "5D", 1, "does not hold"),
        ("2S 2H 2D 2C", "2S", 1, "does not hold"),
        ("8S 8H", "8D", 3, "does not hold"),
        ("KS QH 2D", "5D", 1, "bust"),
        ("KS", "5D", 1, "two cards"),
        ("", "5D", 2, "two cards"),
        ("8S 8H", "5D", 0, "from 1 to 4"),
        ("8S 8H", "5D", 5, "from 1 to 4"),
    ],
)
def test_an_impossible_hand_is_refused(cards, upcard, hands_held, reason):
    with pytest.raises(Refusal) as refusal:
        move_values(ONE_DECK, hand(cards, split=hands_held > 1), upcard, hands_held)
    assert reason in str(refusal.value)


def test_the_longest_hand_has_odds():
    assert move_values(Rules(decks=8), hand("AS " * 20), "AD").keys() == {Move.HIT, Move.STAND}


def test_any_hand_under_any_rules_gets_a_sane_value_for_each_legal_move():
    random = Random(6)
    for _ in range(400):
        settings = {key: random.choice(choices) for key, choices in CHOICES.items()}
        settings |= {key: random.random() < 0.5 for key in SWITCHES}
        if settings["hole_card"] == "none":
            settings["surrender"] = "none"
        rules = Rules(decks=1, max_split_hands=random.randint(1, 4), **settings)
        hands_held = random.randint(1, rules.max_split_hands)
        deck = random.sample(DECK, len(DECK))
        cards = [deck.pop()]
        for elsewhere in [card for card in deck if card[0] == cards[0][0]][: hands_held - 1]:
            deck.remove(elsewhere)
        while len(cards) < 2 or (random.random() < 0.6 and not Hand((*cards, deck[-1])).bust):
            cards.append(deck.pop())
        held = Hand(tuple(cards), split=hands_held > 1)

        values = move_values(rules, held, deck.pop(), hands_held)

        assert tuple(values) == legal_moves(rules, held, hands_held)
        assert all(type(net) is float and -2 <= net <= 4 for net in values.values())


@pytest.mark.parametrize(
    ("rules", "cards", "tens", "unseen"),
    [(ONE_DECK, "9S 7H", 16, 49), (ONE_DECK, "KS QH", 14, 49), (VEGAS, "AS KH", 95, 309)],
)
def test_insurance_wins_two_for_a_ten_and_loses_one_otherwise(rules, cards, tens, unseen):
    assert insurance_value(rules, hand(cards)) == pytest.approx((2 * tens - (unseen - tens)) / unseen)


def test_insurance_is_refused_when_no_ace_is_left_for_the_dealer():
    with pytest.raises(Refusal, match="does not hold"):
        insurance_value(ONE_DECK, hand("AS AH AD AC"))
