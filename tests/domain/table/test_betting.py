"""Bets, the betting clock, and when the cards come."""

import pytest

from domain.amounts import Share
from domain.table.commands import CallForDeal, Repeat, SitOut, Withdraw
from domain.table.state import Phase, Recap
from domain.table.transition import escrow
from tests.domain.table.sitting import ANN, BOB, Sitting, pushes, refused


def after_a_round_of_two():
    game = Sitting(pushes(2, 2, 2))
    game.deal_in("ann", "bob")
    game.stand("ann", "bob")
    return game


def test_a_bet_is_taken_at_once_and_a_new_one_replaces_it():
    game = Sitting()
    game.bet("ann", amount=300)
    assert game.gains == {"ann": -300}
    game.bet("ann", amount=50)
    assert game.gains == {"ann": -50}
    assert escrow(game.table) == {ANN.account: 50}


@pytest.mark.parametrize("amount", [-10, 0, 9, 1001])
def test_a_bet_outside_the_limits_is_refused(amount):
    with refused("from 10 to 1,000"):
        Sitting().bet("ann", amount=amount)


@pytest.mark.parametrize(("percent", "free", "bet"), [(50, 301, 200), (100, 5000, 1000), (0, 300, 10)])
def test_a_share_counts_the_bet_it_replaces_and_stays_inside_the_limits(percent, free, bet):
    game = Sitting()
    game.bet("ann", amount=100)
    game.bet("ann", amount=Share(percent), free=free)
    assert game.bets == (("ann", bet),)


def test_same_bet_is_the_last_one_or_the_minimum_for_a_newcomer():
    game = after_a_round_of_two()
    game.bet("ann", "cat", amount=Repeat.SAME)
    assert game.bets == (("ann", 100), ("bob", 0), ("cat", 10))


def test_the_second_half_of_a_double_tap_does_not_bet_on_the_round_after():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.stand("ann")
    game.bet("ann", amount=Repeat.SAME, for_round=2)
    with refused("dealt already"):
        game.bet("ann", amount=Repeat.SAME, for_round=2)


def test_the_first_bet_starts_a_clock_of_20_seconds_that_brings_the_cards():
    game = Sitting(pushes(2))
    game.wait(100)
    game.bet("ann")
    game.wait(19)
    game.bet("bob", "ann")
    assert game.table.round is None
    game.wait(1)
    assert game.players == (ANN, BOB)


def test_only_a_bettor_can_call_for_the_deal():
    game = Sitting()
    game.bet("ann")
    with refused("Place a bet first"):
        game.deal("bob")


def test_deal_waits_for_a_seated_player_who_is_still_to_bet():
    game = after_a_round_of_two()
    game.bet("ann")
    with refused("Still to bet: bob"):
        game.deal("ann")


def test_an_old_deal_button_does_not_deal_the_next_round():
    game = after_a_round_of_two()
    game.bet("ann", "bob")
    with refused("dealt already"):
        game.do(CallForDeal(ANN.member, for_round=1))


@pytest.mark.parametrize("bob", [Sitting.bet, Sitting.leave])
def test_the_cards_come_by_themselves_once_the_last_players_have_bet_again_or_left(bob):
    game = after_a_round_of_two()
    game.wait(5)
    game.bet("ann")
    assert game.table.round_number == 1
    bob(game, "bob")
    assert game.table.round_number == 2


def test_with_too_few_players_the_table_says_so_and_keeps_waiting():
    game = Sitting(pushes(2), rules="classic")
    game.bet("ann")
    with refused("at least 2 players"):
        game.deal()
    game.wait(300)
    assert (game.view().round, game.view().enough_bets, game.gains) == (None, False, {"ann": -100})
    game.bet("bob")
    game.wait(20)
    assert game.players == (ANN, BOB)


def test_a_bet_made_during_a_round_is_for_the_next_whose_clock_starts_at_the_settlement():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.bet("bob")
    game.wait(25)
    assert game.players == (ANN,)
    game.stand("ann")
    assert game.clock == (Phase.BETTING, 45)
    game.wait(20)
    assert game.players == (BOB,)


def test_the_last_result_stays_in_view_until_the_next():
    game = Sitting("TS 9D TH 9H  TS 9D 7H TH")
    game.deal_in("ann")
    game.stand("ann")
    game.bet("ann")
    assert (game.to_act, game.view().recap) == (["ann"], Recap(18, ((ANN, 100),)))
    game.stand("ann")
    assert game.view().recap == Recap(19, ((ANN, -100),))


def test_where_several_play_the_result_is_shown_for_4_seconds_before_an_automatic_deal():
    game = after_a_round_of_two()
    game.wait(1)
    game.bet("ann", "bob")
    game.wait(2.9)
    assert game.table.round_number == 1
    game.wait(0.2)
    assert game.table.round_number == 2


def test_a_lone_player_who_has_seen_the_result_does_not_wait():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.stand("ann")
    game.bet("ann")
    assert game.table.round_number == 2


def test_a_lone_player_who_bet_ahead_is_shown_the_result_too():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.bet("ann")
    game.stand("ann")
    assert (game.table.round_number, game.clock) == (1, (Phase.RESULT, 4))
    game.wait(4)
    assert game.table.round_number == 2


def test_withdrawing_an_account_refunds_its_undealt_bet_and_no_other():
    game = Sitting(pushes(2))
    game.deal_in("ann", "bob")
    game.bet("ann", "bob", amount=30)
    game.do(Withdraw(frozenset({ANN.account})))
    assert game.gains == {"ann": -100, "bob": -130}


@pytest.mark.parametrize(
    ("last", "how", "bet"),
    [(101, Repeat.HALF, 50), (101, Repeat.DOUBLE, 202), (15, Repeat.HALF, 10), (600, Repeat.DOUBLE, 1000)],
)
def test_halving_or_doubling_the_last_bet_stays_inside_the_limits_and_a_second_tap_changes_nothing(last, how, bet):
    game = Sitting()
    game.bet("ann", amount=last)
    game.bet("ann", "ann", amount=how)
    assert (game.bets, game.gains) == ((("ann", bet),), {"ann": -bet})


def test_a_doubled_bet_that_has_been_dealt_is_the_last_bet():
    game = after_a_round_of_two()
    game.bet("ann", "bob", amount=Repeat.DOUBLE)
    game.deal()
    game.bet("ann", amount=Repeat.DOUBLE)
    game.bet("bob", amount=Repeat.SAME)
    assert game.bets == (("ann", 400), ("bob", 200))


def test_same_bet_is_remembered_after_the_seat_is_lost():
    game = Sitting(pushes(1, 1))
    for _ in range(2):
        game.bet("ann", amount=70)
        game.wait(50)
    assert game.seated == []
    game.bet("ann", amount=Repeat.SAME)
    assert game.table.round.boxes[0].bet == 70


def test_nobody_waits_for_a_player_who_sits_out_and_the_seat_is_kept():
    game = Sitting(pushes(2, 1, 1, 1))
    game.deal_in("ann", "bob")
    game.bet("bob")
    for number in 2, 3, 4:
        game.do(SitOut(BOB.member))
        game.stand(*game.to_act)
        game.stand(*game.to_act)
        game.bet("ann")
        game.wait(4)
        assert (game.table.round_number, game.players, game.seated) == (number, (ANN,), ["ann", "bob"])
    assert game.gains["bob"] == 0


def test_sitting_out_lasts_one_round_and_a_bet_undoes_it():
    game = after_a_round_of_two()
    game.do(SitOut(BOB.member))
    assert game.view().seats[1].sitting_out
    game.bet("bob")
    assert not game.view().seats[1].sitting_out
    game.do(SitOut(BOB.member))
    game.deal_in("ann")
    assert (game.players, game.view().seats[1].sitting_out) == ((ANN,), False)
