import json

import pytest

from domain.game.rules import PRESETS
from tests.bot.cli import holecard, holecard_process


def odds(*arguments):
    run = holecard("odds", "--json", *arguments)
    assert (run.status, run.err) == (0, "")
    return json.loads(run.out)


def test_the_house_edge_of_a_preset():
    assert odds("--preset", "classic") == {"house_edge_pct": pytest.approx(1.928, abs=0.002), "side_bets_pct": {}}


def test_the_help_names_every_preset():
    said = "".join(holecard("odds", "--help").out.split())
    assert [name for name in PRESETS if name not in said] == []


def test_a_shoe_that_takes_side_bets_has_their_edges():
    edges = odds("--preset", "vegas")["side_bets_pct"]
    assert edges == pytest.approx({"pairs": 6.1093, "poker": 4.6210, "bust": 8.2462}, abs=1e-4)
    assert "Side bets: pairs 6.1093%, poker 4.6210%, bust 8.2462%" in holecard("odds").out


def test_rules_that_favour_the_players_say_so():
    run = holecard("odds", "--set", "decks=1", "--set", "Max-Split-Hands = 2")
    assert run.out.startswith("House edge: -0.")
    assert "favour the players" in run.out


def test_a_hand_has_a_value_for_each_legal_move_and_null_for_the_others():
    values = odds("--hand", "A 7", "--upcard", "9")
    assert list(values) == ["hit", "stand", "double", "split", "surrender", "best"]
    assert (values["split"], values["surrender"], values["best"]) == (None, pytest.approx(-0.5), "hit")
    assert values["double"] < values["stand"] < values["hit"] < 0


def test_a_changed_rule_changes_the_advice():
    hand = ["--hand", "10 6", "--upcard", "10"]
    assert [odds(*hand)["best"], odds(*hand, "--set", "surrender=none")["best"]] == ["surrender", "hit"]


def test_a_natural_can_only_stand():
    values = odds("--hand", "A K", "--upcard", "6")
    assert (values["stand"], values["hit"], values["best"]) == (1.5, None, "stand")


@pytest.mark.parametrize("hand", ["a,t", "AS KH", " A♠  10♥ ", "q a"])
def test_suits_case_and_commas_do_not_matter(hand):
    assert odds("--hand", hand, "--upcard", "k") == odds("--hand", "A 10", "--upcard", "10")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--preset", "macau"], "no preset macau"),
        (["--set", "decks"], "KEY=VALUE"),
        (["--set", "decks=" + "9" * 5000], "from 1 to 8"),
        (["--set", "jokers=2"], "no rule jokers"),
        (["--set", "hole_card=none"], "needs a hole card"),
        (["--hand", "A 7"], "together"),
        (["--upcard", "9"], "together"),
        (["--hand", "A 7", "--upcard", "9 9"], "one up card"),
        (["--hand", "A 11", "--upcard", "9"], "not a list of cards"),
        (["--hand", "A", "--upcard", "9"], "at least two cards"),
        (["--hand", "K Q 2", "--upcard", "9"], "bust"),
        (["--preset", "classic", "--hand", "2 2 2 2", "--upcard", "2"], "does not hold"),
    ],
)
def test_a_mistake_gets_a_sentence(arguments, cause):
    run = holecard("odds", *arguments)
    [sentence] = run.err.splitlines()
    assert (run.status, run.out) == (2, "")
    assert cause in sentence


def test_a_real_process_ranks_the_moves_for_a_person():
    run = holecard_process("odds", "--hand", "8 8", "--upcard", "6")
    rows = [row.split() for row in run.out.splitlines()[1:]]
    assert (run.status, rows[0][0], rows[0][-1]) == (0, "split", "best")
    assert [row[0] for row in rows[1:]] == ["stand", "hit", "surrender", "double"]
