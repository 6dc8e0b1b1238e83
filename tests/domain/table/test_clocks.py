"""An absent player can neither stall the table nor gain by it."""

import pytest

from domain.table import restart_clock
from domain.table.clocks import seconds_left
from domain.table.commands import EndRound, Expire
from domain.table.events import RoundSettled, Unseated, Unseating
from domain.table.state import Closure, Phase
from tests.domain.table.sitting import ANN, BOB, Sitting, pushes, refused


@pytest.mark.parametrize("seconds", [30, 10])
def test_when_the_turn_clock_runs_out_the_hand_stands(seconds):
    game = Sitting(pushes(2), turn_seconds=seconds)
    game.deal_in("ann", "bob")
    game.wait(seconds - 1)
    assert game.to_act == ["ann"]
    game.wait(1)
    assert (game.to_act, game.table.round.moves) == (["bob"], ((0, "stand"),))
    assert game.clock == (Phase.PLAYING, 2 * seconds)


def test_one_timeout_stands_all_of_a_players_split_hands():
    game = Sitting("8S TD 8H 9D 9S TS")
    game.deal_in("ann")
    game.play("ann", "split")
    game.wait(30)
    assert (game.to_act, game.gains, game.seated) == ([], {"ann": -200}, ["ann"])


def test_each_decision_has_its_own_clock_and_the_old_one_cannot_strike():
    game = Sitting("2S TD 3H 9D 4S")
    game.deal_in("ann")
    old = game.table.deadline
    game.wait(29)
    game.play("ann", "hit")
    game.do(Expire(old))
    assert (game.to_act, game.clock) == (["ann"], (Phase.PLAYING, 59))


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
    assert (game.seated, game.happened(Unseated)) == (["ann"], [Unseated(BOB, Unseating.MISSED_ROUNDS)])


def test_two_timeouts_in_a_row_free_the_seat_and_refund_its_next_bet():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.wait(30)
    game.bet("ann")
    game.bet("ann")
    game.wait(30)
    assert (game.seated, game.gains, game.table.round_number) == ([], {"ann": 0}, 2)
    assert game.happened(Unseated) == [Unseated(ANN, Unseating.TIMEOUTS)]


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
    assert game.table.closure is None
    game.wait(1)
    assert (game.table.closure, game.gains) == (Closure.IDLE, {"ann": 0})


def test_a_round_starts_the_ten_minutes_again():
    game = Sitting(pushes(1))
    game.wait(500)
    game.deal_in("ann")
    game.stand("ann")
    assert game.clock == (Phase.IDLE, 1100)


def test_after_downtime_every_running_clock_starts_afresh():
    game = Sitting(pushes(2))

    def restarted():
        table = restart_clock(game.table, 5000)
        return table.phase, table.deadline

    assert restarted() == (Phase.IDLE, 5600)
    game.bet("ann", "bob")
    assert restarted() == (Phase.BETTING, 5020)
    game.deal()
    assert restarted() == (Phase.PLAYING, 5030)
    game.bet("ann", "bob")
    game.stand("ann", "bob")
    assert restarted() == (Phase.RESULT, 5004)


def test_after_downtime_a_newcomers_bet_does_not_cut_the_result_short():
    game = Sitting(pushes(2, 3))
    game.deal_in("ann", "bob")
    game.bet("ann", "bob")
    game.stand("ann", "bob")
    game.now = 5000
    game.table = restart_clock(game.table, game.now)
    game.bet("cat")
    assert (game.table.round_number, game.clock) == (1, (Phase.RESULT, 5004))


@pytest.mark.parametrize(
    ("cards", "moves"),
    [
        ("2S TD 3H 9D 6C 2C", ["hit", "hit", "stand"]),
        ("5S TD 6H 9D TC", ["hit"]),
        ("2S TD 3H 9D AC", ["hit", "stand"]),
        ("AS TD 2H 9D", ["stand"]),
        ("TS TD 2H 9D", ["stand"]),
    ],
    ids=["5, 11, 13", "11, 21", "5, soft 16", "soft 13", "12"],
)
def test_the_clock_hits_a_hard_11_or_less_and_then_stands(cards, moves):
    game = Sitting(cards)
    game.deal_in("ann")
    game.wait(30)
    [settled] = game.happened(RoundSettled)
    assert [move for _, move in settled.record.moves] == moves
    assert game.view().round.boxes[0].timed_out


def test_the_record_marks_the_moves_that_no_player_chose():
    game = Sitting("2S TH TC 9D 3S TS TD 9H 2C 8C")
    game.deal_in("ann", "bob", "cat")
    game.leave("cat")
    game.play("ann", "hit")
    game.wait(30)
    game.stand("bob")
    [settled] = game.happened(RoundSettled)
    assert settled.record.moves == ((0, "hit"), (0, "hit"), (0, "stand"), (1, "stand"), (2, "stand"))
    assert settled.record.by_clock == (1, 2, 4)


@pytest.mark.parametrize(("free", "short"), [(99, (0,)), (100, ())])
def test_the_record_marks_a_move_made_without_the_chips_for_another(free, short):
    game = Sitting("5S 6D 6H TD 2C TC")
    game.deal_in("ann")
    game.free["ann"] = free
    game.play("ann", "hit")
    game.stand("ann")
    assert game.happened(RoundSettled)[0].record.short == short


def test_when_the_wall_clock_is_set_back_no_wait_grows_by_it():
    game = Sitting(pushes(2, 2))
    game.now = 5000
    game.deal_in("ann", "bob")
    game.stand("ann", "bob")
    game.now -= 3600
    assert seconds_left(game.table, game.now) < 610
    game.bet("ann", "bob")
    assert game.clock == (Phase.RESULT, 1404)


def test_a_player_who_loses_the_seat_over_insurance_still_has_a_low_hand_hit():
    game = Sitting(f"{pushes(1)} 5S AD 6H 7D 9C")
    game.deal_in("ann")
    game.wait(30)
    game.bet("ann")
    game.wait(30)
    assert ([move for _, move in game.table.round.moves], game.seated) == (["decline", "hit", "stand"], [])


def test_a_player_who_loses_the_seat_over_insurance_is_not_told_that_the_hand_stands():
    game = Sitting(f"{pushes(2)} TS 5S AD TH 6H 7D TC")
    game.deal_in("ann", "bob")
    game.stand("ann")
    game.wait(30)
    game.bet("ann", "bob")
    game.wait(4)
    game.play("ann", "decline")
    game.wait(30)
    assert game.seated == ["ann"]
    with refused("the clock plays your hand"):
        game.play("bob", "hit")


def test_one_absence_under_an_ace_is_one_timeout():
    game = Sitting("TS AD 9H 7D")
    game.deal_in("ann")
    game.wait(60)
    assert game.table.live_round is None
    assert [seat.timeouts for seat in game.table.seats] == [1]


def test_a_moderator_has_the_clock_play_every_hand_now():
    game = Sitting("5S TH TD 6H 9H 7D 9C", turn_seconds=300)
    game.deal_in("ann", "bob")
    game.do(EndRound())
    assert game.gains == {"ann": 100, "bob": 100}
    assert game.seated == ["ann", "bob"]
    with refused("No round"):
        game.do(EndRound())
