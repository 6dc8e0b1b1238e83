"""A tournament's tables."""

import pytest

from domain.amounts import Share
from domain.table.commands import Abandon, SitOut, Withdraw
from domain.table.events import HeatEnded, RoundSettled, Unseated, Unseating
from domain.table.state import Closure, Heat, Phase
from tests.domain.table.sitting import ANN, BOB, CAT, Sitting, pushes, refused

FIRST_OF_TWO_WINS = "TS TH 9D TD 7C 9H"
LAST_OF_THREE_LOSES = "TS TH TC 9D TD KS 7C 9H"


def night(cards="", players=("ann", "bob"), rounds=3, **rules):
    return Sitting(cards, heat=Heat(rounds, chips=200), players=players, **rules)


def won(game):
    """The closure of a heat that has ended, and the names of those who won it."""
    [ended] = game.happened(HeatEnded)
    best = {one.player.name for one in ended.standings if one.place == 1 and one.decided and not one.left}
    return ended.closure, best if ended.closure is Closure.FINISHED else set()


def places(game):
    return [(standing.place, standing.player.name, standing.chips) for standing in game.view().standings]


def test_nobody_gets_in_after_the_start():
    game = night()
    with refused("not in this tournament"):
        game.bet("cat")


def test_stacks_are_apart_from_balances_and_statistics():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann")
    game.do(Withdraw(frozenset({ANN.account})))
    game.bet("bob")
    game.stand("ann", "bob")
    assert places(game) == [(1, "ann", 300), (2, "bob", 100)]
    assert game.gains == {}


def test_nobody_stakes_more_than_their_stack():
    game = night(pushes(2))
    with refused("takes 1 more, and you have 200 free"):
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
        dealt.append(game.players)
        game.stand(*(player.name for player in game.players))
    assert dealt == [(ANN, BOB, CAT), (BOB, CAT, ANN), (CAT, ANN, BOB)]
    assert [event.record.bets for event in game.happened(RoundSettled)] == [(10, 10, 10)] * 3


@pytest.mark.parametrize(("bet", "seated"), [(190, ["bob", "cat", "ann"]), (191, ["bob", "ann"])])
def test_a_player_who_cannot_cover_the_minimum_is_out(bet, seated):
    game = night(LAST_OF_THREE_LOSES, ["ann", "bob", "cat"])
    game.bet("ann", "bob", "cat", amount=bet)
    game.stand("ann", "bob", "cat")
    assert game.seated == seated
    assert places(game)[-1] == (3, "cat", 200 - bet)
    assert game.happened(Unseated) == ([] if "cat" in seated else [Unseated(CAT, Unseating.KNOCKED_OUT)])


def test_the_rest_play_on_when_they_are_fewer_than_the_rules_ask_for():
    game = night(pushes(2), ["ann", "bob", "cat"], min_players=3)
    game.leave("cat")
    game.bet("ann", "bob")
    assert game.players == (ANN, BOB)


def test_the_last_player_in_wins_at_once():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann", "bob", amount=200)
    game.stand("ann", "bob")
    assert won(game) == (Closure.FINISHED, {"ann"})


def test_a_player_who_leaves_is_paid_for_the_last_hand_but_comes_last():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann", "bob")
    game.leave("ann")
    game.stand("bob")
    assert places(game) == [(1, "bob", 100), (2, "ann", 300)]
    assert won(game) == (Closure.FINISHED, {"bob"})


def test_the_podium_comes_after_the_last_round_and_ties_are_shared():
    game = night(LAST_OF_THREE_LOSES, ["ann", "bob", "cat"], rounds=1)
    game.bet("ann", "bob", "cat")
    with refused("last round"):
        game.bet("ann")
    game.stand("ann", "bob", "cat")
    assert sorted(places(game)) == [(1, "ann", 300), (1, "bob", 300), (3, "cat", 100)]
    assert won(game) == (Closure.FINISHED, {"ann", "bob"})


def test_only_a_moderator_can_call_a_heat_off_and_it_then_has_no_winner():
    game = night(FIRST_OF_TWO_WINS)
    game.bet("ann", "bob")
    with refused("only a moderator"):
        game.close("ann")
    game.close("cat", moderator=True)
    game.stand("ann", "bob")
    assert won(game) == (Closure.ASKED, set())


def test_nobody_wins_by_being_left_alone_before_a_card_is_dealt():
    game = night()
    game.leave("bob")
    assert won(game) == (Closure.ASKED, set())


def test_an_abandoned_heat_says_so():
    game = night(pushes(2))
    game.bet("ann", "bob")
    game.do(Abandon())
    assert won(game) == (Closure.ABANDONED, set())


def test_a_finished_last_hand_counts_though_its_player_leaves():
    game = night(FIRST_OF_TWO_WINS, rounds=1)
    game.bet("ann", "bob")
    game.stand("ann")
    game.leave("ann")
    game.stand("bob")
    assert (places(game), won(game)) == ([(1, "ann", 300), (2, "bob", 100)], (Closure.FINISHED, {"ann"}))


def test_whoever_makes_no_decision_cannot_win_with_the_most_chips():
    game = night(FIRST_OF_TWO_WINS, rounds=1)
    game.bet("bob", amount=30)
    game.wait(50)
    game.stand("bob")
    assert (places(game), won(game)) == ([(1, "bob", 170), (2, "ann", 210)], (Closure.FINISHED, {"bob"}))
    assert [standing.wagered for standing in game.view().standings] == [30, 10]


def test_a_player_who_is_away_is_not_waited_for_until_they_bet_again():
    game = night(pushes(2, 2, 2))
    game.bet("bob")
    game.wait(50)
    game.stand("bob")
    game.bet("bob")
    game.wait(4)
    assert (game.table.round_number, game.to_act) == (2, ["bob"])
    game.stand("bob")
    assert game.table.live_round is None
    game.bet("ann", "bob")
    game.wait(4)
    assert game.to_act == ["ann"]


def test_a_heat_that_nobody_comes_to_ends_after_one_turn_without_a_winner():
    game = Sitting(pushes(3), heat=Heat(10, 200, first_bets_seconds=60), players=["ann", "bob", "cat"])
    assert game.clock == (Phase.BETTING, 60)
    game.wait(90)
    assert won(game) == (Closure.FINISHED, set())


def test_a_heat_has_no_side_bets_backers_or_sitting_out():
    game = night()
    with refused("does not take side bets"):
        game.bet("ann", side={"pairs": 5})
    with refused("Nobody can be backed"):
        game.back("cat")
    with refused("dealt in to every round"):
        game.do(SitOut(ANN.member))


def test_a_tie_before_the_final_goes_to_who_bet_more_and_then_to_the_earlier_entrant():
    game = Sitting(pushes(3), heat=Heat(1, 200, number=1), players=["ann", "bob", "cat"])
    game.bet("ann", "bob", amount=50)
    game.bet("cat", amount=60)
    game.stand("ann", "bob", "cat")
    assert places(game) == [(1, "cat", 200), (2, "ann", 200), (3, "bob", 200)]


def test_a_last_round_whose_hands_were_stood_because_the_table_was_lost_has_no_winner():
    game = night(FIRST_OF_TWO_WINS, rounds=1)
    game.bet("ann", "bob")
    game.stand("ann")
    game.do(Abandon())
    assert won(game) == (Closure.ABANDONED, set())


def test_a_last_round_that_is_played_out_counts_though_the_table_was_told_to_close():
    game = night(FIRST_OF_TWO_WINS, rounds=1)
    game.bet("ann", "bob")
    game.close("cat", moderator=True)
    game.stand("ann", "bob")
    assert won(game) == (Closure.FINISHED, {"ann"})
