"""A server's own settings, and the tables that they allow."""

from collections.abc import Mapping
from typing import Annotated, Any, get_args, get_origin

from msgspec import Meta, Struct
from msgspec.structs import fields, replace

from domain.amounts import MAX_BET, MAX_GRANT
from domain.game.round import Pace
from domain.game.rules import PRESETS, SEATS, Rules, preset
from domain.game.rules import RANGES as RULE_RANGES
from domain.game.side_bets import offers_side_bets
from domain.ids import ChannelId, MemberId, RoleId
from domain.refusal import Refusal
from domain.table.state import LONGEST_TURN, SHORTEST_TURN, TURN_SECONDS, Look, Terms

HOUSE_RULES = "house"
NO_CHANNEL = (0,)
"""A list of channels that allows none, since no channel has this ID."""


class CasinoSettings(Struct, frozen=True, kw_only=True):
    """A new field needs a default that keeps today's behaviour, and a row in `bot.chat.casinos.fields`."""

    starting_chips: Annotated[int, Meta(ge=0, le=MAX_GRANT)] = 100_000
    daily: Annotated[int, Meta(ge=0, le=MAX_GRANT)] = 10_000
    min_bet: Annotated[int, Meta(ge=1, le=MAX_BET)] = 100
    max_bet: Annotated[int, Meta(ge=1, le=MAX_BET)] = 50_000
    transfers: bool = False
    transfer_cap: Annotated[int, Meta(ge=1, le=MAX_GRANT)] = 50_000
    """The most that one member may give, and the most that one may receive, in a day."""
    turn_seconds: Annotated[int, Meta(ge=SHORTEST_TURN, le=LONGEST_TURN)] = TURN_SECONDS
    channels: tuple[int, ...] = ()
    """Where tables may open. Empty is everywhere."""
    hints: bool = True
    nudges: bool = True
    follow: bool = True
    """Whether tables, lobbies and podiums move down when talk buries them."""
    language: str | None = None
    rules: Rules = PRESETS["vegas"]
    house_rules_only: bool = False
    pace: Pace = Pace.TURNS
    reveal: bool = True
    look: Look = Look.TEXT
    side_bets: bool = True
    typed_names: bool = True
    gift_after_days: Annotated[int, Meta(ge=0, le=365)] = 0
    timezone: str = "UTC"
    announcements: ChannelId | None = None
    prize: Annotated[int, Meta(ge=0, le=MAX_GRANT)] = 0
    """For the week's champion."""
    champion_role: RoleId | None = None
    top_up_bets: Annotated[int, Meta(ge=0, le=1000)] = 10
    """How many minimum bets a broke member is offered."""
    top_up_hours: Annotated[int, Meta(ge=1, le=168)] = 4
    shop: bool = True
    unreadable: tuple[tuple[str, str], ...] = ()
    """No setting, but the keys whose stored text could not be read, each with that text. They hold a fallback."""

    def __post_init__(self) -> None:
        if self.max_bet > MAX_BET:
            raise Refusal("No bet can be above {most}.", most=MAX_BET)
        _check_order(self.min_bet, self.max_bet)
        _check_turn(self.turn_seconds)

    def value(self, key: str) -> Any:
        """Of a setting or a house rule. No two of them have the same key."""
        return getattr(self.rules if key in RULE_KEYS else self, key)

    def changed(self, changes: Mapping[str, object]) -> "CasinoSettings":
        """With these settings and house rules replaced. Raises Refusal if they do not go together."""
        return replace(
            self,
            **{key: value for key, value in changes.items() if key not in RULE_KEYS},
            rules=self.rules.changed({key: value for key, value in changes.items() if key in RULE_KEYS}),
            unreadable=tuple((key, text) for key, text in self.unreadable if key not in changes),
        )

    @property
    def allows_no_channel(self) -> bool:
        return self.channels == NO_CHANNEL

    @property
    def top_up(self) -> int:
        return self.top_up_bets * self.min_bet

    def rules_named(self, name: str | None) -> Rules:
        return self.rules if name in (None, HOUSE_RULES) else preset(str(name))

    def table_rules(self, name: str | None) -> Rules:
        chosen = self.rules_named(name)
        if self.house_rules_only and chosen != self.rules:
            raise Refusal("Tables in this server keep to its own rules. Leave out the rules option.")
        return chosen

    def table_terms(
        self,
        rules: str | None = None,
        min_bet: int | None = None,
        max_bet: int | None = None,
        turn_seconds: int | None = None,
        pace: Pace | None = None,
        guests: tuple[MemberId, ...] = (),
        look: Look | None = None,
    ) -> Terms:
        low = self.min_bet if min_bet is None else min_bet
        high = self.max_bet if max_bet is None else max_bet
        if not (self.min_bet <= low <= self.max_bet and self.min_bet <= high <= self.max_bet):
            raise Refusal(
                "A table's limits must lie inside this server's, {low} to {high}.", low=self.min_bet, high=self.max_bet
            )
        _check_order(low, high)
        seconds = self.turn_seconds if turn_seconds is None else turn_seconds
        _check_turn(seconds)
        chosen = self.table_rules(rules)
        if guests and len(guests) < chosen.min_players:
            raise Refusal("These rules need {needed} players, so reserve more seats.", needed=chosen.min_players)
        if len(guests) > SEATS + 1:  # the opener, who need not play, is among them
            raise Refusal("A table has {seats} seats, so mention no more members than that.", seats=SEATS)
        return Terms(
            rules=chosen,
            min_bet=low,
            max_bet=high,
            turn_seconds=seconds,
            pace=pace or self.pace,
            guests=guests or None,
            side_bets=self.side_bets and offers_side_bets(chosen),
            look=look or self.look,
        )


RULE_KEYS = Rules.__struct_fields__
TYPES = {it.name: it.type for it in (*fields(CasinoSettings), *fields(Rules)) if it.name not in ("rules", "unreadable")}
"""Of every setting and house rule, by its key."""
_LIMITS = {key: get_args(kind)[1] for key, kind in TYPES.items() if get_origin(kind) is Annotated}
RANGES: dict[str, tuple[int, int]] = {key: (limits.ge, limits.le) for key, limits in _LIMITS.items()} | RULE_RANGES


def _check_order(low: int, high: int) -> None:
    if low > high:
        raise Refusal("The minimum bet, {low}, cannot be above the maximum, {high}.", low=low, high=high)


def _check_turn(seconds: int) -> None:
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal("A turn lasts from {low} to {high} seconds.", low=SHORTEST_TURN, high=LONGEST_TURN)
