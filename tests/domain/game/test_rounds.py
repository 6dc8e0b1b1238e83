"""Whole rounds: the worked cases in rounds.jsonl, and random ones against an independent referee."""

import json
from collections import Counter
from pathlib import Path
from random import Random

import msgspec
import pytest

from domain.fairness.records import stacked
from domain.fairness.replay import Script, replay
from domain.game.cards import DECK
from domain.game.hand import Move
from domain.game.round import Pace, Stage, deal, play
from domain.game.rules import Rules
from domain.game.settlement import Outcome, settle
from domain.game.wagers import own_wagers
from tests.domain.game.house_rules import random_settings
from tests.domain.game.referee import referee

CASES = [json.loads(line) for line in Path(__file__).with_name("rounds.jsonl").read_text("utf-8").splitlines()]
# A fair shoe seldom deals a resplit or a natural against a natural, so most of these are crooked.
RANK_MIXES = ["A23456789TJQK", "A23456789TJQK", "AAT", "A8K", "A2356", "A45TQ"]


def cases(key):
    return [pytest.param(case, id=case["title"]) for case in CASES if key in case]


@pytest.mark.parametrize("case", cases("nets"))
def test_a_worked_round_gives_its_result(case):
    assert [result.net for result in settle(replay(msgspec.convert(case, Script)))] == case["nets"]


@pytest.mark.parametrize("case", cases("refused"))
def test_a_round_with_an_illegal_move_is_refused(case):
    with pytest.raises(ValueError, match=r"ann cannot|left over"):
        replay(msgspec.convert(case, Script))


def refereed_round(seed):
    """Plays a random round, asserting that the game asks and pays just as the referee does."""
    random = Random(seed)
    settings, ranks = random_settings(random), random.choice(RANK_MIXES)
    cards = random.choices([card for card in DECK if card[0] in ranks], k=400)
    bets = [random.choice([1, 2, 3, 5, 7, 99, 100, 10**9 - 1]) for _ in range(random.randint(1, 8))]
    shoe, shuffle = stacked(cards)
    round = deal(Rules(**settings), Pace.TURNS, shoe, [own_wagers(*bet) for bet in enumerate(bets)], shuffle)

    def decide(seat, options):
        nonlocal round
        assert round.to_act[:1] == (seat,), f"seed {seed}"
        assert [move for move in Move if round.objection(seat, move) is None] == options, f"seed {seed}"
        move = "split" if "split" in options and random.random() < 0.6 else random.choice(options)
        round = play(round, seat, Move(move), shuffle)
        return move

    nets, dealer = referee(settings, cards, bets, decide)
    assert round.stage is Stage.OVER, f"seed {seed}"
    assert ([result.net for result in settle(round)], list(round.dealer)) == (nets, dealer), f"seed {seed}"
    return round


def test_random_rounds_under_random_rules_agree_with_the_referee():
    met = Counter()
    for round in map(refereed_round, range(2000)):
        met.update(move for _, move in round.moves)
        met.update(outcome for result in settle(round) for outcome in result.outcomes)
        met.update(len(box.hands) for box in round.boxes)
    assert min(met[event] for event in (*Move, *Outcome, 1, 2, 3, 4)) >= 50
