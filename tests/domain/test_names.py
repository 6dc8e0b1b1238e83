import pytest

from domain.names import MAX_NAME, distinct_name, typed_name
from domain.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "name"),
    [("  po\nbi\t", "po bi"), ("\u202eibop", "ibop"), ("포비", "포비"), ("🏴\u200d☠\ufe0f", "🏴\u200d☠\ufe0f")],
)
def test_a_name_is_one_tidy_line(typed, name):
    assert typed_name(typed, []) == name


@pytest.mark.parametrize("typed", ["", "  ", "\u200b", "\u200d", "\u3164", "\u2800", "\u0301", "\x00\ufe0f"])
def test_a_name_with_nothing_visible_is_refused(typed):
    with pytest.raises(Refusal, match="nothing visible"):
        typed_name(typed, [])


def test_a_name_has_32_characters_at_most():
    assert typed_name("x" * 32, []) == "x" * 32
    with pytest.raises(Refusal, match="32 characters"):
        typed_name("x" * 33, [])


@pytest.mark.parametrize(
    "typed",
    ["JOSÉ", "Ｊｏｓé", "Jose\u0301", "Jo\u200dsé", "José \u200d", "José\U000e0100", "José\u180b", "Jose\u034f\u0301"],
)
def test_a_name_that_looks_like_a_taken_one_is_refused(typed):
    with pytest.raises(Refusal, match="already taken"):
        typed_name(typed, ["José"])


def test_namesakes_are_numbered_within_the_longest_name():
    taken = []
    for _ in range(12):
        taken.append(distinct_name("x" * MAX_NAME, taken))
    assert len(set(taken)) == 12
    assert {len(name) for name in taken} == {MAX_NAME}


def test_an_invisible_display_name_gets_a_stand_in():
    assert distinct_name("\u3164", ["?"]) == "? (2)"


@pytest.mark.parametrize(
    "typed",
    ["🎩 Dealer", "DEALER", "the dealer", "**Dealer** 2", "Déaler", "D\u0435aler", "DeaIer", "딜러", "庄家", "🎩 Al"],
)
def test_nobody_types_the_dealers_name_or_wears_the_hat(typed):
    with pytest.raises(Refusal, match="taken for the dealer"):
        typed_name(typed, [])


@pytest.mark.parametrize("typed", ["Dealership", "Wheeler Dealer", "Leader"])
def test_a_name_that_only_resembles_the_dealers_is_allowed(typed):
    assert typed_name(typed, []) == typed


@pytest.mark.parametrize(("display", "shown"), [("🎩 Dealer", "👤 Dealer"), ("딜러", "👤 딜러"), ("🎩 Al", "Al")])
def test_a_display_name_cannot_pose_as_the_dealer_either(display, shown):
    assert distinct_name(display, []) == shown
