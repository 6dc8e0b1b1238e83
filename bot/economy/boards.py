"""The leaderboards that can be asked for, and a page of one."""

from enum import StrEnum
from typing import NamedTuple

from domain.ids import AccountId, MemberId

PAGE = 10

PAGES = 100


class Measure(StrEnum):
    BALANCE = "balance"
    NET = "net"
    WIN_RATE = "win_rate"
    BIGGEST_WIN = "biggest_win"
    NATURALS = "naturals"
    NIGHTS = "nights"


class Period(StrEnum):
    WEEK = "week"
    SEASON = "season"
    LAST_SEASON = "last_season"
    ALL = "all"


class Board(NamedTuple):
    measure: Measure
    period: Period
    page: int = 0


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
