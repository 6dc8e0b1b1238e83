"""An absent player can neither stall the table nor gain by it."""

import pytest

from domain.table import restart_clock
from domain.table.commands import Expire
from domain.table.state import Clock, Ending, Wait
from tests.domain.table.sitting import Sitting, pushes


@pytest.mark.parametrize("seconds", [30, 10])
def test_when_the_turn_clock_runs_out_the_hand_stands(seconds):
    game = Sitting(pushes(2), turn_seconds=seconds)
    game.deal_in("ann", "bob")
    game.wait(seconds - 1)
    assert game.to_act == ["ann"]
    game.wait(1)
    assert (game.to_act, game.table.round.moves) == (["bob"], ((0, "stand"),))
    assert game.table.clock == Clock(Wait.DECISION, 2 * seconds)


def test_one_timeout_stands_all_of_a_players_split_hands():
    game = Sitting("8S TD 8H 9D 2S 3S")
    game.deal_in("ann")
    game.play("ann", "split")
    game.wait(30)
    assert (game.to_act, game.gains, game.seated) == ([], {"ann": -200}, ["ann"])


def test_each_decision_has_its_own_clock_and_the_old_one_cannot_strike():
    game = Sitting("2S TD 3H 9D 4S")
    game.deal_in("ann")
    old = game.table.clock
    game.wait(29)
    game.play("ann", "hit")
    game.do(Expire(old))
    assert (game.to_act, game.table.clock) == (["ann"], Clock(Wait.DECISION, 59))


def test_insurance_is_decided_on_one_clock_and_declined_when_it_runs_out():
    game = Sitting("TS TH AD 9S 9H KD")
    game.deal_in("ann", "bob")
    assert game.to_act == ["ann", "bob"]
    game.wait(20)
    game.play("bob", "insure")
    game.wait(10)
    assert game.gains == {"ann": -100, "bob": 0}


def test_two_rounds_without_a_bet_free_the_seat():
    game = Sitting(pushes(2, 1, 1))
    game.deal_in("ann", "bob")
    game.stand("ann", "bob")
    game.bet("ann")
    game.wait(20)
    game.stand("ann")
    assert game.seated == ["ann", "bob"]
    game.bet("ann")
    assert game.seated == ["ann"]


def test_two_timeouts_in_a_row_free_the_seat_and_refund_its_next_bet():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.wait(30)
    game.bet("ann")
    game.bet("ann")
    game.wait(30)
    assert (game.seated, game.gains, game.table.round_number) == ([], {"ann": 0}, 2)


def test_a_move_between_two_timeouts_keeps_the_seat():
    game = Sitting(pushes(1, 1, 1))
    game.deal_in("ann")
    game.wait(30)
    game.bet("ann")
    game.stand("ann")
    game.bet("ann")
    game.wait(30)
    assert game.seated == ["ann"]


def test_ten_minutes_without_a_deal_close_the_table_and_refund_its_bets():
    game = Sitting(rules="classic")
    game.wait(300)
    game.bet("ann")
    game.wait(299)
    assert game.table.ending is None
    game.wait(1)
    assert (game.table.ending, game.gains) == (Ending.IDLE, {"ann": 0})


def test_a_round_starts_the_ten_minutes_again():
    game = Sitting(pushes(1))
    game.wait(500)
    game.deal_in("ann")
    game.stand("ann")
    assert game.table.clock == Clock(Wait.IDLE, 1100)


def test_after_downtime_every_running_clock_starts_afresh():
    game = Sitting(pushes(2))

    def restarted():
        return restart_clock(game.table, 5000).clock

    assert restarted() == Clock(Wait.IDLE, 5600)
    game.bet("ann", "bob")
    assert restarted() == Clock(Wait.BETS, 5020)
    game.deal()
    assert restarted() == Clock(Wait.DECISION, 5030)
    game.bet("ann", "bob")
    game.stand("ann", "bob")
    assert restarted() == Clock(Wait.RESULT, 5004)


def test_after_downtime_a_newcomers_bet_does_not_cut_the_result_short():
    game = Sitting(pushes(2, 3))
    game.deal_in("ann", "bob")
    game.bet("ann", "bob")
    game.stand("ann", "bob")
    game.now = 5000
    game.table = restart_clock(game.table, game.now)
    game.bet("cat")
    assert (game.table.round_number, game.table.clock) == (1, Clock(Wait.RESULT, 5004))
