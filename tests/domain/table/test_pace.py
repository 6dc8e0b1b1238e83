"""Who may move when, and which presses are stale."""

from domain.game.hand import Move
from domain.game.round import Pace
from domain.table.commands import Play
from tests.domain.table.sitting import ANN, NAMES, Sitting, pushes, refused

LOW_CARDS = "2S 2H TD 3S 3H 9D 2D 2C 3D 3C 4C 4D 5C"


def low_hands(pace):
    game = Sitting(LOW_CARDS, pace=pace)
    game.deal_in("ann", "bob")
    return game


def test_in_turns_a_press_out_of_turn_draws_no_card_and_one_without_a_hand_is_refused():
    game = low_hands(Pace.TURNS)
    game.play("bob", "hit")
    assert game.table.round.moves == ()
    with refused("no hand in this round"):
        game.play("cat", "hit")


def test_in_turns_a_press_that_predates_the_players_own_last_move_is_stale():
    game = low_hands(Pace.TURNS)
    game.stand("ann")
    game.play("bob", "hit", seen=0)
    with refused("had moved on"):
        game.play("bob", "hit", seen=0)


def test_a_button_of_the_last_round_does_nothing_in_this_one():
    game = Sitting(pushes(1, 1))
    game.deal_in("ann")
    game.bet("ann")
    game.stand("ann")
    game.wait(4)
    with refused("round is over"):
        game.do(Play(ANN.member, Move.STAND, round_number=1, moves_seen=0))


def test_together_eight_presses_on_one_message_all_land():
    game = Sitting(pushes(8), pace=Pace.TOGETHER)
    game.deal_in(*NAMES[:8])
    assert game.to_act == NAMES[:8]
    for name in reversed(NAMES[:8]):
        game.play(name, "stand", seen=0)
    assert game.gains == dict.fromkeys(NAMES[:8], 0)


def test_together_a_press_is_stale_only_if_it_predates_the_players_own_last_move():
    game = low_hands(Pace.TOGETHER)
    game.play("bob", "hit", seen=0)
    game.play("ann", "hit", seen=0)
    with refused("had moved on"):
        game.play("ann", "hit", seen=1)
    game.play("bob", "hit", seen=1)
    assert [box.hands[0].cards for box in game.table.round.boxes] == [("2S", "3S", "2C"), ("2H", "3H", "2D", "3D")]


def test_together_everyone_shares_one_clock():
    game = low_hands(Pace.TOGETHER)
    game.wait(29)
    game.play("bob", "hit")
    game.wait(1)
    assert (game.to_act, game.gains) == ([], {"ann": -100, "bob": -100})


def test_together_the_clock_starts_again_after_insurance():
    game = Sitting("TS TH AD 9S 9H 7D", pace=Pace.TOGETHER)
    game.deal_in("ann", "bob")
    game.wait(25)
    game.play("ann", "decline", seen=0)
    with refused("once everyone has decided"):
        game.stand("ann")
    game.play("bob", "insure", seen=0)
    assert (game.to_act, game.table.deadline) == (["ann", "bob"], 55)
