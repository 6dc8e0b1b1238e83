"""Tournaments."""

import pytest

from domain.amounts import Share
from domain.table.commands import Withdraw
from domain.table.events import NightWon, RoundSettled
from domain.table.state import Ending, Night
from tests.domain.table.sitting import ANN, BOB, CAT, Sitting, pushes, refused

FIRST_OF_TWO_WINS = "TS TH 9D TD 7C 9H"
LAST_OF_THREE_LOSES = "TS TH TC 9D TD KS 7C 9H"


def night(cards="", players=("ann", "bob"), rounds=3, **rules):
    game = Sitting(cards, night=Night(rounds, chips=200), **rules)
    game.join(*players)
    game.start()
    return game


def places(game):
    return [(place, standing.player.name, standing.chips) for place, standing in game.view().standings]


def test_the_lobby_needs_two_players_and_one_of_them_to_start():
    game = Sitting(night=Night(3, 200))
    game.join("ann")
    with refused("joined already"):
        game.join("ann")
    with refused("has not started"):
        game.bet("ann")
    with refused("at least 2 players"):
        game.start()
    game.join("bob")
    with refused("Join first"):
        game.start("cat")


def test_nobody_gets_in_after_the_start():
    game = night()
    with refused("started already"):
        game.join("cat")
    with refused("not in this tournament"):
        game.bet("cat")


def test_a_lobby_that_never_starts_closes_without_a_winner():
    game = Sitting(night=Night(3, 200))
    game.join("ann", "bob")
    game.wait(600)
    assert (game.table.ending, game.events) == (Ending.IDLE, [])


def test_stacks_are_apart_from_balances_and_statistics():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann")
    game.do(Withdraw(frozenset({ANN.account})))
    game.bet("bob")
    game.stand("ann", "bob")
    assert places(game) == [(1, "ann", 300), (2, "bob", 100)]
    assert game.gains == {}
    assert [event.results for event in game.happened(RoundSettled)] == [()]


def test_nobody_stakes_more_than_their_stack():
    game = night(pushes(2))
    with refused("takes 201 more, and you have 200 free"):
        game.bet("ann", amount=201)
    game.bet("ann", "bob", amount=Share(100), free=10**6)
    assert game.view().round.offered == {"hit", "stand", "surrender"}
    with refused("takes 200 more, and you have 0 free"):
        game.play("ann", "split")


def test_the_first_seat_rotates_and_a_missed_bet_is_the_minimum():
    game = night(pushes(3, 3, 3), ["ann", "bob", "cat"])
    dealt = []
    for _ in range(3):
        game.wait(20)
        dealt.append(game.table.players)
        game.wait(90)
    assert dealt == [(ANN, BOB, CAT), (BOB, CAT, ANN), (CAT, ANN, BOB)]
    assert [event.record.bets for event in game.happened(RoundSettled)] == [(10, 10, 10)] * 3


@pytest.mark.parametrize(("bet", "seated"), [(190, ["bob", "cat", "ann"]), (191, ["bob", "ann"])])
def test_a_player_who_cannot_cover_the_minimum_is_out(bet, seated):
    game = night(LAST_OF_THREE_LOSES, ["ann", "bob", "cat"])
    game.bet("ann", "bob", "cat", amount=bet)
    game.stand("ann", "bob", "cat")
    assert game.seated == seated
    assert places(game)[-1] == (3, "cat", 200 - bet)


def test_the_rest_play_on_when_they_are_fewer_than_the_rules_ask_for():
    game = night(pushes(2), ["ann", "bob", "cat"], min_players=3)
    game.leave("cat")
    game.bet("ann", "bob")
    assert game.table.players == (ANN, BOB)


def test_the_last_player_in_wins_at_once():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann", "bob", amount=200)
    game.stand("ann", "bob")
    assert (game.table.ending, game.happened(NightWon)) == (Ending.FINISHED, [NightWon((ANN.account,))])


def test_a_player_who_leaves_is_paid_for_the_last_hand_but_comes_last():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann", "bob")
    game.leave("ann")
    game.stand("bob")
    assert places(game) == [(1, "bob", 100), (2, "ann", 300)]
    assert game.happened(NightWon) == [NightWon((BOB.account,))]


def test_the_podium_comes_after_the_last_round_and_ties_are_shared():
    game = night(LAST_OF_THREE_LOSES, ["ann", "bob", "cat"], rounds=1)
    game.bet("ann", "bob", "cat")
    with refused("last round"):
        game.bet("ann")
    game.stand("ann", "bob", "cat")
    assert sorted(places(game)) == [(1, "ann", 300), (1, "bob", 300), (3, "cat", 100)]
    assert [set(won.accounts) for won in game.happened(NightWon)] == [{ANN.account, BOB.account}]


def test_a_night_that_is_closed_early_has_no_winner():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann", "bob")
    game.close("ann")
    game.stand("ann", "bob")
    assert (game.table.ending, game.happened(NightWon)) == (Ending.CLOSED, [])
