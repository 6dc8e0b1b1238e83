"""Who leads a server, by each measure."""

from collections.abc import Collection
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from bot.store import accounts, servers, tallies
from bot.store import schema as s
from bot.store.accounts import Member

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
    account_id: int
    user_id: int
    name: str | None
    score: float


class Page(NamedTuple):
    ranks: list[Rank]
    more: bool
    own: Rank | None


class _Scores(NamedTuple):
    account_id: ColumnElement[Any]
    score: ColumnElement[Any]
    where: list[ColumnElement[bool]]


def page(connection: Connection, caller: Member, board: Board, hidden: Collection[int], now: float) -> Page:
    """One page, and the caller's own rank. `hidden` accounts take no place."""
    account_id, score, everyone = scores = _scores(connection, caller.guild_id, board, now)
    where = [*everyone, account_id.not_in(hidden)] if hidden else everyone
    first = board.page * PAGE
    best = select(account_id, score).where(*where).order_by(score.desc(), account_id).limit(first + PAGE + 1)
    leaders = connection.execute(best).all()
    places: dict[float, int] = {}
    for place, (_, points) in enumerate(leaders, start=1):
        places.setdefault(points, place)

    shown = leaders[first : first + PAGE]
    people = select(s.accounts.c.id, s.accounts.c.user_id, s.accounts.c.name)
    people = people.where(s.accounts.c.id.in_([leader for leader, _ in shown]), s.accounts.c.user_id.is_not(None))
    who = {row.id: row for row in connection.execute(people)}
    ranks = [Rank(places[points], *who[leader], points) for leader, points in shown if leader in who]

    own = None
    mine = accounts.find(connection, caller)
    if mine and (points := connection.scalar(select(score).where(*where, account_id == mine.id))) is not None:
        place = places.get(points) or 1 + _ahead(connection, scores, points, hidden)
        own = Rank(place, mine.id, caller.user_id, caller.name, points)
    return Page(ranks, len(leaders) > first + PAGE and board.page + 1 < PAGES, own)


def _ahead(connection: Connection, scores: _Scores, points: float, hidden: Collection[int]) -> int:
    """Counting everyone, and then looking up the few who are hidden, takes half as long as testing each row."""
    ahead = scores.score > points, *scores.where
    absent = s.accounts.alias()
    is_ahead = select(scores.account_id).where(scores.account_id == absent.c.id, *ahead).exists()
    unseen = select(func.count()).select_from(absent).where(absent.c.id.in_(hidden), is_ahead)
    return connection.execute(select(func.count()).where(*ahead)).scalar_one() - connection.execute(unseen).scalar_one()


def _scores(connection: Connection, guild_id: int, board: Board, now: float) -> _Scores:
    last_season = servers.load(connection, guild_id).season - 1 if board.period is Period.LAST_SEASON else 0
    if board.measure is Measure.BALANCE and board.period is Period.LAST_SEASON:
        archive = s.standings.c
        return _Scores(
            archive.account_id, archive.balance, [archive.guild_id == guild_id, archive.season == last_season]
        )
    if board.measure is Measure.BALANCE:
        held = s.accounts.c
        return _Scores(held.id, held.balance, [held.guild_id == guild_id, held.user_id.is_not(None)])

    period = {
        Period.WEEK: tallies.week(now),
        Period.SEASON: tallies.SEASON,
        Period.LAST_SEASON: tallies.past_season(last_season),
        Period.ALL: tallies.ALL_TIME,
    }[board.period]
    tally = s.tallies.c
    measures: dict[Measure, tuple[ColumnElement[Any], ColumnElement[bool]]] = {
        Measure.NET: (tally.net, tally.hands > 0),
        Measure.WIN_RATE: (tally.win_rate, tally.win_rate.is_not(None)),
        Measure.BIGGEST_WIN: (tally.biggest_win, tally.biggest_win > 0),
        Measure.NATURALS: (tally.naturals, tally.naturals > 0),
        Measure.NIGHTS: (tally.nights, tally.nights > 0),
    }
    score, qualifies = measures[board.measure]
    return _Scores(tally.account_id, score, [tally.guild_id == guild_id, tally.period == period, qualifies])
