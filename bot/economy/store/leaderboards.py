"""Who leads a server, by each measure."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Column, ColumnElement, Connection, Executable, bindparam, func, select

from bot.db import schema as s
from bot.economy.boards import PAGE, PAGES, Board, Measure, Page, Period, Rank
from bot.ledger.members import Member
from bot.ledger.store import accounts, tallies
from bot.ledger.tally import week_of
from bot.servers import store as servers

_ANY_SCORE_RANKS = Measure.BALANCE, Measure.NET, Measure.WIN_RATE
_PEOPLE = select(s.accounts.c.id, s.accounts.c.user_id, s.accounts.c.name).where(
    s.accounts.c.id.in_(bindparam("ids", expanding=True)), s.accounts.c.user_id.is_not(None)
)


class _Queries(NamedTuple):
    leaders: Executable
    own_score: Executable
    ahead: Executable


def page(connection: Connection, caller: Member, board: Board, hidden: Collection[int], now: float) -> Page:
    """One page, and the caller's own rank. `hidden` accounts take no place."""
    is_past = board.period is Period.LAST_SEASON
    last_season = servers.load(connection, caller.guild_id).season - 1 if is_past else 0
    period = {
        Period.WEEK: tallies.week(week_of(now)),
        Period.SEASON: tallies.SEASON,
        Period.LAST_SEASON: tallies.past_season(last_season),
        Period.ALL: tallies.ALL_TIME,
    }[board.period]
    queries, first = _queries(board.measure, is_past), board.page * PAGE
    which = {"guild": caller.guild_id, "period": period, "season": last_season, "hidden": list(hidden)}

    leaders = connection.execute(queries.leaders, {**which, "most": first + PAGE + 1}).all()
    places: dict[float, int] = {}
    for place, (_, points) in enumerate(leaders, start=1):
        places.setdefault(points, place)
    shown = leaders[first : first + PAGE]
    who = {row.id: row for row in connection.execute(_PEOPLE, {"ids": [leader for leader, _ in shown]})}
    ranks = [Rank(places[points], *who[leader], points) for leader, points in shown if leader in who]

    own = None
    mine = accounts.find(connection, caller)
    if mine and (points := connection.scalar(queries.own_score, {**which, "account": mine.id})) is not None:
        place = places.get(points) or 1 + connection.scalar(queries.ahead, {**which, "points": points})
        own = Rank(place, mine.id, caller.user_id, caller.name, points)
    return Page(ranks, len(leaders) > first + PAGE and board.page + 1 < PAGES, own)


@cache
def _queries(measure: Measure, is_past: bool) -> _Queries:
    account_id, score, where = _scores(measure, is_past)
    hidden: BindParameter[Any] = bindparam("hidden", expanding=True)
    earns_a_place = score.is_not(None) if measure in _ANY_SCORE_RANKS else score > 0
    ranked = *where, earns_a_place, account_id.not_in(hidden)
    # Counting everyone, and then looking up the few who are hidden, takes half as long as testing each row.
    ahead, absent = (*where, score > bindparam("points")), s.accounts.alias()
    is_ahead = select(account_id).where(account_id == absent.c.id, *ahead).exists()
    unseen = select(func.count()).select_from(absent).where(absent.c.id.in_(hidden), is_ahead)
    return _Queries(
        leaders=select(account_id, score).where(*ranked).order_by(score.desc(), account_id).limit(bindparam("most")),
        own_score=select(score).where(*ranked, account_id == bindparam("account")),
        ahead=select(select(func.count()).where(*ahead).scalar_subquery() - unseen.scalar_subquery()),
    )


def _scores(measure: Measure, is_past: bool) -> tuple[Column[Any], Column[Any], list[ColumnElement[bool]]]:
    """The columns of the account and of its score, and which rows belong to the board."""
    held, archive, tally = s.accounts.c, s.standings.c, s.tallies.c
    guild: BindParameter[int] = bindparam("guild")
    if measure is Measure.BALANCE and is_past:
        return archive.account_id, archive.balance, [archive.guild_id == guild, archive.season == bindparam("season")]
    if measure is Measure.BALANCE:
        return held.id, held.balance, [held.guild_id == guild, held.user_id.is_not(None)]
    has_played = [tally.hands > 0] if measure is Measure.NET else []
    return tally.account_id, tally[measure], [tally.guild_id == guild, tally.period == bindparam("period"), *has_played]
