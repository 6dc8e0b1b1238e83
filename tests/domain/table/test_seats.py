"""Sitting down, leaving, and closing the table."""

from dataclasses import replace

import msgspec
import pytest

from domain.table.commands import Abandon, Bet, Forget, Leave, Repeat, Seed
from domain.table.standings import MOST_VISITORS
from domain.table.state import Closure, Player
from tests.domain.table.sitting import ANN, BOB, NAMES, Sitting, pushes, refused

BOTH_WIN = "TS TH 9D TD TC 9H"


def test_a_table_has_eight_seats():
    game = Sitting()
    game.bet(*NAMES[:8])
    with refused("all 8 seats are taken"):
        game.bet("ivy")
    game.leave("ann")
    game.bet("ivy")
    assert game.seated == NAMES[1:]


def test_reserved_seats_are_for_the_guests():
    game = Sitting(guests=(ANN.member, BOB.member))
    game.bet("bob")
    with refused("reserved"):
        game.bet("cat")


def test_a_name_typed_with_the_bet_replaces_the_display_name():
    game = Sitting()
    game.bet("ann", typed_name=" pobi ")
    game.bet("ann")
    assert game.seated == ["pobi"]


@pytest.mark.parametrize(("name", "cause"), [("\u200b", "nothing visible"), ("ANN", "already taken")])
def test_an_invisible_or_taken_name_is_refused(name, cause):
    game = Sitting()
    game.bet("ann")
    with refused(cause):
        game.bet("bob", typed_name=name)


def test_a_name_stays_taken_while_its_hand_is_on_the_table():
    game = Sitting(pushes(2))
    game.deal_in("ann", "bob")
    game.leave("bob")
    with refused("already taken"):
        game.bet("cat", typed_name="bob")


def test_two_members_with_one_display_name_are_told_apart():
    game = Sitting()
    game.bet("ann")
    game.do(Bet(Player(50, 150, "ann"), amount=100))
    assert game.seated == ["ann", "ann (2)"]


def test_play_goes_on_when_the_opener_leaves():
    game = Sitting(pushes(1))
    game.bet("ann", "bob")
    game.leave("ann")
    game.wait(20)
    assert game.to_act == ["bob"]


def test_leaving_before_the_deal_refunds_the_bet():
    game = Sitting()
    game.bet("ann")
    game.leave("ann")
    assert (game.gains, game.seated) == ({"ann": 0}, [])
    with refused("not seated"):
        game.leave("ann")


def test_leaving_mid_round_stands_the_hand_and_refunds_only_the_next_bet():
    game = Sitting("TS TH 9D 2D TC 9H")
    game.deal_in("ann", "bob")
    game.bet("ann", amount=30)
    game.leave("ann")
    assert game.to_act == ["bob"]
    game.stand("bob")
    assert game.gains == {"ann": -100, "bob": 100}


def test_sitting_down_again_does_not_bring_a_left_hand_back():
    game = Sitting(pushes(2))
    game.deal_in("ann", "bob")
    game.leave("bob")
    game.bet("bob")
    with refused("your hand is played for you"):
        game.play("bob", "hit")


@pytest.mark.parametrize(
    ("seated", "closer", "moderator"),
    [(["ann", "bob"], "ann", False), (["bob"], "cat", True), (["bob"], "bob", False), ([], "cat", False)],
    ids=["the seated opener", "a moderator", "the only player", "anyone, at an empty table"],
)
def test_who_may_close_the_table(seated, closer, moderator):
    game = Sitting()
    game.bet(*seated)
    game.close(closer, moderator)
    assert (game.table.closure, game.gains) == (Closure.ASKED, dict.fromkeys(seated, 0))
    with refused("has closed"):
        game.bet("ann")


@pytest.mark.parametrize("closer", ["ann", "bob", "dan"], ids=["the opener, not seated", "a player", "a passer-by"])
def test_who_may_not_close_the_table(closer):
    game = Sitting()
    game.bet("bob", "cat")
    with refused("Others are seated"):
        game.close(closer)


def test_closing_mid_round_lets_the_round_finish_first():
    game = Sitting(BOTH_WIN)
    game.deal_in("ann", "bob")
    game.bet("cat")
    game.close("ann")
    with refused("closes after the round"):
        game.bet("bob")
    game.stand("ann", "bob")
    assert (game.table.closure, game.gains) == (Closure.ASKED, {"ann": 100, "bob": 100, "cat": 0})


def test_an_abandoned_table_stands_every_hand_and_pays():
    game = Sitting(BOTH_WIN)
    game.deal_in("ann", "bob")
    game.do(Abandon())
    assert (game.table.closure, game.gains) == (Closure.ABANDONED, {"ann": 100, "bob": 100})


def test_a_forgotten_member_leaves_no_name_or_id_and_is_still_paid():
    zed = Player(987654321, 150, "Zed")
    game = Sitting(BOTH_WIN, guests=(ANN.member, zed.member))
    game.bet("ann")
    game.do(Bet(zed, amount=100))
    game.deal()
    game.do(Seed(zed.member, "words"))
    game.do(Forget(zed.member))
    game.stand("ann")
    snapshot = msgspec.json.encode(game.table).decode()
    assert "Zed" not in snapshot
    assert str(zed.member) not in snapshot
    assert [(player.account, net) for player, net in game.table.recap.nets] == [(ANN.account, 100), (150, 100)]


def test_a_table_reserved_for_one_member_stays_reserved_when_they_are_forgotten():
    game = Sitting(guests=(BOB.member,))
    game.do(Forget(BOB.member))
    with refused("reserved"):
        game.bet("cat")


def test_the_evening_is_won_by_the_best_net_whether_or_not_the_seat_was_kept():
    game = Sitting("TS TH 9D 2D TC 9H  TS 9D TH 9H")
    game.deal_in("ann", "bob")
    game.stand("ann", "bob")
    game.leave("bob")
    game.bet("ann", amount=150)
    game.wait(4)
    game.stand("ann")
    game.bet("cat")
    game.close("ann")
    assert [(one.player.name, one.net, one.rounds) for one in game.view().evening] == [("bob", 100, 1), ("ann", 50, 2)]


def test_a_crowd_that_comes_and_goes_does_not_grow_the_table_or_displace_its_winner():
    game = Sitting("TS 9D TH 9H")
    game.deal_in("ann")
    game.stand("ann")
    game.leave("ann")
    game.bet("bob")
    for number in range(1000, 1100):
        game.do(Bet(Player(number, number, "passer-by"), 10))
        game.do(Leave(number))
    assert len(game.table.visitors) == MOST_VISITORS
    assert game.view().evening[0].player == ANN


def test_a_seat_takes_its_members_present_nickname_unless_a_name_was_typed():
    game = Sitting()
    game.bet("ann")
    game.bet("bob", typed_name="Ace")
    for player in ANN, BOB:
        game.do(Bet(replace(player, name="Zed"), 100))
    assert game.seated == ["Zed", "Ace"]
    game.do(Bet(replace(BOB, name="Zed"), 100, typed_name=""))
    assert game.seated == ["Zed", "Zed (2)"]


def test_a_typed_name_outlasts_a_seat_that_the_clock_took():
    game = Sitting(pushes(1, 1))
    game.bet("ann", typed_name="Ace")
    game.wait(50)
    game.bet("ann")
    game.wait(50)
    assert game.seated == []
    game.bet("ann", amount=Repeat.SAME)
    assert game.seated == ["Ace"]
