"""Heats, the cut, winners and prizes."""

import pytest

from domain.tournament import sign_up, stages
from domain.tournament.state import MOST_PLAYERS, Phase, Reason, TableReady
from tests.domain.tournament.lobby import NOW, ORGANISER, drawn, lobby, open_tables, play_stage, started


@pytest.mark.parametrize(
    ("players", "tables"), [(2, [1]), (8, [1]), (9, [2, 1]), (30, [4, 1]), (33, [5, 2, 1]), (200, [25, 7, 2, 1])]
)
def test_stages_follow_until_one_table_is_left(players, tables):
    tournament = started(players)
    while not tournament.is_over:
        tournament = play_stage(tournament)
    assert [len(stage) for stage in tournament.stages] == tables
    assert stages.stages_for(players) == len(tables)
    assert (tournament.phase, tournament.winners) == (Phase.FINISHED, (1000,))


def test_any_number_is_drawn_into_the_fewest_even_heats():
    full = lobby(MOST_PLAYERS)
    for players in range(2, MOST_PLAYERS + 1):
        heats = drawn(stages.begin_stage(full, range(1000, 1000 + players)))
        sizes = list(map(len, heats))
        assert sorted(account for heat in heats for account in heat) == list(range(players))
        assert max(sizes) <= min(8, min(sizes) + 1)
        assert players > 8 * (len(heats) - 1)


def test_the_winners_of_heats_are_spread_over_the_next_stage():
    assert drawn(play_stage(started(48))) == [[0, 2, 4, 6, 8, 10], [1, 3, 5, 7, 9, 11]]


def test_a_heat_lists_its_players_in_the_order_in_which_they_joined():
    assert drawn(play_stage(started(9), chips=lambda n: n)) == [[5, 6, 7, 8]]


def test_the_absent_the_departed_and_the_withdrawn_give_up_their_places_to_the_next():
    tournament = sign_up.withdraw(started(9), 1)
    assert drawn(play_stage(tournament, absent=[0], left=[2])) == [[3, 4, 5, 6]]


def test_a_heat_of_absent_players_sends_nobody_on():
    assert drawn(play_stage(started(9), absent=[0, 2, 4, 6, 8])) == [[1, 3]]


def test_the_only_one_to_go_on_has_won():
    assert play_stage(started(9), absent=range(8)).winners == (1008,)


def test_an_absent_player_cannot_win_with_the_most_chips():
    assert play_stage(started(2), absent=[0]).winners == (1001,)


@pytest.mark.parametrize("players", [2, 9])
def test_nobody_wins_if_nobody_plays(players):
    assert play_stage(started(players), absent=range(9)).reason is Reason.NOBODY_PLAYED


def test_being_left_alone_before_the_first_card_is_no_win():
    ended = play_stage(started(2), rounds=0, left=[1])
    assert (ended.reason, ended.winners) == (Reason.NOBODY_PLAYED, ())


def test_a_finalist_whose_rivals_all_leave_has_a_walkover():
    assert play_stage(play_stage(started(9)), rounds=0, left=[0, 1, 2], absent=[3]).winners == (1003,)


def test_a_heat_that_has_lost_all_but_one_player_needs_no_table():
    tournament = sign_up.start(lobby(9), ORGANISER)
    for member in 1, 3, 5:
        tournament = sign_up.withdraw(tournament, member)
    tournament = stages.move_on(tournament, NOW)
    assert [heat.is_waiting for heat in tournament.heats] == [True, False]
    assert [score.account for score in stages.going_on(tournament, tournament.heats[1])] == [1007]


def test_a_lost_table_is_played_again_once():
    tournament = started(9)
    first = tournament.heats[0].table
    again = open_tables(stages.heat_lost(tournament, first, NOW))
    assert (drawn(again), again.heats[1]) == (drawn(tournament), tournament.heats[1])
    assert TableReady(again.heats[0].table) in again.notices
    assert stages.heat_lost(again, first, NOW) == again
    assert stages.heat_lost(again, again.heats[0].table, NOW).reason is Reason.TABLE_LOST


def test_a_voided_heat_sends_nobody_on_and_a_voided_final_has_no_winner():
    tournament = started(9)
    final = play_stage(stages.heat_voided(tournament, tournament.heats[0].table, NOW))
    assert drawn(final) == [[1, 3]]
    assert stages.heat_voided(final, final.heats[0].table, NOW).reason is Reason.CANCELLED


def test_a_heat_with_nowhere_to_play_waits_ten_minutes_from_when_none_is_in_play():
    waiting = stages.found_no_place(sign_up.start(lobby(9), ORGANISER), NOW)
    assert not stages.found_no_place(waiting, NOW + 599).is_over
    assert stages.found_no_place(waiting, NOW + 600).reason is Reason.NO_TABLE
    one_in_play = stages.table_opened(stages.place_heat(waiting, 0, 77, 88), 77)
    assert stages.found_no_place(one_in_play, NOW + 6000) == one_in_play


@pytest.mark.parametrize(
    ("players", "absent", "tied", "paid"),
    [
        (4, [], 1, {1000: 1000}),
        (4, [], 3, {1000: 334, 1001: 333, 1002: 333}),
        (3, [], 1, {}),
        (4, [3], 1, {}),
    ],
)
def test_a_prize_needs_four_who_played_and_is_split_on_a_tie(players, absent, tied, paid):
    ended = play_stage(started(players, prize=1000), chips=lambda n: 500 * (n < tied), absent=absent)
    assert (len(ended.winners), stages.prizes(ended)) == (tied, paid)
