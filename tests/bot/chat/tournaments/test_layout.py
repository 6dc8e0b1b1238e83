"""A tournament's message fits Discord's limits, whoever joins."""

from dataclasses import replace

import pytest

from bot import locales
from bot.chat.layout.markup import length
from bot.chat.tournaments.layout import tournament_message
from bot.tournaments.hosted import Hosted
from domain.amounts import MAX_BET
from domain.tournament import sign_up
from domain.tournament.state import HeatResult, Score
from tests.domain.tournament.lobby import NOW, ORGANISER, lobby, open_tables, play_stage, started
from tests.rig.model import walk


def words(tournament, scores=None, locale="en"):
    scores = scores or [heat.result for heat in tournament.heats]
    message = tournament_message(locales.choose(locale), Hosted(1, 2, 3, locale, tournament), scores, str)
    return "".join(part.get("content", "") for part in walk(message))


@pytest.mark.parametrize("locale", locales.CODES)
def test_two_hundred_long_names_and_huge_stacks_fit(locale):
    full = lobby(200, NOW + 60, chips=MAX_BET, prize=MAX_BET, weekly=True)
    full = replace(full, entrants=tuple(replace(player, name="*🃏" * 16) for player in full.entrants))
    playing = open_tables(sign_up.start(full, ORGANISER))
    for index, heat in enumerate(playing.heats):
        playing = playing.with_heat(index, replace(heat, channel=10**18 + index))
    live = [HeatResult(100, tuple(Score(each, 1, MAX_BET * 1000) for each in heat.accounts)) for heat in playing.heats]
    standings = words(playing, live, locale)
    assert max(length(words(full, locale=locale)), length(standings)) <= 4000
    assert standings.count("<#") == 25


def test_the_podium_places_only_those_who_played_and_shows_what_was_paid():
    ended = play_stage(started(6, prize=1001), chips=lambda n: 900 - 100 * max(n, 2), absent=[0], left=[5])
    assert words(ended).splitlines()[2:9] == [
        "🥇 **p1** · 700",
        "🥇 **p2** · 700",
        "🥉 **p3** · 600",
        "`4` **p4** · 500",
        "`–` **p0** · 700 · absent",
        "`–` **p5** · 400 · left",
        "🎁 Prize paid: **p1** +501, **p2** +500",
    ]


def test_a_prize_that_was_not_paid_is_explained():
    assert "fewer than four played" in words(play_stage(started(3, prize=1000)))
