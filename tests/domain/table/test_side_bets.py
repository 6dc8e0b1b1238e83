"""Side bets at a table."""

import pytest

from domain.amounts import Share
from domain.table.commands import Repeat
from domain.table.transition import escrow
from tests.domain.table.sitting import ANN, Sitting, pushes, refused

PAIR_THAT_LOSES = "8S TD 8S TH"


def test_side_bets_are_taken_with_the_main_bet_and_paid_at_the_settlement():
    game = Sitting(PAIR_THAT_LOSES)
    game.bet("ann", side={"pairs": 10, "poker": 20, "bust": 30})
    game.deal()
    assert (game.gains, escrow(game.table)) == ({"ann": -160}, {ANN.account: 160})
    game.stand("ann")
    assert game.gains == {"ann": -100 + 250 - 20 - 30}
    assert [side.net for side in game.view().round.boxes[0].side_bets] == [250, -20, -30]


@pytest.mark.parametrize(
    ("table", "side", "cause"),
    [({}, 101, "at most the main bet"), ({"decks": 2}, 10, "4 decks or more"), ({"side_bets": False}, 10, "not take")],
)
def test_a_side_bet_that_the_table_cannot_take_is_refused(table, side, cause):
    with refused(cause):
        Sitting(**table).bet("ann", side={"pairs": side})


@pytest.mark.parametrize(
    ("how", "bet", "side"), [(Repeat.SAME, 100, 25), (Repeat.HALF, 50, 12), (Repeat.DOUBLE, 200, 50)]
)
def test_a_repeated_bet_repeats_its_side_bets(how, bet, side):
    game = Sitting(pushes(1))
    game.bet("ann", side={"pairs": 25})
    game.deal()
    game.bet("ann", amount=how)
    [seat] = game.view().seats
    assert (seat.bet, seat.side_bets) == (bet, {"pairs": side})


def test_all_in_leaves_room_for_the_side_bets_and_leaving_refunds_them():
    game = Sitting()
    game.bet("ann", amount=Share(100), free=500, side={"bust": 20})
    assert (game.bets, game.gains) == ((("ann", 480),), {"ann": -500})
    game.leave("ann")
    assert game.gains == {"ann": 0}


@pytest.mark.parametrize(("face_down", "hit"), [(False, "suited pair"), (True, None)])
def test_a_hit_shows_at_the_deal_but_face_down_only_once_the_cards_turn(face_down, hit):
    game = Sitting(f"{PAIR_THAT_LOSES} 2C", face_down=face_down)
    game.bet("ann", side={"pairs": 10, "bust": 10})
    game.deal()
    assert [side.hit for side in game.view().round.boxes[0].side_bets] == [hit, None]
    game.play("ann", "split")
    assert [side.hit for side in game.view().round.boxes[0].side_bets] == ["suited pair", None]
