"""What moves a tournament on without anybody's asking: the clock, and the ends of its tables."""

from collections.abc import Iterable
from dataclasses import replace

from domain.ids import TableId
from domain.table.events import HeatEnded
from domain.table.standings import Standing
from domain.table.state import Closure
from domain.tournament import sign_up, stages
from domain.tournament.state import HeatResult, Phase, Reason, Score, Tournament


def advance(tournament: Tournament, lost: Iterable[TableId], now: float) -> Tournament:
    """Do all that is due. The `lost` tables are gone, and have given no result unless one is in already."""
    for table in lost:
        tournament = stages.heat_lost(tournament, table, now)
    if tournament.phase is Phase.SIGN_UP:
        return sign_up.keep_time(tournament, now)
    return stages.move_on(tournament, now) if tournament.phase is Phase.PLAYING else tournament


def next_due(tournament: Tournament) -> float | None:
    """When there is next something to do. None while that depends on the tables."""
    if tournament.phase is Phase.SIGN_UP:
        return tournament.remind_at or tournament.starts_at or tournament.gives_up_at
    is_playing = any(heat.is_in_play for heat in tournament.heats)
    return None if is_playing and not any(heat.is_waiting for heat in tournament.heats) else 0


def unfinished_tables(tournament: Tournament) -> list[TableId]:
    return [heat.table for heat in tournament.heats if heat.table and heat.result is None]


def result_of(rounds: int, standings: Iterable[Standing]) -> HeatResult:
    scores = (Score(s.player.account, s.place, s.chips, s.decided, s.left) for s in standings)
    return HeatResult(rounds, tuple(scores))


def heat_ended(tournament: Tournament, table: TableId, ended: HeatEnded, now: float) -> Tournament:
    is_walkover = not ended.rounds_dealt and sum(not standing.left for standing in ended.standings) < 2
    if ended.closure is Closure.FINISHED or is_walkover:
        return stages.heat_finished(tournament, table, result_of(ended.rounds_dealt, ended.standings))
    if ended.closure is Closure.ASKED:
        voided = stages.heat_voided(tournament, table, now)
        has_ended_it = voided.is_over and not tournament.is_over and ended.rounds_dealt
        return replace(voided, forfeited=ended.closed_by) if has_ended_it else voided
    return stages.heat_lost(tournament, table, now)


def channel_lost(tournament: Tournament, now: float) -> Tournament:
    """Its channel is gone, so there is nobody to tell, and no next week."""
    if not tournament.is_over:
        once = replace(tournament, plan=replace(tournament.plan, weekly=None))
        tournament = once.called_off(Reason.TABLE_LOST, now)
    return replace(tournament, notices=())
