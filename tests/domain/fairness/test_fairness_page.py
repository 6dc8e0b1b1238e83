"""docs/fairness.md is enough to write a verifier from: the functions here follow its words, not the game's code."""

import hashlib
import hmac
import re
from pathlib import Path

import msgspec
import pytest

from domain.fairness.records import ShoeRecord
from domain.fairness.verify import differences
from domain.game.rules import Rules
from domain.game.seeds import seed_of
from domain.game.shoe import commitment, fair_shuffle, open_shoe
from domain.game.side_bets import PAY_TABLES

PAGE = (Path(__file__).parents[3] / "docs" / "fairness.md").read_text("utf-8")
RECORDS = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
VECTOR = dict(line.split(": ") for line in re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1].splitlines())
SECRET, SEEDS = VECTOR["secret"], [VECTOR["first seed"], VECTOR["second seed"]]
SALT = ",".join(SEEDS)
A_DECK = [rank + suit for suit in "SHDC" for rank in "A23456789TJQK"]


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def block(r, b, salt=SALT):
    return hmac.new(SECRET.encode(), f"{salt}:{r}:{b}".encode(), hashlib.sha256).digest()


def shuffled(cards, r=0, salt=SALT):
    stream = b"".join(block(r, b, salt) for b in range(len(cards)))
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
    words = [VECTOR["first words"], VECTOR["second words"]]
    assert SEEDS == list(map(sha256, words)) == list(map(seed_of, words))
    assert VECTOR["seeds hash"] == sha256(SALT)
    assert VECTOR["commitment for six decks"] == sha256(f"holecard-shoe-2:6:{SECRET}") == commitment(6, SECRET)
    assert VECTOR["block 0"] == block(0, 0).hex()
    assert VECTOR["one deck"].split() == shuffled(A_DECK)
    assert VECTOR["six decks begin"].split() == shuffled(A_DECK * 6)[:13]
    assert VECTOR["six decks without seeds begin"].split() == shuffled(A_DECK * 6, salt="")[:13]
    refilled = shuffled(refill(2, ["AS", "AS", "KC"]), r=1)
    assert VECTOR["two decks, first refill, after AS AS KC, begin"].split() == refilled[:13]


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_game_shuffles_and_refills_as_the_page_says(decks):
    shoe = open_shoe(decks, SECRET, SEEDS)
    assert list(fair_shuffle(shoe)) == shuffled(A_DECK * decks)
    for r, drawn in enumerate([A_DECK[5:30], A_DECK * decks + ["AS"]], start=1):
        shoe = shoe.refilled(drawn)
        assert list(fair_shuffle(shoe)) == shuffled(refill(decks, drawn), r)


@pytest.mark.parametrize("place", [0, 1], ids=["this format", "the first format"])
def test_the_pages_records_verify(place):
    assert differences(msgspec.json.decode(RECORDS[place], type=ShoeRecord)) == []


def test_the_page_gives_every_rule_and_pay_table():
    rules = PAGE.partition("### Rules")[2].partition("### Hands")[0]
    keys = {key for row in re.findall(r"^\| (`.*?) \|", rules, re.MULTILINE) for key in re.findall(r"\w+", row)}
    assert keys == set(Rules.__struct_fields__)
    times = re.findall(r"\| (\d+) \|$", PAGE, re.MULTILINE)
    assert [int(pays) for pays in times if pays != "0"] == [p for table in PAY_TABLES.values() for p in table.values()]
