"""docs/fairness.md is enough to write a verifier from: the functions here follow its words, not the game's code."""

import hashlib
import hmac
import re
from pathlib import Path

import msgspec
import pytest

from domain.fairness.records import ShoeRecord
from domain.fairness.verify import differences
from domain.game.shoe import Shoe, commitment, fair_shuffle

PAGE = (Path(__file__).parents[3] / "docs" / "fairness.md").read_text("utf-8")
BLOCKS = dict(re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL))
VECTOR = dict(line.split(": ") for line in BLOCKS["text"].splitlines())
SECRET, SALT = VECTOR["secret"], VECTOR["salt"]
A_DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]


def block(r, b):
    return hmac.new(SECRET.encode(), f"{SALT}:{r}:{b}".encode(), hashlib.sha256).digest()


def shuffled(cards, r=0):
    stream = b"".join(block(r, b) for b in range(len(cards)))
    words = (int.from_bytes(stream[at : at + 4], "big") for at in range(0, len(stream), 4))
    cards = list(cards)
    for i in reversed(range(1, len(cards))):
        n = i + 1
        j = next(word for word in words if word < 2**32 - 2**32 % n) % n
        cards[i], cards[j] = cards[j], cards[i]
    return cards


def refill(decks, drawn):
    return [copy for card in A_DECK for copy in [card] * max(0, decks - drawn.count(card))] or A_DECK


def test_the_vector_follows_from_the_page():
    assert VECTOR["commitment"] == hashlib.sha256(SECRET.encode()).hexdigest() == commitment(SECRET)
    assert VECTOR["block 0"] == block(0, 0).hex()
    assert VECTOR["one deck"].split() == shuffled(A_DECK)
    assert VECTOR["six decks begin"].split() == shuffled(A_DECK * 6)[:13]
    refilled = shuffled(refill(2, ["AS", "AS", "KC"]), r=1)
    assert VECTOR["two decks, first refill, after AS AS KC, begin"].split() == refilled[:13]


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_game_shuffles_and_refills_as_the_page_says(decks):
    shoe = Shoe(decks, SECRET, SALT)
    assert list(fair_shuffle(shoe)) == shuffled(A_DECK * decks)
    for r, drawn in enumerate([A_DECK[5:30], A_DECK * decks + ["AS"]], start=1):
        shoe = shoe.refilled(drawn)
        assert list(fair_shuffle(shoe)) == shuffled(refill(decks, drawn), r)


def test_the_pages_record_verifies():
    assert differences(msgspec.json.decode(BLOCKS["json"], type=ShoeRecord)) == []
