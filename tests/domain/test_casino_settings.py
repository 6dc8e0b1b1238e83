import pytest

from domain.casino_settings import CasinoSettings
from domain.game.rules import PRESETS, Rules
from domain.refusal import Refusal
from domain.table.state import Terms


def test_a_server_begins_with_the_published_economy():
    house = CasinoSettings()
    assert (house.starting_chips, house.daily, house.transfers) == (100_000, 10_000, False)
    assert house.table_terms() == Terms(rules=PRESETS["vegas"], min_bet=100, max_bet=50_000, side_bets=True)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"max_bet": 10**9 + 1}, "above 1,000,000,000"),
        ({"min_bet": 50_001}, "cannot be above the maximum"),
        ({"turn_seconds": 9}, "10 to 300"),
        ({"turn_seconds": 301}, "10 to 300"),
    ],
)
def test_settings_out_of_range_are_refused(settings, reason):
    with pytest.raises(Refusal, match=reason):
        CasinoSettings(**settings)


def test_a_table_has_the_servers_own_rules_unless_it_names_a_preset():
    house = CasinoSettings(rules=Rules(decks=3))
    assert [house.table_terms(name).rules.decks for name in (None, "house", "pitch")] == [3, 3, 2]


def test_a_table_may_narrow_the_servers_limits():
    terms = CasinoSettings().table_terms(min_bet=500, max_bet=500, turn_seconds=300)
    assert (terms.min_bet, terms.max_bet, terms.turn_seconds) == (500, 500, 300)


@pytest.mark.parametrize(
    ("terms", "reason"),
    [
        ({"min_bet": 99}, "inside this server's, 100 to 50,000"),
        ({"min_bet": 0}, "inside this server's"),
        ({"max_bet": 50_001}, "inside this server's"),
        ({"min_bet": 300, "max_bet": 200}, "cannot be above the maximum"),
        ({"turn_seconds": 0}, "10 to 300"),
        ({"rules": "classic", "guests": (1,)}, "need 2 players"),
        ({"guests": tuple(range(1, 11))}, "8 seats"),
    ],
)
def test_a_table_that_the_server_does_not_allow_is_refused(terms, reason):
    with pytest.raises(Refusal, match=reason):
        CasinoSettings().table_terms(**terms)
