"""The lobby, its clock, and who may do what."""

from dataclasses import replace

import msgspec
import pytest

from domain.casino_settings import CasinoSettings
from domain.table.state import Player
from domain.tournament import sign_up
from domain.tournament.plan import make_plan
from domain.tournament.sign_up import Requester, keep_time
from domain.tournament.state import Phase, Reason, Reminder
from domain.tournament.typed_times import Start
from tests.domain.tournament.lobby import MODERATOR, NOW, ORGANISER, lobby, play_stage, player, refused, started

MINUTE, HOUR, WEEK = 60, 3600, 7 * 86_400
A_PLAYER = Requester(0, moderator=False)


def join(tournament, who, now=NOW, has_threads=True):
    return sign_up.join(tournament, who, now, has_threads=has_threads)


@pytest.mark.parametrize(
    ("choices", "why"),
    [
        ({"prize": 1, "moderator": True}, "Manage Server"),
        ({"weekly": True, "start": Start(NOW, "UTC")}, "Only a moderator"),
        ({"weekly": True, "moderator": True}, "needs a time"),
        ({"chips": 99}, "stack is from 100"),
        ({"chips": 10**9 + 1}, "to 1,000,000,000"),
        ({"prize": 10**15, "manager": True}, "prize can be"),
    ],
)
def test_a_plan_that_cannot_be_is_refused(choices, why):
    with refused(why):
        make_plan(CasinoSettings(), **choices)


def test_a_tournaments_limits_follow_its_stack_and_its_rules_follow_the_server():
    terms = make_plan(CasinoSettings(), chips=1000).terms
    assert (terms.min_bet, terms.max_bet) == (50, 10**9)
    with refused("keep to its own rules"):
        make_plan(CasinoSettings(house_rules_only=True), rules="pitch")


def test_sign_up_takes_each_member_once_and_has_limits():
    with refused("joined already"):
        join(lobby(1), player(0))
    with refused("200 have joined"):
        join(lobby(200), player(200))
    with refused("stops at 8"):
        join(join(lobby(7), player(7), has_threads=False), player(8), has_threads=False)
    with refused("started already"):
        join(started(2), player(2))
    with refused("is over"):
        join(play_stage(started(2)), player(2))


def test_a_member_organises_one_at_a_time_and_members_cannot_crowd_out_moderators():
    with refused("organising a tournament already"):
        sign_up.check_room_for_another([lobby(0)], ORGANISER)
    sign_up.check_room_for_another([play_stage(started(2))], ORGANISER)
    with refused("20 tournaments on"):
        sign_up.check_room_for_another([lobby(0)] * 20, A_PLAYER)
    sign_up.check_room_for_another([lobby(0)] * 39, MODERATOR)


def test_namesakes_are_told_apart():
    assert join(lobby(1), Player(5, 1005, "P0")).entrants[-1].name == "P0 (2)"


def test_leaving_frees_the_place():
    assert sign_up.leave(lobby(2), 0).entrants == (player(1),)
    with refused("not joined"):
        sign_up.leave(lobby(2), 5)


@pytest.mark.parametrize(
    "act",
    [
        sign_up.start,
        lambda tournament, asker: sign_up.move(tournament, asker, NOW + HOUR, NOW),
        lambda tournament, asker: sign_up.cancel(tournament, asker, NOW),
    ],
    ids=["start", "move", "cancel"],
)
def test_the_organiser_or_a_moderator_runs_it_without_playing(act):
    assert act(lobby(2), ORGANISER) == act(lobby(2), MODERATOR) != lobby(2)
    with refused("organiser or a moderator"):
        act(lobby(2), A_PLAYER)


def test_a_start_needs_the_players_that_the_rules_need():
    with refused("at least 2"):
        sign_up.start(lobby(1), ORGANISER)


def test_once_it_has_begun_only_a_moderator_can_call_it_off():
    with refused("only a moderator"):
        sign_up.cancel(started(2), ORGANISER, NOW)
    assert sign_up.cancel(started(2), MODERATOR, NOW).reason is Reason.CANCELLED


def test_a_lobby_lives_for_half_an_hour_after_the_last_to_join():
    tournament = join(lobby(1), player(1), NOW + 29 * MINUTE)
    assert keep_time(tournament, NOW + 58 * MINUTE) == tournament
    assert keep_time(tournament, NOW + 59 * MINUTE).reason is Reason.NEVER_STARTED


def test_a_scheduled_lobby_waits_reminds_once_and_starts():
    tournament = lobby(2, starts_at := NOW + 5 * HOUR)
    assert keep_time(tournament, starts_at - 601) == tournament
    reminded = keep_time(tournament, starts_at - 600)
    assert reminded.notices == (Reminder(starts_at),)
    told = replace(reminded, notices=())
    assert keep_time(told, starts_at - 1) == told
    assert keep_time(told, starts_at).phase is Phase.PLAYING


def test_a_near_start_is_reminded_of_half_way_and_a_moved_one_afresh():
    reminded = keep_time(lobby(2, NOW + 4 * MINUTE), NOW + 2 * MINUTE)
    moved = sign_up.move(reminded, ORGANISER, NOW + HOUR, NOW + 3 * MINUTE)
    assert (len(reminded.notices), moved.notices, moved.remind_at) == (1, (), NOW + 50 * MINUTE)


@pytest.mark.parametrize(
    ("players", "late", "reason"), [(2, 15 * MINUTE, None), (2, 16 * MINUTE, Reason.MISSED), (1, 0, Reason.TOO_FEW)]
)
def test_a_start_that_is_too_late_or_too_thin_is_called_off(players, late, reason):
    ended = keep_time(lobby(players, NOW + HOUR), NOW + HOUR + late)
    assert (ended.reason, ended.phase is Phase.PLAYING) == (reason, reason is None)


def test_moving_starting_early_or_skipping_one_week_leaves_the_series_alone():
    weekly = lobby(2, starts_at := NOW + HOUR, weekly=True, prize=500)
    for this_week in (
        sign_up.move(weekly, MODERATOR, NOW + 9 * HOUR, NOW),
        sign_up.start(weekly, MODERATOR),
        sign_up.cancel(weekly, MODERATOR, NOW, for_good=False),
    ):
        following = sign_up.next_week(this_week, NOW)
        assert (following.starts_at, following.plan.prize, following.entrants) == (starts_at + WEEK, 500, ())
    assert sign_up.next_week(sign_up.cancel(weekly, MODERATOR, NOW), NOW) is None


@pytest.mark.parametrize("tournament", [lobby(5), started(5), play_stage(started(5))], ids=lambda each: each.phase)
def test_an_erased_member_leaves_no_name_or_id(tournament):
    forgotten = sign_up.forget(sign_up.forget(tournament, 3), ORGANISER.member)
    assert (forgotten.entrant(3), forgotten.organiser) == (None, None)
    assert b"p3" not in msgspec.json.encode(forgotten)
