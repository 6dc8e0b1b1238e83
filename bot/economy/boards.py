"""The leaderboards that can be asked for, and a page of one."""

from enum import StrEnum
from typing import NamedTuple

from domain.ids import AccountId, MemberId, RoleId

PAGE, PAGES = 10, 100


class Measure(StrEnum):
    BALANCE = "balance"
    NET = "net"
    NET_BETS = "net_bets"
    """Each round's net, divided by its initial bet. It decides the week's champion."""
    WIN_RATE = "win_rate"
    BIGGEST_WIN = "biggest_win"
    NATURALS = "naturals"
    NIGHTS = "nights"
    CHALLENGE = "challenge"
    RATING = "rating"


class Period(StrEnum):
    WEEK = "week"
    LAST_WEEK = "last_week"
    SEASON = "season"
    LAST_SEASON = "last_season"
    ALL = "all"


class Board(NamedTuple):
    measure: Measure
    period: Period
    page: int = 0
    size: int = PAGE
    number: int | None = None
    """Which past week or season, if not simply the last."""

    def nearest(self) -> "Board":
        """The board that is meant, where the measure is not kept for the period."""
        weekly = self.period in (Period.WEEK, Period.LAST_WEEK)
        if self.measure is Measure.BALANCE and weekly:
            return self._replace(measure=Measure.NET)
        if self.measure is Measure.NET_BETS and not weekly:
            return self._replace(period=Period.LAST_WEEK if self.period is Period.LAST_SEASON else Period.WEEK)
        if self.measure is Measure.RATING:
            return self._replace(period=Period.ALL)
        return self


class Rank(NamedTuple):
    place: int
    account_id: AccountId
    user_id: MemberId
    name: str | None
    score: float


class Page(NamedTuple):
    ranks: list[Rank]
    more: bool
    own: Rank | None
    passed_over: list[AccountId]
    """The hidden accounts that would otherwise be on this page or above it, best first."""


class Champion(NamedTuple):
    week: int
    account_id: AccountId
    user_id: MemberId
    name: str | None
    net_bets: int
    prize: int
    role_id: RoleId | None
    """The role that the bot has given them for it, and not yet taken back."""
