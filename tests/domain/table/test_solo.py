"""A table for one, with no turn clock."""

import pytest

from domain.table.commands import Withdraw
from domain.table.events import ShoeRetired
from domain.table.state import Closure
from tests.domain.table.sitting import ANN, BOB, Sitting, pushes, refused

ELEVEN_AGAINST_AN_ACE = "5S AD 6H 7D 9C"


def test_a_bet_is_dealt_at_once_whatever_the_rules_ask_for_and_nobody_else_sits():
    game = Sitting(pushes(1), solo=True, rules="classic")
    game.bet("ann")
    assert game.to_act == ["ann"]
    with refused("reserved"):
        game.bet("bob")


def test_after_ten_idle_minutes_the_clock_plays_the_hand_and_deals_no_other():
    game = Sitting(ELEVEN_AGAINST_AN_ACE, solo=True)
    game.bet("ann", "ann")
    game.wait(599)
    assert game.table.round.moves == ()
    game.wait(1)
    assert [move for _, move in game.table.round.moves] == ["decline", "hit", "stand"]
    game.wait(600)
    assert (game.gains, game.table.round_number, game.table.closure) == ({"ann": 100}, 1, Closure.IDLE)


@pytest.mark.parametrize(("reset", "gain"), [(ANN, 100), (BOB, -100)])
def test_a_reset_of_its_player_has_the_hand_played_at_once(reset, gain):
    game = Sitting(ELEVEN_AGAINST_AN_ACE, solo=True)
    game.bet("ann")
    game.do(Withdraw(frozenset({reset.account})))
    assert game.gains == {"ann": gain}


def test_leaving_settles_the_hand_and_closes_the_table():
    game = Sitting("TS TD 6H TC", solo=True)
    game.bet("ann")
    game.leave("ann")
    assert (game.gains, game.table.closure) == ({"ann": -100}, Closure.ASKED)


def test_its_player_sees_their_cards_and_only_the_legal_moves_under_face_down_rules():
    game = Sitting("TS TD 6H TC", solo=True, rules="pitch")
    game.bet("ann")
    round = game.view().round
    assert (round.boxes[0].hands[0].cards, "split" in round.offered) == (("TS", "6H"), False)


def test_every_round_has_a_new_shoe_so_that_none_can_be_counted():
    game = Sitting(pushes(1), pushes(1), solo=True)
    for _ in range(2):
        game.bet("ann")
        game.stand("ann")
    assert [retired.number for retired in game.happened(ShoeRetired)] == [1, 2]
