"""Betting behind a seated player."""

import msgspec
import pytest

from domain.amounts import Share
from domain.table.commands import Back, Follow, Forget, Sit, SitOut, Withdraw
from domain.table.events import ChipsMoved
from domain.table.round_view import BackersView
from domain.table.state import Player
from domain.table.transition import escrow
from tests.domain.table.sitting import ANN, BOB, CAT, Sitting, pushes, refused

DOUBLE_THAT_WINS = "5S TD 6H 8D TC"


def backed(cards="", **backers):
    """Ann has bet 100. Each backer has 50 behind her, and follows or not."""
    game = Sitting(cards)
    game.bet("ann")
    for name, follows in backers.items():
        game.back(name, follows=follows)
    return game


def test_a_backer_is_paid_with_the_hand_and_sees_their_own_result():
    game = backed(DOUBLE_THAT_WINS, bob=True, cat=False)
    assert (game.view().backers, escrow(game.table).total()) == (BackersView(2, 100), 200)
    game.deal()
    game.play("ann", "double")
    assert game.gains == {"ann": 200, "bob": 100, "cat": 50}
    assert game.view().round.backers == BackersView(2, 150, 150)
    assert [game.private(name).backed_net for name in ("bob", "cat", "dan")] == [100, 50, None]


def test_a_backer_who_cannot_afford_to_follow_stays_flat_and_blocks_nothing():
    game = backed(DOUBLE_THAT_WINS, bob=True, cat=True)
    game.deal()
    game.free.update(bob=49, cat=50)
    game.play("ann", "double")
    assert game.gains == {"ann": 200, "bob": 50, "cat": 100}


def test_backers_follow_a_double_that_was_chosen_ahead():
    game = Sitting("TS 5S TD TH 6H 8D TC")
    game.bet("cat", "ann")
    game.back("bob")
    game.deal()
    game.free.update(ann=100, bob=50)
    game.play("ann", "double")
    game.stand("cat")
    raises = [(moved.account, moved.optional) for moved in game.happened(ChipsMoved) if moved.cause == "raise"]
    assert raises == [(ANN.account, True), (BOB.account, True)]


def test_a_new_backing_replaces_the_last_and_sitting_down_cancels_it():
    game = backed(bob=True)
    game.back("bob", amount=Share(100), free=250)
    assert game.gains["bob"] == -300
    game.events.clear()
    game.bet("bob", amount=320)
    assert [moved.free for moved in game.happened(ChipsMoved)] == [-20]
    assert game.view().backers is None


@pytest.mark.parametrize(
    ("who", "details", "cause"),
    [("ann", {}, "You have a seat"), ("bob", {"backed": "cat"}, "no seat"), ("bob", {"amount": 9}, "from 10 to")],
)
def test_a_backing_that_the_table_cannot_take_is_refused(who, details, cause):
    with refused(cause):
        backed().back(who, **details)


def test_a_table_takes_100_backers():
    game = backed()
    for number in [*range(1000, 1100), 1000]:
        game.do(Back(Player(number, number, "backer"), ANN.member, 10, True))
    with refused("has 100 backers"):
        game.back("bob")


def test_backing_closes_at_the_deal_so_a_later_one_is_for_the_next_hand():
    game = backed("TS 9D TH 9H")
    game.deal()
    game.back("bob")
    game.stand("ann")
    assert (game.gains["bob"], game.private("bob").backing.amount) == (-50, 50)


@pytest.mark.parametrize(
    "event",
    [
        lambda game: game.leave("ann"),
        lambda game: game.leave("bob"),
        lambda game: game.do(Sit(BOB)),
        lambda game: game.close("ann"),
        lambda game: game.do(Withdraw(frozenset({BOB.account}))),
        lambda game: game.do(Forget(BOB.member)),
        lambda game: (game.do(SitOut(ANN.member)), game.deal_in("cat")),
    ],
    ids=[
        "the player leaves",
        "the backer leaves",
        "the backer sits",
        "a close",
        "a reset",
        "an erasure",
        "the player is not dealt in",
    ],
)
def test_an_undealt_stake_comes_back(event):
    game = backed(pushes(1), bob=True)
    event(game)
    assert (game.gains["bob"], game.table.backings) == (0, ())


def test_a_backer_who_leaves_keeps_the_dealt_stake_and_follows_no_more():
    game = backed(DOUBLE_THAT_WINS, bob=True)
    game.deal()
    game.leave("bob")
    game.play("ann", "double")
    assert game.gains["bob"] == 50


def test_a_forgotten_backer_leaves_no_name_and_is_still_paid():
    game = backed(DOUBLE_THAT_WINS, cat=False)
    game.deal()
    game.do(Forget(CAT.member))
    game.play("ann", "double")
    assert ('"cat"' in msgspec.json.encode(game.table).decode(), game.gains["cat"]) == (False, 50)


def test_whether_to_follow_is_chosen_before_the_deal():
    game = backed(DOUBLE_THAT_WINS, bob=False)
    game.do(Follow(BOB.member, True))
    game.deal()
    with refused("before the deal"):
        game.do(Follow(BOB.member, False))
    game.play("ann", "double")
    assert game.gains["bob"] == 100


def test_a_backer_whose_player_leaves_sees_the_refund_and_not_the_bet_before():
    game = Sitting("TS TD TH 7D")
    game.bet("ann")
    game.back("bob")
    game.deal()
    game.stand("ann")
    assert (game.private("bob").backed_net, game.private("bob").refunded) == (50, None)
    game.back("bob", amount=70)
    game.leave("ann")
    assert (game.private("bob").backed_net, game.private("bob").refunded) == (None, 70)
    game.bet("cat")
    game.back("bob", "cat")
    assert game.private("bob").refunded is None
