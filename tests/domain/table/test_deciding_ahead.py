"""Choosing a first move before the turn comes."""

from statistics import median

import pytest

from domain.game.hand import Move
from domain.table import restart_clock
from domain.table.commands import CancelPlan, Play
from domain.table.events import ChipsMoved, MovePlanned, PlanDropped, RoundSettled
from domain.table.playing import hand_to_decide
from domain.table.state import Phase
from tests.benchmarks import pace
from tests.domain.table.sitting import BOB, CAT, PLAYERS, Sitting, refused


def three_hands(**rules):
    """Ann has 5, Bob 11 and Cat 20, against a 9."""
    game = Sitting("2S 5H TC 9D 3S 6H TD 9H 2C 3C 4C", **rules)
    game.deal_in("ann", "bob", "cat")
    return game


def test_choices_are_played_when_their_turns_come_however_the_others_move():
    game = three_hands()
    game.play("cat", "stand")
    game.play("bob", "double")
    game.play("ann", "hit")
    game.table = restart_clock(game.table, game.now)
    game.stand("ann")
    [settled] = game.happened(RoundSettled)
    assert settled.record.moves == ((0, "hit"), (0, "stand"), (1, "double"), (2, "stand"))
    assert settled.record.by_clock == ()


def test_a_choice_is_private_and_costs_nothing_until_it_is_played():
    game = three_hands()
    shown, game.events = game.view(), []
    game.play("bob", "double")
    assert (game.view(), game.events) == (shown, [MovePlanned(BOB, "double")])
    assert (game.private("bob").planned, game.private("cat").planned) == ("double", None)
    game.stand("ann")
    assert [(moved.free, moved.optional) for moved in game.happened(ChipsMoved)] == [(-100, True)]


def test_a_choice_can_be_changed_or_taken_back_until_the_turn():
    game = three_hands()
    game.play("bob", "double")
    game.play("bob", "stand")
    game.play("cat", "stand")
    game.do(CancelPlan(CAT.member))
    game.stand("ann")
    assert (game.table.round.moves, game.to_act) == (((0, "stand"), (1, "stand")), ["cat"])
    with refused("Your turn has come"):
        game.do(CancelPlan(CAT.member))


def test_only_the_first_move_is_chosen_ahead_and_the_next_has_a_whole_turn():
    game = three_hands()
    game.play("bob", "hit")
    game.wait(29)
    game.stand("ann")
    assert (game.to_act, game.clock, game.private("bob").planned) == (["bob"], (Phase.PLAYING, 59), None)


def test_a_choice_that_can_no_longer_be_paid_for_leaves_the_turn_to_its_player():
    game = three_hands()
    game.play("bob", "double")
    game.free["bob"] = 99
    game.stand("ann")
    assert (game.to_act, game.gains["bob"], game.private("bob").planned) == (["bob"], -100, None)


def test_an_illegal_move_cannot_be_chosen():
    game = three_hands()
    with refused("equal value"):
        game.play("bob", "split")
    assert game.private("bob").moves == {"hit", "stand", "double", "surrender"}


def test_the_second_half_of_a_double_tap_does_not_follow_the_choice_that_was_played():
    game = three_hands()
    game.play("bob", "hit", seen=0)
    game.stand("ann")
    with refused("had moved on"):
        game.play("bob", "hit", seen=0)


def test_a_player_who_leaves_stands_whatever_they_had_chosen():
    game = three_hands()
    game.play("bob", "double")
    game.leave("bob")
    game.stand("ann")
    assert game.table.round.moves == ((0, "stand"), (1, "stand"))


@pytest.mark.parametrize("rules", [{}, {"face_down": True}])
def test_a_hint_can_be_taken_ahead_but_not_once_the_hand_is_over(rules):
    game = three_hands(**rules)
    assert hand_to_decide(game.table, CAT.member) == (game.table.round, 2)
    game.stand("ann", "bob")
    with refused("finished playing"):
        hand_to_decide(game.table, BOB.member)


@pytest.mark.slow
def test_eight_players_who_decide_ahead_finish_a_round_in_25_simulated_seconds():
    assert median(pace.round_seconds(200, seed=0, ahead=True)) <= pace.TARGET_SECONDS


def test_nobody_pays_for_a_button_that_said_free():
    game = Sitting("5S TH TD 6H 6D 7D 9C", rules="free-bet")
    game.deal_in("ann", "bob")
    with refused("not free"):
        game.do(Play(PLAYERS["bob"].member, Move.DOUBLE, 1, 0, free=True))
    game.do(Play(PLAYERS["ann"].member, Move.DOUBLE, 1, 0, free=True))
    assert (game.to_act, game.gains) == (["bob"], {"ann": -100, "bob": -100})


def test_a_move_that_cannot_be_paid_for_is_not_taken_ahead():
    game = Sitting("TS 5H TD TH 6D 7D")
    game.deal_in("ann", "bob")
    game.free = {"bob": 99}
    with refused("Not enough chips"):
        game.play("bob", "double")


def test_a_player_is_told_of_a_move_chosen_ahead_that_can_no_longer_be_paid_for():
    game = Sitting("TS 5H TD TH 6D 7D")
    game.deal_in("ann", "bob")
    game.play("bob", "double")
    game.free = {"bob": 99}
    game.stand("ann")
    assert game.happened(PlanDropped) == [PlanDropped(PLAYERS["bob"], Move.DOUBLE)]
    assert game.private("bob").dropped_plan is Move.DOUBLE
