"""Whole rounds: the worked cases in rounds.jsonl, and random ones against an independent referee."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from domain.fairness.records import RoundRecord, stacked
from domain.fairness.replay import Script, replay
from domain.game.cards import DECK
from domain.game.hand import Move
from domain.game.house import HouseRound
from domain.game.round import Pace, Stage
from domain.game.rules import Rules
from domain.game.settlement import Outcome
from domain.game.side_bets import SIDE_BETS, Hit
from domain.game.wagers import Wager, WagerKind, most_to_follow, own_wagers
from tests.domain.game.house_rules import random_settings
from tests.domain.game.referee import referee

CASES = [json.loads(line) for line in Path(__file__).with_name("rounds.jsonl").read_text("utf-8").splitlines()]
# A fair shoe seldom deals a resplit or a natural against a natural, so most of these are crooked.
RANK_MIXES = ["A23456789TJQK", "A23456789TJQK", "AAT", "A8K", "A2356", "A45TQ", "AA223", "QKA2"]
AMOUNTS = [1, 2, 3, 5, 7, 99, 100, 10**9 - 1]


def cases(key):
    return [pytest.param(case, id=case["title"]) for case in CASES if key in case]


@pytest.mark.parametrize("case", cases("nets"))
def test_a_worked_round_gives_its_result(case):
    assert [result.net for result in replay(msgspec.convert(case, Script)).results()] == case["nets"]


@pytest.mark.parametrize("case", cases("refused"))
def test_a_round_with_an_illegal_move_is_refused(case):
    with pytest.raises(ValueError, match=r"ann cannot|left over"):
        replay(msgspec.convert(case, Script))


def random_seat(random):
    side_bets = {kind: random.choice([0, 0, 0, 1, 7]) for kind in SIDE_BETS}
    behind = [(random.choice(AMOUNTS), random.random() < 0.7) for _ in range(random.choice([0, 0, 1, 3]))]
    return {"bet": random.choice(AMOUNTS), "behind": behind, **side_bets}


def wagers_of(number, seat):
    """An account is a seat's number, with 0 for its player or else the backer's number."""
    own = own_wagers((number, 0), seat["bet"], {kind: seat[kind] for kind in SIDE_BETS})
    return own + [Wager(WagerKind.BEHIND, (number, who), *backer) for who, backer in enumerate(seat["behind"], start=1)]


def refereed_round(seed):
    """Plays a random round, asserting that the game asks, charges and pays just as the referee does."""
    random = Random(seed)
    settings, ranks = random_settings(random), random.choice(RANK_MIXES)
    cards = random.choices([card for card in DECK if card[0] in ranks], k=400)
    seats = [random_seat(random) for _ in range(random.randint(1, 8))]
    shoe, shuffle = stacked(cards)
    round = HouseRound.deal(
        Rules(**settings), Pace.TURNS, shoe, [wagers_of(*seat) for seat in enumerate(seats)], shuffle
    )
    charged = round.stakes()

    def decide(seat, options):
        nonlocal round
        assert round.to_act[:1] == (seat,), f"seed {seed}"
        assert [move for move in Move if round.objection(seat, move) is None] == options, f"seed {seed}"
        move = Move("split" if "split" in options and random.random() < 0.6 else random.choice(options))
        broke = {who for who in (1, 2, 3) if random.random() < 0.2}
        charged[seat, 0] += round.price(seat, move)
        charged.update({who: due for who, due in round.prices_to_follow(seat, move).items() if who[1] not in broke})
        round = round.play(seat, move, shuffle, short={(seat, who) for who in broke})
        return move, broke

    nets, dealer = referee(settings, cards, seats, decide)
    assert round.stage is Stage.OVER, f"seed {seed}"
    paid = [[result.net, *(payout.net for payout in result.behind)] for result in round.results()]
    assert (paid, list(round.dealer)) == (nets, dealer), f"seed {seed}"
    assert round.stakes() == charged, f"seed {seed}"
    return round


@pytest.fixture(scope="module")
def rounds():
    return [refereed_round(seed) for seed in range(2000)]


def test_random_rounds_under_random_rules_agree_with_the_referee(rounds):
    met = Counter()
    for round in rounds:
        met.update(move for _, move in round.moves)
        for box, result in zip(round.boxes, round.results(), strict=True):
            met.update([len(box.hands), *result.outcomes, *(payout.hit for payout in result.side_bets)])
            met.update("free hand" for hand in box.hands if hand.free)
            met.update("missed" for backer in box.backers if backer.missed)
            assert all(payout.net >= -payout.staked for payout in result.payouts)
    in_this_game = {*Move, *Outcome} - {Move.OPEN, Outcome.FIVE_CARDS}
    assert min(met[event] for event in (*in_this_game, 1, 2, 3, 4, "free hand", "missed")) >= 50
    assert min(met[hit] for hit in Hit) >= 2


def test_a_rounds_record_plays_it_again(rounds):
    for round in rounds[:300]:
        record = msgspec.json.decode(msgspec.json.encode(RoundRecord.of(1, round)), type=RoundRecord)
        *_, again = record.steps(round.rules)
        assert RoundRecord.of(1, again) == record


def test_following_never_costs_more_than_a_backer_was_told(rounds):
    for round in rounds:
        for box in round.boxes:
            for backer in box.backers:
                assert box.staked_by(backer) <= backer.amount + most_to_follow(round.rules, backer.amount)


@pytest.mark.parametrize(
    ("changes", "bets"),
    [
        ({}, 7),
        ({"free_bets": True}, 7),
        ({"free_bets": True, "double_on": "9-11"}, 3),
        ({"double_after_split": False}, 3),
        ({"max_split_hands": 1}, 1),
        ({"max_split_hands": 1, "double_on": "none"}, 0),
    ],
)
def test_the_most_that_following_can_cost(changes, bets):
    assert most_to_follow(Rules(**changes), 50) == 50 * bets
