"""docs/fairness.md is enough to write a verifier from, and the one that was written from it agrees with the game."""

import hmac
import json
import re
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from domain.fairness.records import RoundRecord, ShoeRecord, shoe_record
from domain.fairness.verify import differences
from domain.game.hand import Move
from domain.game.house import HouseRound
from domain.game.round import Pace
from domain.game.rules import SWITCHES, Rules
from domain.game.shoe import Format, Shoe, commitment, fair_shuffle, open_shoe, seed_of
from domain.game.side_bets import PAY_TABLES, SIDE_BETS, offers_side_bets
from domain.game.versus import Bank, Showdown
from domain.game.wagers import Wager, WagerKind, own_wagers
from tests.domain.fairness import verifier
from tests.domain.fairness.verifier import DECK, refill_cards, sha256
from tests.domain.game.house_rules import random_settings

PAGE = (Path(__file__).parents[3] / "docs" / "fairness.md").read_text("utf-8")
RECORDS = re.findall(r"```json\n(.*?)```", PAGE, re.DOTALL)
VECTOR = dict(line.split(": ") for line in re.search(r"```text\n(.*?)```", PAGE, re.DOTALL)[1].splitlines())
SECRET, SEEDS = VECTOR["secret"], [VECTOR["first seed"], VECTOR["second seed"]]
SALT = ",".join(SEEDS)


def shuffled(cards, r=0, salt=SALT):
    return verifier.shuffled(cards, SECRET, salt, r)


def test_the_vector_follows_from_the_page():
    words = [VECTOR["first words"], VECTOR["second words"]]
    assert SEEDS == list(map(sha256, words)) == list(map(seed_of, words))
    assert VECTOR["seeds hash"] == sha256(SALT)
    assert VECTOR["commitment for six decks"] == sha256(f"holecard-shoe-2:6:{SECRET}") == commitment(6, SECRET)
    assert VECTOR["block 0"] == hmac.digest(SECRET.encode(), f"{SALT}:0:0".encode(), "sha256").hex()
    assert VECTOR["one deck"].split() == shuffled(DECK)
    assert VECTOR["six decks begin"].split() == shuffled(DECK * 6)[:13]
    assert VECTOR["six decks without seeds begin"].split() == shuffled(DECK * 6, salt="")[:13]
    refilled = shuffled(refill_cards(2, ["AS", "AS", "KC"]), r=1)
    assert VECTOR["two decks, first refill, after AS AS KC, begin"].split() == refilled[:13]


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_game_shuffles_and_refills_as_the_page_says(decks):
    shoe = open_shoe(decks, SECRET, SEEDS)
    assert list(fair_shuffle(shoe)) == shuffled(DECK * decks)
    for r, drawn in enumerate([DECK[5:30], DECK * decks + ["AS"]], start=1):
        shoe = shoe.refilled(drawn)
        assert list(fair_shuffle(shoe)) == shuffled(refill_cards(decks, drawn), r)


@pytest.mark.parametrize("place", [0, 1], ids=["this format", "the first format"])
def test_the_pages_records_verify(place):
    assert differences(msgspec.json.decode(RECORDS[place], type=ShoeRecord)) == []
    assert verifier.faults(json.loads(RECORDS[place])) == []


def test_the_page_gives_every_rule_and_pay_table():
    rules = PAGE.partition("### Rules")[2].partition("### Hands")[0]
    keys = {key for row in re.findall(r"^\| (`.*?) \|", rules, re.MULTILINE) for key in re.findall(r"\w+", row)}
    assert keys == set(Rules.__struct_fields__)
    times = re.findall(r"\| (\d+) \|$", PAGE, re.MULTILINE)
    assert [int(pays) for pays in times if pays != "0"] == [p for table in PAY_TABLES.values() for p in table.values()]


def random_wagers(random, rules, seat):
    bet = random.choice([1, 5, 100])
    side_bets = {kind: random.choice([0, 0, 1]) for kind in SIDE_BETS if offers_side_bets(rules)}
    backers = [
        Wager(WagerKind.BEHIND, account, 7, random.random() < 0.7) for account in range(random.choice([0, 0, 2]))
    ]
    return [*own_wagers(seat, bet, side_bets), *backers]


def random_shoe(random):
    """The record of a whole shoe, of either format, under random rules and random play."""
    rules, pace, secret = Rules(**random_settings(random)), random.choice(list(Pace)), random.randbytes(32).hex()
    shoe = random.choice([open_shoe(rules.decks, secret, SEEDS[:count]) for count in range(3)])
    shoe, rounds = Shoe(rules.decks, secret, "1001,1002", Format.FIRST) if random.random() < 0.2 else shoe, []
    while not rounds or not shoe.spent(rules.penetration):
        wagers = [random_wagers(random, rules, seat) for seat in range(random.randint(1, 8))]
        round = HouseRound.deal(rules, pace, shoe, wagers, fair_shuffle)
        while round.to_act:
            seat = random.choice(round.to_act)
            moves = [move for move in Move if round.objection(seat, move) is None]
            move = Move.SPLIT if Move.SPLIT in moves else random.choice(moves)
            round = round.play(seat, move, fair_shuffle, short={random.randrange(4)})
        rounds.append(RoundRecord.of(len(rounds) + 1, round))
        shoe = round.shoe
    return json.loads(msgspec.json.encode(shoe_record(shoe.commitment, secret, shoe.salt, rules, rounds)))


def alter(random, record):
    """A change that may or may not matter: a rule that never came into play does not."""
    round, switch = random.choice(record["rounds"]), random.choice(SWITCHES)
    match random.randrange(5):
        case 0:
            record["rules"][switch] ^= True
        case 1:
            round["moves"].reverse()
        case 2:
            round["bets"][0] += 1
        case 3:
            for backer in round.get("behind", ()):
                backer["follows"] ^= True
        case 4:
            record["rounds"].remove(round)


def test_both_verifiers_pass_honest_shoes_and_judge_altered_ones_alike():
    random, verdicts = Random(3), Counter()
    for _ in range(60):
        record = random_shoe(random)
        assert verifier.faults(record) == differences(msgspec.convert(record, ShoeRecord)) == []
        alter(random, record)
        fails = bool(verifier.faults(record))
        assert bool(differences(msgspec.convert(record, ShoeRecord))) is fails
        verdicts[fails] += 1
    assert min(verdicts[True], verdicts[False]) >= 10


def random_versus_shoe(random):
    kind, secret = random.choice([Showdown, Bank]), random.randbytes(32).hex()
    rules, rounds = Rules(decks=random.randint(1, 2)), []
    shoe = open_shoe(rules.decks, secret, SEEDS[:1])
    while not rounds or not shoe.spent(rules.penetration):
        seats = random.randint(2, 7)
        bets = [33] * seats if kind is Showdown else [*(random.randint(1, 99) for _ in range(seats)), 0]
        round = kind.deal(rules, Pace.TURNS, shoe, [own_wagers(*seat, {}) for seat in enumerate(bets)], fair_shuffle)
        while round.to_act:
            moves = [(seat, move) for seat in range(len(bets)) for move in Move if not round.objection(seat, move)]
            round = round.play(*random.choice(moves), fair_shuffle)
        rounds.append(RoundRecord.of(len(rounds) + 1, round))
        shoe = round.shoe
    return json.loads(msgspec.json.encode(shoe_record(shoe.commitment, secret, shoe.salt, rules, rounds)))


def test_both_verifiers_agree_on_showdowns_and_the_bank():
    random, failed = Random(4), 0
    for _ in range(150):
        record = random_versus_shoe(random)
        assert verifier.faults(record) == differences(msgspec.convert(record, ShoeRecord)) == []
        round = random.choice(record["rounds"])
        if round["moves"] and random.random() < 0.8:
            random.choice(round["moves"])[:] = random.randrange(8), random.choice(["hit", "stand", "open"])
        else:
            round["nets"][-1] += 1
        fails = bool(verifier.faults(record))
        assert bool(differences(msgspec.convert(record, ShoeRecord))) is fails
        failed += fails
    assert failed > 100
