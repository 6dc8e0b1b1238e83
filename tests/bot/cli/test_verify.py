import json
from random import Random

import msgspec
import pytest

from domain.fairness.records import RoundRecord, shoe_record
from domain.game.hand import Move
from domain.game.house import HouseRound
from domain.game.round import Pace
from domain.game.rules import Rules
from domain.game.shoe import Format, Shoe, commitment, fair_shuffle, open_shoe, seed_of, sha256
from domain.game.side_bets import SIDE_BETS
from domain.game.wagers import Wager, WagerKind, own_wagers
from tests.bot.cli import holecard, holecard_process

SECRET, SEEDS = "5e" * 32, [seed_of("lucky socks"), seed_of("행운")]
ONE_DECK, FIRST_FORMAT = open_shoe(1, SECRET, SEEDS), Shoe(1, SECRET, "1001,1002", Format.FIRST)


def dealt_shoe(shoe=ONE_DECK, pace=Pace.TURNS, seats=2, penetration=50, rounds_after_cut=0):
    """The record of a shoe, dealt to players who double on 11 and hit to 17. With four decks seat 0 has every wager."""
    random, rules, rounds = Random(1), Rules(decks=shoe.decks, penetration=penetration), []
    wagers = [own_wagers(seat, 100) for seat in range(seats)]
    if shoe.decks >= 4:
        wagers[0] = [
            *own_wagers(0, 100, dict.fromkeys(SIDE_BETS, 10)),
            *(Wager(WagerKind.BEHIND, n, 30) for n in (8, 9)),
        ]
    while not shoe.spent(penetration) or (rounds_after_cut := rounds_after_cut - 1) >= 0:
        round = HouseRound.deal(rules, pace, shoe, wagers, fair_shuffle)
        while round.to_act:
            index = random.choice(round.to_act)
            points = round.boxes[index].hands[0].total.points
            wishes = [Move.DECLINE, *[Move.DOUBLE] * (points == 11), Move.HIT if points < 17 else Move.STAND]
            move = next(wish for wish in wishes if not round.objection(index, wish))
            round = round.play(index, move, fair_shuffle, short={9})
        rounds.append(RoundRecord.of(len(rounds) + 1, round))
        shoe = round.shoe
    return json.loads(msgspec.json.encode(shoe_record(shoe.commitment, shoe.secret, shoe.salt, rules, rounds)))


@pytest.fixture
def record():
    return dealt_shoe()


@pytest.fixture
def verify(tmp_path):
    def run(content):
        file = tmp_path / "shoe.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return holecard("verify", file)

    return run


def faults(run):
    headline, *found = run.out.splitlines()
    assert (run.status, headline) == (1, "This shoe does not verify.")
    return found


def alter_card(round, place):
    """Puts another card in this place, counted from 1, and gives the sentence that should name it."""
    cards = round["cards"].split()
    due, cards[place - 1] = cards[place - 1], "2C" if cards[place - 1] == "AS" else "AS"
    round["cards"] = " ".join(cards)
    return f"Round {round['number']}: card {place} is {cards[place - 1]}, but the shoe gives {due}."


def test_an_honest_shoe_verifies_and_shows_what_to_compare(record):
    run = holecard_process("verify", "-", stdin=json.dumps(record).encode())
    assert (run.status, run.out[:8]) == (0, "Verified")
    assert run.out.splitlines()[2:] == [
        f"Commitment: {commitment(1, SECRET)}",
        f"Seeds: {sha256(','.join(SEEDS))}",
        *(f"  from {seed}" for seed in SEEDS),
    ]


@pytest.mark.parametrize(("shoe", "caveat"), [(FIRST_FORMAT, "on trust"), (open_shoe(1, SECRET), "the host alone")])
def test_a_shoe_that_no_player_had_a_say_in_verifies_and_says_so(verify, shoe, caveat):
    run = verify(dealt_shoe(shoe))
    assert (run.status, caveat in run.out) == (0, True)


def test_another_order_cannot_be_dealt_under_the_codes_that_the_table_showed(verify, record):
    shown = {key: record[key] for key in ("commitment", "seeds_hash")}
    forgeries = {
        "seeds do not match": open_shoe(1, SECRET, [*SEEDS, seed_of("the host's")]),
        "they give none": open_shoe(1, SECRET),
        "secret does not match": open_shoe(2, SECRET, SEEDS),
        "does not match the commitment": FIRST_FORMAT,
        "not 64 lowercase hex": Shoe(1, f"holecard-shoe-2:1:{SECRET}", "any salt", Format.FIRST),
    }
    for cause, shoe in forgeries.items():
        [fault] = faults(verify(dealt_shoe(shoe) | shown))
        assert cause in fault


@pytest.mark.parametrize(("round", "place"), [(0, 1), (1, 5)])
def test_an_altered_card_is_named(verify, record, round, place):
    sentence = alter_card(record["rounds"][round], place)
    assert faults(verify(record)) == [sentence]


@pytest.mark.parametrize("key", ["secret", "commitment"])
def test_an_altered_secret_or_commitment_is_named(verify, record, key):
    [fault] = faults(verify(record | {key: "0" * 64}))
    assert fault.startswith("The secret does not match the commitment")


def test_an_altered_salt_is_named(verify):
    assert "this salt" in faults(verify(dealt_shoe(FIRST_FORMAT) | {"salt": "1001,1003"}))[-1]


def test_a_shoe_with_every_wager_verifies(verify):
    record = dealt_shoe(open_shoe(8, SECRET), penetration=85)
    assert any(round["behind"][1]["missed"] for round in record["rounds"])
    assert verify(record).status == 0


@pytest.mark.parametrize(
    ("key", "changes", "cause"),
    [
        ("side_bets", {"net": 7}, "seat 1's pairs bet was paid +7"),
        ("side_bets", {"amount": 101}, "at most the main bet"),
        ("side_bets", {"kind": "poker"}, "the same side bet twice"),
        ("side_bets", {"kind": "insurance"}, "insurance is not a side bet"),
        ("side_bets", {"seat": 2}, "seat 3, which has no bet"),
        ("behind", {"seat": 7}, "seat 8, which has no bet"),
        ("behind", {"net": 7}, "backer 1 of seat 1 was paid +7"),
        ("behind", {"missed": [99]}, "backer 1 of seat 1 is said to have missed"),
    ],
)
def test_an_altered_side_bet_or_backer_is_named(verify, key, changes, cause):
    record = dealt_shoe(open_shoe(4, SECRET), penetration=1)
    record["rounds"][0][key][0] |= changes
    [fault] = faults(verify(record))
    assert cause in fault


def test_every_altered_payout_is_named(verify, record):
    owed = [round["nets"][1] for round in record["rounds"]]
    for round in record["rounds"]:
        round["nets"][1] = 7
    assert faults(verify(record)) == [
        f"Round {number}: seat 2 was paid +7, but its cards and bet give {net:+}." for number, net in enumerate(owed, 1)
    ]


def test_an_altered_bet_shows_in_its_payout(verify, record):
    round = next(round for round in record["rounds"] if round["nets"][0] == -100)
    round["bets"][0] = 300
    [fault] = faults(verify(record))
    assert fault == f"Round {round['number']}: seat 1 was paid -100, but its cards and bet give -300."


@pytest.mark.parametrize(
    ("alter", "cause"),
    [
        (lambda round: round["moves"].pop(), "its moves end before the round does"),
        (lambda round: round["moves"].append([0, "hit"]), "seat 1 could not hit. That round is over"),
        (lambda round: round["moves"].insert(0, [1, "stand"]), "seat 2 could not stand. It is not your turn"),
        (lambda round: round["moves"].insert(0, [2, "hit"]), "seat 3, which has no bet"),
        (lambda round: round.update(cards="\0" + round["cards"]), r"card 1 is '\x00"),
        (lambda round: round["nets"].pop(), "1 payouts for 2 bets"),
        (lambda round: round.update(cards=round["cards"] + " AS"), "cards, but its moves take"),
    ],
)
def test_a_round_that_does_not_play_out_as_listed_is_named(verify, record, alter, cause):
    alter(record["rounds"][0])
    [fault] = faults(verify(record))
    assert fault.startswith("Round 1: ")
    assert cause in fault


def test_a_missing_round_is_named(verify, record):
    del record["rounds"][1]
    assert faults(verify(record))[0].startswith("Round 3 follows round 1")


def test_a_record_without_rounds_does_not_verify(verify, record):
    assert "no rounds" in faults(verify(record | {"rounds": []}))[0]


def test_a_round_dealt_after_the_cut_card_is_named(verify):
    record = dealt_shoe(rounds_after_cut=1)
    assert faults(verify(record)) == [f"Round {len(record['rounds'])} was dealt after the cut card."]


def test_a_together_round_verifies_only_with_its_moves_in_their_order(verify):
    record = dealt_shoe(FIRST_FORMAT, Pace.TOGETHER, seats=8)
    assert verify(record).status == 0
    record["rounds"][0]["moves"].sort(key=lambda move: move[0])
    assert faults(verify(record))[0].startswith("Round 1: ")


def test_the_cards_of_a_refill_are_checked_too(verify):
    record = dealt_shoe(seats=8, penetration=85)
    assert sum(len(round["cards"].split()) for round in record["rounds"]) > 52
    assert verify(record).status == 0
    last = record["rounds"][-1]
    sentence = alter_card(last, len(last["cards"].split()))
    assert faults(verify(record)) == [sentence]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_record_saved_by_a_windows_editor_verifies(verify, record, encoding):
    assert verify(json.dumps(record, indent=2).replace("\n", "\r\n").encode(encoding)).status == 0


GOOD = json.dumps(dealt_shoe()).encode()
NOT_RECORDS = {
    "empty": (b"", "is empty"),
    "cut short": (GOOD[:-20], "truncated"),
    "binary": (bytes(range(256)), "malformed"),
    "another format": (GOOD.replace(b"shoe-2", b"shoe-3"), "$.format"),
    "a seed that is no hash": (GOOD.replace(b'"seeds": ["', b'"seeds": ["a,'), "$.seeds[0]"),
    "impossible rules": (GOOD.replace(b'"decks": 1', b'"decks": 99'), "decks must be"),
    "a huge bet": (GOOD.replace(b'"bets": [100', b'"bets": [' + b"9" * 4300), "$.rounds[0].bets[0]"),
    "a huge seat": (GOOD.replace(b'"moves": [[0', b'"moves": [[' + b"9" * 4300), "$.rounds[0].moves[0][0]"),
    "a negative seat": (GOOD.replace(b'"moves": [[0', b'"moves": [[-1'), "$.rounds[0].moves[0][0]"),
    "deep nesting": (b'{"note": ' + b"[" * 100_000, "nested too deeply"),
    "too large": (GOOD.ljust(2**22 + 1), "over 4 MiB"),
}


@pytest.mark.parametrize(("content", "cause"), NOT_RECORDS.values(), ids=NOT_RECORDS)
def test_a_file_that_is_no_record_gets_a_sentence(verify, content, cause):
    run = verify(content)
    [sentence] = run.err.splitlines()
    assert (run.status, run.out) == (2, "")
    assert "shoe.json is " in sentence
    assert cause in sentence
