"""One change to a stored tournament, inside a transaction, with all that has to be written together with it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from bot.db.database import Transaction
from bot.outbox import store as outbox
from bot.tournaments.hosted import CalledOff, CutMade, Hosted, SeatsReady, StartsSoon, TournamentNews, Won, new_id
from bot.tournaments.store import tournaments, winnings
from domain.ids import CasinoId, MemberId, TournamentId
from domain.refusal import Refusal
from domain.tournament import flow, sign_up, stages
from domain.tournament.state import Ended, HeatOver, Notice, Phase, Reminder, TableReady, Tournament

TournamentChange = Callable[[Tournament], Tournament]

_MENTIONS_A_POST = 75  # 2,000 characters hold some 85, and Discord notifies 100 at most


def apply(
    db: Transaction, hosted: Hosted, change: TournamentChange, now: float, *, asked: bool = False
) -> list[Hosted]:
    """Gives the tournament as it now is, and next week's if this one has just ended. Its row must be locked.

    A start that was `asked` for is refused if an entrant cannot put up the stake. The clock starts without them.
    """
    before = tournament = hosted.tournament
    for table, ended in tournaments.take_results(db, flow.unfinished_tables(before)).items():
        tournament = flow.heat_ended(tournament, table, ended, now)
    tournament = change(tournament)
    if tournament.plan.stake and (before.phase, tournament.phase) == (Phase.SIGN_UP, Phase.PLAYING):
        if short := _cannot_stake(db, hosted.casino_id, tournament, now, asked=asked):
            return apply(db, replace(hosted, tournament=sign_up.withdraw(before, short)), change, now)
        tournament = replace(tournament, staked=tuple(tournament.players))
        winnings.take_stakes(db, replace(hosted, tournament=tournament), now)
    if tournament == before and not tournament.notices:
        return [hosted]
    hosted = replace(hosted, tournament=tournament, version=hosted.version + 1)
    for notice in tournament.notices:
        for news in _news(hosted, notice):
            outbox.add(db, hosted.casino_id, news, now)
    has_just_ended = tournament.is_over and not before.is_over
    record = winnings.record_duel(db, hosted, now) if has_just_ended else tournament.record
    hosted = replace(hosted, tournament=replace(tournament, notices=(), record=record))
    tournaments.save(db, hosted)
    if not has_just_ended:
        return [hosted]
    winnings.settle(db, hosted, now)
    following = sign_up.next_week(tournament, now)
    if following is None or hosted.message_id is None:  # a series that cannot be shown would go on for ever, unseen
        return [hosted]
    next_week = Hosted(TournamentId(new_id()), hosted.casino_id, hosted.channel_id, hosted.locale, following)
    tournaments.add(db, next_week)
    return [hosted, next_week]


def _cannot_stake(db: Transaction, casino_id: CasinoId, it: Tournament, now: float, *, asked: bool) -> MemberId | None:
    """The latest entrant to join who cannot."""
    for player in reversed(it.entrants):
        try:
            winnings.check_stake(db, casino_id, player, it.plan.stake, it.plan.stake * len(it.entrants), now)
        except Refusal:
            if asked:
                raise
            return player.member
    return None


def _news(hosted: Hosted, notice: Notice) -> Iterator[TournamentNews]:
    """There is none if the notice has been overtaken, or would tell nobody anything."""
    tournament = hosted.tournament
    about: dict[str, Any] = {"tournament_id": hosted.id, "home": hosted.channel_id, "locale": hosted.locale}
    here = {"channel_id": hosted.channel_id, **about}
    match notice:
        case Reminder(starts_at):
            entrants = tuple(tournament.players)
            for first in range(0, len(entrants), _MENTIONS_A_POST):
                yield StartsSoon(starts_at, accounts=entrants[first : first + _MENTIONS_A_POST], **here)
        case TableReady(table):
            for heat in (heat for heat in tournament.heats if heat.table == table and heat.is_in_play):
                seated = tuple(player.account for player in tournament.seated(heat))
                yield SeatsReady(tournament.plan.game, heat.replayed, channel_id=heat.channel, accounts=seated, **about)
        case HeatOver(stage, index):
            heat = tournament.stages[stage][index]
            through = tuple(score.account for score in stages.going_on(tournament, heat))
            yield CutMade(index + 1, through, accounts=tuple(each.account for each in tournament.seated(heat)), **here)
        case Ended() if tournament.plan.duel:  # its own message says how it ended
            pass
        case Ended() if tournament.reason is None:
            yield Won(accounts=tournament.winners, **here)
        case Ended() if tournament.reason and (tournament.stages or (tournament.starts_at and tournament.entrants)):
            yield CalledOff(tournament.reason, **here)
