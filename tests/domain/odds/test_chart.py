import pytest

from domain.game.rules import PRESETS, Rules
from domain.odds import strategy_chart
from domain.refusal import Refusal

# Basic strategy for a shoe where the dealer stands on soft 17, with doubling after a split and late surrender.
VEGAS = """
    5-8    H  H  H  H  H  H  H  H  H  H
    9      H  Dh Dh Dh Dh H  H  H  H  H
    10     Dh Dh Dh Dh Dh Dh Dh Dh H  H
    11     Dh Dh Dh Dh Dh Dh Dh Dh Dh H
    12     H  H  S  S  S  H  H  H  H  H
    13     S  S  S  S  S  H  H  H  H  H
    14     S  S  S  S  S  H  H  H  H  H
    15     S  S  S  S  S  H  H  H  Rh H
    16     S  S  S  S  S  H  H  Rh Rh Rh
    17     S  S  S  S  S  S  S  S  S  S
    18+    S  S  S  S  S  S  S  S  S  S

    A,2    H  H  H  Dh Dh H  H  H  H  H
    A,3    H  H  H  Dh Dh H  H  H  H  H
    A,4    H  H  Dh Dh Dh H  H  H  H  H
    A,5    H  H  Dh Dh Dh H  H  H  H  H
    A,6    H  Dh Dh Dh Dh H  H  H  H  H
    A,7    S  Ds Ds Ds Ds S  S  H  H  H
    A,8    S  S  S  S  S  S  S  S  S  S
    A,9    S  S  S  S  S  S  S  S  S  S

    2,2    P  P  P  P  P  P  H  H  H  H
    3,3    P  P  P  P  P  P  H  H  H  H
    4,4    H  H  H  P  P  H  H  H  H  H
    5,5    Dh Dh Dh Dh Dh Dh Dh Dh H  H
    6,6    P  P  P  P  P  H  H  H  H  H
    7,7    P  P  P  P  P  P  H  H  H  H
    8,8    P  P  P  P  P  P  P  P  P  P
    9,9    P  P  P  P  P  S  P  P  S  S
    10,10  S  S  S  S  S  S  S  S  S  S
    A,A    P  P  P  P  P  P  P  P  P  P
"""


def rows(text):
    return tuple((label, tuple(cells)) for label, *cells in map(str.split, text.strip().splitlines()))


def test_the_vegas_chart_is_basic_strategy():
    chart = strategy_chart(PRESETS["vegas"])
    assert (chart.hard, chart.soft, chart.pairs) == tuple(map(rows, VEGAS.split("\n\n")))


def test_hitting_soft_17_makes_an_ace_worth_surrendering_to():
    chart = strategy_chart(Rules(hit_soft_17=True))
    against_an_ace = {label: cells[-1] for label, cells in chart.hard + chart.pairs}
    assert [against_an_ace[label] for label in ("11", "15", "17", "8,8")] == ["Dh", "Rh", "Rs", "Rp"]


def test_without_a_hole_card_no_more_is_staked_against_a_ten():
    chart = strategy_chart(PRESETS["european"])
    against_a_ten = {label: cells[-2] for label, cells in chart.hard + chart.pairs}
    assert [against_a_ten[label] for label in ("11", "8,8", "A,A")] == ["H", "H", "P"]


def test_a_low_total_that_plays_differently_keeps_its_own_row():
    hard = strategy_chart(PRESETS["single-deck"]).hard
    assert hard[:2] == rows("5-7 H H H H H H H H H H \n 8 H H H Dh Dh H H H H H")


def test_the_classic_chart_only_hits_and_stands():
    chart = strategy_chart(PRESETS["classic"])
    assert {cell for _, cells in chart.hard + chart.soft + chart.pairs for cell in cells} == {"H", "S"}


def test_a_free_hand_is_played_to_win_rather_than_to_push():
    paid, free = (strategy_chart(PRESETS["free-bet"], free_hand) for free_hand in (False, True))
    assert dict(paid.hard)["17"] == tuple("SSSSSSSSSS")
    assert dict(free.hard)["17"] == tuple("SSSSSHHHSH")
    for chart in (paid, free):
        assert {cell for points in ("9", "10", "11") for cell in dict(chart.hard)[points]} == {"Dh"}
    assert [label for label, cells in paid.pairs if set(cells) != {"P"}] == ["5,5", "10,10"]
    assert "10,10" not in dict(free.pairs)


@pytest.mark.parametrize("rules", [Rules(), Rules(free_bets=True, max_split_hands=1)])
def test_rules_without_free_splits_have_no_free_hand_to_chart(rules):
    with pytest.raises(Refusal, match="no free splits"):
        strategy_chart(rules, free_hand=True)
