"""A server's own settings, and the tables that they allow."""

from msgspec import Struct

from domain.amounts import MAX_BET
from domain.game.round import Pace
from domain.game.rules import PRESETS, SEATS, Rules, preset
from domain.game.side_bets import offers_side_bets
from domain.ids import ChannelId, MemberId, RoleId
from domain.refusal import Refusal
from domain.table.state import LONGEST_TURN, SHORTEST_TURN, TURN_SECONDS, Look, Terms

HOUSE_RULES = "house"


class CasinoSettings(Struct, frozen=True, kw_only=True):
    starting_chips: int = 100_000
    daily: int = 10_000
    min_bet: int = 100
    max_bet: int = 50_000
    transfers: bool = False
    transfer_cap: int = 50_000
    """The most that one member may give, and the most that one may receive, in a UTC day."""
    turn_seconds: int = TURN_SECONDS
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
    gift_after_days: int = 0
    timezone: str = "UTC"
    announcements: ChannelId | None = None
    prize: int = 0
    """For the week's champion."""
    champion_role: RoleId | None = None
    top_up_bets: int = 10
    """How many minimum bets a broke member is offered."""
    top_up_hours: int = 4

    def __post_init__(self) -> None:
        if self.max_bet > MAX_BET:
            raise Refusal("No bet can be above {most}.", most=MAX_BET)
        _check_order(self.min_bet, self.max_bet)
        _check_turn(self.turn_seconds)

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


def _check_order(low: int, high: int) -> None:
    if low > high:
        raise Refusal("The minimum bet, {low}, cannot be above the maximum, {high}.", low=low, high=high)


def _check_turn(seconds: int) -> None:
    if not SHORTEST_TURN <= seconds <= LONGEST_TURN:
        raise Refusal("A turn lasts from {low} to {high} seconds.", low=SHORTEST_TURN, high=LONGEST_TURN)
