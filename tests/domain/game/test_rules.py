import pytest
from msgspec.structs import asdict

from domain.game.rules import PRESETS, Rules, preset
from domain.refusal import Refusal

NAMES = ["vegas", "classic", "european", "pitch", "single-deck", "free-bet"]
PUBLISHED = {
    "decks": (6, 1, 6, 2, 1, 6),
    "hit_soft_17": (False, False, False, True, True, True),
    "blackjack_pays": ("3:2", "3:2", "3:2", "3:2", "6:5", "3:2"),
    "double_on": ("any", "none", "9-11", "any", "any", "any"),
    "double_after_split": (True, False, True, True, False, True),
    "max_split_hands": (4, 1, 2, 4, 4, 4),
    "resplit_aces": (False, False, False, False, False, True),
    "hit_split_aces": (False,) * 6,
    "surrender": ("late", "none", "none", "late", "none", "none"),
    "hole_card": ("peek", "peek", "none", "peek", "peek", "peek"),
    "insurance": (True, False, True, True, True, True),
    "face_down": (False, False, False, True, True, False),
    "penetration": (75, 0, 50, 50, 50, 75),
    "min_players": (1, 2, 1, 1, 1, 1),
    "free_bets": (False, False, False, False, False, True),
    "push_22": (False, False, False, False, False, True),
}


@pytest.mark.parametrize(("column", "name"), list(enumerate(NAMES)))
def test_a_preset_has_its_published_settings(column, name):
    assert asdict(preset(name)) == {key: row[column] for key, row in PUBLISHED.items()}


def test_settings_may_be_typed_as_text():
    typed = {"decks": " 8", "hit_soft_17": "Yes", "insurance": "off", "double_on": "NONE"}
    assert Rules().changed(typed) == Rules(decks=8, hit_soft_17=True, insurance=False, double_on="none")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        *(({"decks": bad}, "decks must be a whole number from 1 to 8") for bad in (0, 9, 1.5, True, "six", None)),
        ({"max_split_hands": 5}, "from 1 to 4"),
        ({"penetration": 86}, "from 0 to 85"),
        ({"penetration": "9" * 5000}, "from 0 to 85"),
        ({"min_players": 9}, "from 1 to 8"),
        ({"blackjack_pays": "2:1"}, "one of: 3:2, 6:5"),
        ({"surrender": []}, "one of: late, none"),
        ({"insurance": 1}, "yes or no"),
        ({"insurance": "maybe"}, "yes or no"),
        ({"hole_card": "none"}, "needs a hole card"),
        ({"jokers": 2}, "no rule jokers"),
    ],
)
def test_rules_that_cannot_be_dealt_are_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason):
        Rules().changed(changes)


def test_a_setting_that_cannot_apply_is_accepted():
    assert PRESETS["classic"].changed({"double_after_split": True}).double_after_split


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(Refusal, match="vegas, classic, european, pitch, single-deck"):
        preset("macau")
