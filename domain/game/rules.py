"""The rules a table is dealt under, and the presets."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import asdict, fields

from domain.refusal import Refusal

SEATS = 8
RANGES = {"decks": (1, 8), "max_split_hands": (1, 4), "penetration": (0, 85), "min_players": (1, SEATS)}
_YES_NO = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}


class Rules(Struct, frozen=True, kw_only=True):
    """A set of house rules. The defaults are `vegas`. Raises Refusal for a set that cannot be dealt."""

    decks: int = 6
    hit_soft_17: bool = False
    blackjack_pays: Literal["3:2", "6:5"] = "3:2"
    double_on: Literal["any", "9-11", "10-11", "none"] = "any"
    double_after_split: bool = True
    max_split_hands: int = 4
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["late", "none"] = "late"
    hole_card: Literal["peek", "none"] = "peek"
    insurance: bool = True
    face_down: bool = False
    penetration: int = 75
    min_players: int = 1
    free_bets: bool = False
    push_22: bool = False

    def __post_init__(self) -> None:
        for key, (low, high) in RANGES.items():
            chosen = getattr(self, key)
            if type(chosen) is not int or not low <= chosen <= high:
                raise Refusal("{key} must be a whole number from {low} to {high}.", key=key, low=low, high=high)
        for key, choices in CHOICES.items():
            if getattr(self, key) not in choices:
                raise Refusal("{key} must be one of: {choices}.", key=key, choices=", ".join(choices))
        for key in SWITCHES:
            if type(getattr(self, key)) is not bool:
                raise Refusal("{key} must be yes or no.", key=key)
        if self.surrender == "late" and self.hole_card == "none":
            raise Refusal(
                "Late surrender comes after the dealer's peek, so it needs a hole card. Set surrender to none as well."
            )

    @property
    def natural_odds(self) -> tuple[int, int]:
        """A natural wins the first number of chips for every second number bet."""
        return (3, 2) if self.blackjack_pays == "3:2" else (6, 5)

    def changed(self, changes: Mapping[str, object]) -> "Rules":
        """These rules with some settings replaced. A value may also be text, as typed: `yes`, `8`."""
        settings = asdict(self)
        for key, chosen in changes.items():
            if key not in settings:
                raise Refusal("There is no rule {key}. The rules are: {keys}.", key=key[:40], keys=", ".join(settings))
            settings[key] = _read(key, chosen) if isinstance(chosen, str) else chosen
        return Rules(**settings)


CHOICES: dict[str, tuple[str, ...]] = {f.name: get_args(f.type) for f in fields(Rules) if get_origin(f.type) is Literal}
SWITCHES = tuple(f.name for f in fields(Rules) if f.type is bool)


def _read(key: str, text: str) -> Any:
    text = text.strip().lower()
    if key in SWITCHES:
        return _YES_NO.get(text)
    if key in RANGES and text.isdecimal() and len(text) < 10:
        return int(text)
    return text


PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "vegas": Rules(),
        "classic": Rules(
            decks=1,
            double_on="none",
            double_after_split=False,
            max_split_hands=1,
            surrender="none",
            insurance=False,
            penetration=0,
            min_players=2,
        ),
        "european": Rules(double_on="9-11", max_split_hands=2, surrender="none", hole_card="none", penetration=50),
        "pitch": Rules(decks=2, hit_soft_17=True, face_down=True, penetration=50),
        "single-deck": Rules(
            decks=1,
            hit_soft_17=True,
            blackjack_pays="6:5",
            double_after_split=False,
            surrender="none",
            face_down=True,
            penetration=50,
        ),
        "free-bet": Rules(hit_soft_17=True, resplit_aces=True, surrender="none", free_bets=True, push_22=True),
    }
)


def preset(name: str) -> Rules:
    try:
        return PRESETS[name.strip().lower()]
    except KeyError:
        raise Refusal(
            "There is no preset {name}. The presets are: {names}.", name=name[:40], names=", ".join(PRESETS)
        ) from None
