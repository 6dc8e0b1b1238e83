"""The shuffle and the shoe."""

import hashlib
import itertools
from collections import Counter
from math import sqrt

import pytest

from domain.fairness.records import stacked
from domain.game import shoe as shoe_module
from domain.game.cards import DECK, parse_cards, show_card
from domain.game.shoe import EmptyShoe, Format, Shoe, fair_shuffle, open_shoe, seed_of
from domain.refusal import Refusal


def assert_uniform(counts, cells, freedom):
    """Pearson's chi-square, within four of its standard deviations."""
    expected = counts.total() / len(cells)
    statistic = sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    assert abs(statistic - freedom) < 4 * sqrt(2 * freedom)


def test_every_card_is_as_likely_in_every_place():
    counts = Counter(
        cell for seed in range(5200) for cell in enumerate(fair_shuffle(Shoe(1, str(seed), "salt", Format.FIRST)))
    )
    # A shuffle puts each card in exactly one place, which makes the statistic's mean 52 × 51.
    assert_uniform(counts, list(itertools.product(range(52), DECK)), freedom=52 * 51)


def test_every_order_of_four_cards_is_as_likely():
    cards = DECK[:4]
    counts = Counter(
        fair_shuffle(Shoe(1, "secret", str(seed), Format.FIRST, refills=1, refill=cards)) for seed in range(12_000)
    )
    assert_uniform(counts, list(itertools.permutations(cards)), freedom=23)


def test_a_word_that_would_favour_the_low_places_is_thrown_away(monkeypatch):
    monkeypatch.setattr(shoe_module, "_words", lambda _: iter([2**32 - 1, 2, 1]))
    assert fair_shuffle.__wrapped__(Shoe(1, "", "", Format.FIRST, refills=1, refill=DECK[:3])) == DECK[:3]


@pytest.mark.parametrize("decks", [1, 8])
def test_a_shuffle_keeps_every_card(decks):
    assert Counter(fair_shuffle(Shoe(decks, "secret", "salt", Format.FIRST))) == dict.fromkeys(DECK, decks)


@pytest.mark.parametrize(
    ("penetration", "position", "spent"), [(75, 233, False), (75, 234, True), (0, 4, True), (85, 265, False)]
)
def test_the_cut_card_is_out_once_its_share_has_been_dealt(penetration, position, spent):
    assert Shoe(6, "secret", "salt", Format.FIRST, position).spent(penetration) is spent


def test_drawing_from_an_empty_shoe_is_an_error():
    shoe, shuffle = stacked(["AS"])
    _, shoe = shoe.draw(shuffle)
    with pytest.raises(EmptyShoe):
        shoe.draw(shuffle)


def test_cards_are_read_as_files_and_people_write_them():
    assert parse_cards("AS th, 10d 10♣") == ("AS", "TH", "TD", "TC")
    assert parse_cards(" ".join(map(show_card, DECK))) == DECK


@pytest.mark.parametrize("words", ["", "  ", "x" * 101])
def test_words_that_are_blank_or_too_long_are_refused(words):
    with pytest.raises(Refusal, match="from 1 to 100 characters"):
        seed_of(words)


def test_a_shoe_of_the_first_format_keeps_the_commitment_that_its_table_showed():
    stored = Shoe(6, "abc", "1,2", Format.FIRST)
    assert stored.commitment == hashlib.sha256(b"abc").hexdigest() != open_shoe(6, "abc").commitment
