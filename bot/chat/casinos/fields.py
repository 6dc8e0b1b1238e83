"""The one table of settings and house rules. The slash options and the owner's panel are both built from it."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from typing import Any, NamedTuple

from bot import locales
from bot.casinos import time_zones
from bot.chat.layout.markup import channels_text
from bot.chat.slash import LOOK_CHOICES, PACE_CHOICES, PACE_HELP
from bot.locales import N_, Language
from domain.amounts import MAX_BET, parse_chips
from domain.casino_settings import RANGES, TYPES, CasinoSettings
from domain.game.rules import CHOICES
from domain.refusal import Refusal

MOST_CHANNELS = 25
AUTOMATIC = "auto"


class Kind(Enum):
    """How a setting is asked for."""

    SWITCH = auto()
    CHOICE = auto()
    CHIPS = auto()
    NUMBER = auto()
    CHANNELS = auto()
    CHANNEL = auto()
    ROLE = auto()
    ZONE = auto()


class Setting(NamedTuple):
    key: str
    """In `CasinoSettings` or `Rules`, and the name of its slash option."""
    label: str
    help: str

    @property
    def kind(self) -> Kind:
        if self.key in _SPECIAL:
            return _SPECIAL[self.key]
        if self.choices:
            return Kind.CHOICE
        if TYPES[self.key] is bool:
            return Kind.SWITCH
        return Kind.CHIPS if RANGES[self.key][1] >= MAX_BET else Kind.NUMBER

    @property
    def choices(self) -> Mapping[Any, str]:
        """Each value, with its name to translate."""
        return _CHOICES.get(self.key) or {value: _RULE_WORDS.get(value, value) for value in CHOICES.get(self.key, ())}

    @property
    def option_help(self) -> str:
        return (
            N_("Where tables may open: mention the channels, or type all") if self.kind is Kind.CHANNELS else self.help
        )

    def read(self, given: Any) -> Any:
        """The value that a slash option, or text from a form, stands for. Raises Refusal."""
        match self.kind:
            case Kind.CHOICE:
                return next(value for value in self.choices if str(value or AUTOMATIC) == given)
            case Kind.CHIPS | Kind.NUMBER:
                number, (low, high) = (
                    given if isinstance(given, int) else parse_chips(given, allow_zero=True),
                    RANGES[self.key],
                )
                if not low <= number <= high:
                    raise Refusal(
                        "{key} must be a whole number from {low} to {high}.", key=self.key, low=low, high=high
                    )
                return number
            case Kind.CHANNELS:
                return _mentioned_channels(given)
            case Kind.ZONE:
                return time_zones.named(given)
            case Kind.CHANNEL | Kind.ROLE:
                return given.id
        return given

    def shown(self, t: Language, settings: CasinoSettings) -> str:
        value = settings.value(self.key)
        match self.kind:
            case Kind.CHOICE:
                return t(self.choices[value])
            case Kind.CHIPS | Kind.NUMBER:
                return t.number(value)
            case Kind.CHANNELS:
                return t("no channel") if settings.allows_no_channel else channels_text(value) or t("all channels")
            case Kind.ZONE:
                return time_zones.label(value, t.code)
            case Kind.CHANNEL if value:
                return f"<#{value}>"
            case Kind.ROLE if value:
                return f"<@&{value}>"
        return t("on") if value else t("off")


def _mentioned_channels(text: str) -> tuple[int, ...]:
    if text.strip().lower() == "all":
        return ()
    mentioned = tuple(dict.fromkeys(int(digits) for digits in re.findall(r"<#([0-9]{1,19})>", text)))
    if not 1 <= len(mentioned) <= MOST_CHANNELS or max(mentioned) >= 2**63:
        raise Refusal("Mention from 1 to {most} channels with #, or type all.", most=MOST_CHANNELS)
    return mentioned


_SPECIAL = {"channels": Kind.CHANNELS, "announcements": Kind.CHANNEL, "champion_role": Kind.ROLE, "timezone": Kind.ZONE}
_CHOICES: dict[str, Mapping[Any, str]] = {
    "language": {**{code: locales.choose(code).name for code in locales.CODES}, None: N_("Automatic")},
    "pace": PACE_CHOICES,
    "look": LOOK_CHOICES,
}
_RULE_WORDS = {"any": N_("any two cards"), "none": N_("none"), "late": N_("after the peek"), "peek": N_("with a peek")}


class Page(NamedTuple):
    title: str
    command: str
    """The subcommand of /casino that has its settings as options."""
    settings: Sequence[Setting]


PAGES = {
    "limits": Page(
        N_("Chips and limits"),
        "settings",
        [
            Setting(
                "starting_chips", N_("Starting chips"), N_("What a newcomer starts with, and everyone in a new season")
            ),
            Setting(
                "daily",
                N_("Daily chips"),
                N_("What /daily gives, growing to twice as much over a week; 0 turns it off"),
            ),
            Setting("min_bet", N_("Minimum bet"), N_("The smallest bet")),
            Setting("max_bet", N_("Maximum bet"), N_("The largest bet")),
            Setting(
                "transfers", N_("Gifts and stakes"), N_("Whether members may /give chips, and play each other for them")
            ),
            Setting(
                "transfer_cap", N_("Daily cap on gifts"), N_("The most that a member may give, or receive, in a day")
            ),
            Setting(
                "gift_after_days",
                N_("Days before giving"),
                N_("Days that a member must have been here before giving chips"),
            ),
        ],
    ),
    "place": Page(
        N_("Channels and language"),
        "settings",
        [
            Setting("channels", N_("Channels"), N_("Where tables may open")),
            Setting("language", N_("Language"), N_("The language of the tables")),
            Setting("timezone", N_("Time zone"), N_("When the day and the week begin, and the clock for tournaments")),
        ],
    ),
    "play": Page(
        N_("At the table"),
        "settings",
        [
            Setting("turn_seconds", N_("Seconds a turn"), N_("Seconds allowed for a decision")),
            Setting("pace", N_("Pace"), PACE_HELP),
            Setting("follow", N_("Follow the chat"), N_("Whether a table moves down when talk pushes it out of view")),
            Setting("hints", N_("Hints"), N_("Whether tables have a Hint button")),
            Setting("nudges", N_("Nudges"), N_("Whether a player is mentioned when their turn is half gone")),
            Setting("reveal", N_("Slow reveal"), N_("Whether the dealer turns the cards one at a time")),
            Setting("look", N_("Look"), N_("Whether a table is text, or a picture too")),
            Setting("side_bets", N_("Side bets"), N_("Whether tables offer side bets")),
            Setting("typed_names", N_("Typed names"), N_("Whether players may type a name to play under")),
            Setting(
                "house_rules_only", N_("House rules only"), N_("Whether every table must use this server's own rules")
            ),
        ],
    ),
    "rules": Page(
        N_("Rules"),
        "rules",
        [
            Setting("decks", N_("Decks"), N_("Decks in the shoe, 1 to 8")),
            Setting("hit_soft_17", N_("Dealer hits soft 17"), N_("Whether the dealer hits soft 17")),
            Setting("blackjack_pays", N_("Blackjack pays"), N_("What a blackjack pays")),
            Setting("double_on", N_("Double on"), N_("Which hands may double")),
            Setting("double_after_split", N_("Double after a split"), N_("Whether a split hand may double")),
            Setting(
                "max_split_hands", N_("Hands after splitting"), N_("The most hands after splitting, 1 (no split) to 4")
            ),
            Setting("resplit_aces", N_("Split aces again"), N_("Whether aces may be split again")),
            Setting("hit_split_aces", N_("Hit split aces"), N_("Whether split aces may take more cards")),
            Setting("surrender", N_("Surrender"), N_("Whether a player may surrender after the peek")),
            Setting("hole_card", N_("Hole card"), N_("Whether the dealer takes a hole card and peeks")),
            Setting("insurance", N_("Insurance"), N_("Whether insurance is offered")),
            Setting("face_down", N_("Cards face down"), N_("Whether players' first two cards lie face down")),
            Setting(
                "penetration",
                N_("Reshuffle at"),
                N_("Percent of the shoe dealt before a reshuffle, 0 (every round) to 85"),
            ),
            Setting("min_players", N_("Fewest players"), N_("The fewest players for a deal, 1 to 8")),
            Setting(
                "free_bets",
                N_("Free doubles and splits"),
                N_("Whether doubling a hard 9 to 11, and splitting anything but tens, is free"),
            ),
            Setting("push_22", N_("Dealer's 22 pushes"), N_("Whether a dealer's 22 pushes")),
        ],
    ),
    "rewards": Page(
        N_("Rewards"),
        "rewards",
        [
            Setting(
                "announcements",
                N_("Announcements"),
                N_("Where the week's honours and each season's winners are posted"),
            ),
            Setting("prize", N_("Weekly prize"), N_("Chips for the week's champion; 0 for none")),
            Setting(
                "champion_role",
                N_("Champion's role"),
                N_("A role without permissions, which moves to each week's champion"),
            ),
            Setting(
                "top_up_bets",
                N_("Top-up, in bets"),
                N_("How many minimum bets a broke member is offered; 0 turns top-ups off"),
            ),
            Setting("top_up_hours", N_("Hours between top-ups"), N_("Hours between one member's top-ups")),
        ],
    ),
    "shop": Page(N_("Shop"), "settings", [Setting("shop", N_("Shop"), N_("Whether members can spend chips in /shop"))]),
}
SETTINGS = {setting.key: setting for page in PAGES.values() for setting in page.settings}
PAGE_OF = {setting.key: name for name, page in PAGES.items() for setting in page.settings}
