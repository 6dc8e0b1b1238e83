"""Who leads a server, by each measure."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import BindParameter, Column, ColumnElement, Connection, Executable, bindparam, func, select, union_all

from bot.casinos import store as casinos
from bot.db import schema as s
from bot.economy.boards import PAGES, Board, Measure, Page, Period, Rank
from bot.ledger.members import Member
from bot.ledger.postings import HANDS_TO_RANK
from bot.ledger.store import accounts, tallies
from domain.ids import AccountId, CasinoId, MemberId

_ANY_SCORE_RANKS = Measure.BALANCE, Measure.NET, Measure.NET_BETS, Measure.WIN_RATE, Measure.CHALLENGE, Measure.RATING
_PEOPLE = select(s.accounts.c.id, s.accounts.c.user_id, s.accounts.c.name).where(
    s.accounts.c.id.in_(bindparam("ids", expanding=True)), s.accounts.c.user_id.is_not(None)
)
_FREE = select(s.accounts.c.balance).where(s.accounts.c.id == s.stakes.c.account_id, s.accounts.c.user_id.is_not(None))
_HOLDERS = [select(each.c.id).where(each.c.casino_id == bindparam("guild")) for each in (s.tables, s.tournaments)]
_STAKED = (
    select(s.stakes.c.account_id, _FREE.scalar_subquery(), func.sum(s.stakes.c.amount))
    .where(s.stakes.c.table_id.in_(union_all(*_HOLDERS)))
    .group_by(s.stakes.c.account_id)
)


class _Queries(NamedTuple):
    leaders: Executable
    own_score: Executable
    ahead: Executable


def page(
    connection: Connection,
    casino_id: CasinoId,
    board: Board,
    hidden: Collection[AccountId],
    caller: MemberId | None,
    now: float,
) -> Page:
    """One page, and the caller's own rank. `hidden` accounts take no place."""
    is_archived = board.period is Period.LAST_SEASON
    season = (board.number or casinos.load(connection, casino_id).season - 1) if is_archived else 0
    queries, hidden = _queries(board.measure, is_archived), set(hidden)
    period = _period_key(board, season, casinos.calendar(connection, casino_id).week(now))
    which = {"guild": casino_id, "period": period, "season": season}
    first, end = board.page * board.size, (board.page + 1) * board.size

    # The index knows only free chips, so the few accounts with chips on a table are ranked here.
    free, held = (
        _with_stakes(connection, casino_id) if board.measure is Measure.BALANCE and not is_archived else ({}, {})
    )
    scores = dict(connection.execute(queries.leaders, {**which, "most": end + 1 + len(hidden)}).all()) | held
    leaders, passed_over = _best(scores, hidden, end + 1)
    places: dict[float, int] = {}
    for place, account in enumerate(leaders, start=1):
        places.setdefault(scores[account], place)
    shown = leaders[first:end]
    who = {row.id: row for row in connection.execute(_PEOPLE, {"ids": shown})}
    ranks = [Rank(places[scores[account]], *who[account], scores[account]) for account in shown if account in who]

    own = None
    if caller and (mine := accounts.find(connection, Member(casino_id, caller, ""))):
        points = held.get(mine.id) or connection.scalar(queries.own_score, {**which, "account": mine.id})
        if points is not None:
            if points not in places:
                ahead = connection.scalar(queries.ahead, {**which, "points": points, "hidden": list(hidden)})
                # The query went by free chips, so it missed those who are ahead only by their chips on a table.
                lifted = [account for account in held.keys() - hidden if free[account] <= points < held[account]]
                places[points] = 1 + ahead + len(lifted)
            own = Rank(places[points], mine.id, caller, mine.name, points)
    return Page(ranks, len(leaders) > end and board.page + 1 < PAGES, own, passed_over)


def _period_key(board: Board, season: int, week: int) -> str:
    return {
        Period.WEEK: tallies.week(week),
        Period.LAST_WEEK: tallies.week(board.number or week - 1),
        Period.SEASON: tallies.SEASON,
        Period.LAST_SEASON: tallies.past_season(season),
        Period.ALL: tallies.ALL_TIME,
    }[board.period]


def _best(
    scores: Mapping[AccountId, float], hidden: Collection[AccountId], most: int
) -> tuple[list[AccountId], list[AccountId]]:
    """The best accounts that take a place, and the hidden ones that were passed over on the way."""
    leaders: list[AccountId] = []
    passed_over: list[AccountId] = []
    for account in sorted(scores, key=lambda account: (-scores[account], account)):
        if len(leaders) < most:
            (passed_over if account in hidden else leaders).append(account)
    return leaders, passed_over


def _with_stakes(connection: Connection, casino_id: CasinoId) -> tuple[dict[AccountId, int], dict[AccountId, int]]:
    """For each account with chips on a table: its free chips, and all that it holds."""
    rows = [row for row in connection.execute(_STAKED, {"guild": casino_id}) if row[1] is not None]
    return {account: free for account, free, _ in rows}, {account: free + int(staked) for account, free, staked in rows}


@cache
def _queries(measure: Measure, is_archived: bool) -> _Queries:
    account_id, score, where = _scores(measure, is_archived)
    hidden: BindParameter[Any] = bindparam("hidden", expanding=True)
    ranked = *where, score.is_not(None) if measure in _ANY_SCORE_RANKS else score > 0
    # Counting everyone, and then looking up the few who are hidden, takes half as long as testing each row.
    ahead, absent = (*where, score > bindparam("points")), s.accounts.alias()
    is_ahead = select(account_id).where(account_id == absent.c.id, *ahead).exists()
    unseen = select(func.count()).select_from(absent).where(absent.c.id.in_(hidden), is_ahead)
    return _Queries(
        leaders=select(account_id, score).where(*ranked).order_by(score.desc(), account_id).limit(bindparam("most")),
        own_score=select(score).where(*ranked, account_id == bindparam("account")),
        ahead=select(select(func.count()).where(*ahead).scalar_subquery() - unseen.scalar_subquery()),
    )


def _scores(measure: Measure, is_archived: bool) -> tuple[Column[Any], Column[Any], list[ColumnElement[bool]]]:
    """The columns of the account and of its score, and which rows belong to the board."""
    held, archive, tally = s.accounts.c, s.standings.c, s.tallies.c
    guild: BindParameter[int] = bindparam("guild")
    if measure is Measure.BALANCE and is_archived:
        return archive.account_id, archive.balance, [archive.casino_id == guild, archive.season == bindparam("season")]
    if measure is Measure.RATING:
        return s.ratings.c.account_id, s.ratings.c.score, [s.ratings.c.casino_id == guild]
    if measure is Measure.BALANCE:
        return held.id, held.balance, [held.casino_id == guild, held.user_id.is_not(None)]
    needs: dict[Measure, ColumnElement[bool]] = {
        Measure.NET: tallies.HAS_PLAYED,
        Measure.NET_BETS: tally.hands >= HANDS_TO_RANK,
    }
    enough = [needs[measure]] if measure in needs else []
    return tally.account_id, tally[measure], [tally.casino_id == guild, tally.period == bindparam("period"), *enough]
