"""From the start to the podium: drawing heats, taking their results, and the cut."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from domain.game.rules import SEATS
from domain.ids import AccountId, ChannelId, TableId
from domain.table.heat import FEWEST_PLAYERS
from domain.tournament.state import DrawnHeat, Ended, HeatOver, HeatResult, Phase, Reason, Score, TableReady, Tournament

GO_ON = 2
"""From each heat."""
PATIENCE_SECONDS = 10 * 60
FEWEST_FOR_A_PRIZE = 4
SPLIT = (50, 30, 20)


def heats_for(players: int) -> int:
    return -(-players // SEATS)


def stages_for(players: int) -> int:
    """If everyone who can go on does."""
    return 1 if players <= SEATS else 1 + stages_for(GO_ON * heats_for(players))


def begin_stage(tournament: Tournament, accounts: Sequence[AccountId]) -> Tournament:
    """Deal the players out like cards, so that heats differ by one at most and the best are spread among them."""
    count, joined = heats_for(len(accounts)), list(tournament.players)
    heats = tuple(DrawnHeat(tuple(sorted(accounts[first::count], key=joined.index))) for first in range(count))
    return replace(tournament, stages=(*tournament.stages, heats))


def place_heat(tournament: Tournament, index: int, table: TableId | None, channel: ChannelId | None) -> Tournament:
    if tournament.is_over:
        return tournament
    return tournament.with_heat(index, replace(tournament.heats[index], table=table, channel=channel))


def table_opened(tournament: Tournament, table: TableId) -> Tournament:
    if (index := tournament.heat_at(table)) is None or tournament.heats[index].opened:
        return tournament
    notices = tournament.notices if tournament.is_over else (*tournament.notices, TableReady(table))
    opened = tournament.with_heat(index, replace(tournament.heats[index], opened=True))
    return replace(opened, gives_up_at=None, notices=notices)


def found_no_place(tournament: Tournament, now: float) -> Tournament:
    """A heat that has nowhere to play waits for those in play, which may free the channel, and then a while more."""
    if tournament.is_over or any(heat.is_in_play for heat in tournament.heats):
        return tournament
    if tournament.gives_up_at is None:
        return replace(tournament, gives_up_at=now + PATIENCE_SECONDS)
    return tournament.called_off(Reason.NO_TABLE, now) if now >= tournament.gives_up_at else tournament


def heat_finished(tournament: Tournament, table: TableId, result: HeatResult) -> Tournament:
    if (index := tournament.heat_at(table)) is None or tournament.heats[index].result:
        return tournament
    if len(tournament.heats) > 1 and not tournament.is_over:
        tournament = replace(tournament, notices=(*tournament.notices, HeatOver(len(tournament.stages) - 1, index)))
    return tournament.with_heat(index, replace(tournament.heats[index], result=result))


def heat_voided(tournament: Tournament, table: TableId, now: float) -> Tournament:
    """A moderator has closed its table. Nobody goes on from it, and a final has no winner."""
    voided = heat_finished(tournament, table, HeatResult(0, ()))
    is_the_final = voided != tournament and len(voided.heats) == 1 and not voided.is_over
    return voided.called_off(Reason.CANCELLED, now) if is_the_final else voided


def heat_lost(tournament: Tournament, table: TableId, now: float) -> Tournament:
    """Its table can no longer be reached, which is no fault of its players: they start afresh, once."""
    if (index := tournament.heat_at(table)) is None or (heat := tournament.heats[index]).result:
        return tournament
    if not (heat.replayed or tournament.is_over):
        return tournament.with_heat(index, DrawnHeat(heat.accounts, replayed=True))
    tournament = heat_finished(tournament, table, HeatResult(0, ()))
    return tournament if tournament.is_over else tournament.called_off(Reason.TABLE_LOST, now)


def move_on(tournament: Tournament, now: float) -> Tournament:
    """Once every heat has its result, draw the next stage or name the winners."""
    for index, heat in enumerate(tournament.heats):
        if heat.is_waiting and heat.table is None and len(seated := tournament.seated(heat)) < FEWEST_PLAYERS:
            scores = tuple(Score(player.account, 1, tournament.plan.chips, decided=False) for player in seated)
            tournament = tournament.with_heat(index, replace(heat, result=HeatResult(0, scores)))
    heats = tournament.heats
    if any(heat.result is None for heat in heats):
        return tournament
    if len(heats) == 1:
        return _finish(tournament, [score.account for score in podium(tournament) if score.place == 1], now)
    best = [going_on(tournament, heat) for heat in heats]
    through = [score.account for place in range(GO_ON) for scores in best for score in scores[place : place + 1]]
    return begin_stage(tournament, through) if len(through) > 1 else _finish(tournament, through, now)


def contenders(tournament: Tournament, heat: DrawnHeat) -> list[Score]:
    """Those who may go on from a heat or win it, best first."""
    if heat.result is None:
        return []
    stayed = [score for score in heat.result.scores if not score.left and score.account not in tournament.withdrawn]
    if heat.result.rounds == 0:  # the last one left, before a card was dealt, has a walkover
        return stayed if len(stayed) == 1 else []
    return [score for score in stayed if score.decided]


def going_on(tournament: Tournament, heat: DrawnHeat) -> list[Score]:
    return contenders(tournament, heat)[:GO_ON]


def podium(tournament: Tournament) -> list[Score]:
    """The last stage's contenders, placed among themselves. In a final, those who tie share a place."""
    ranked = [score for heat in tournament.heats for score in contenders(tournament, heat)]
    places = [score.place for score in ranked]
    return [replace(score, place=places.index(score.place) + 1) for score in ranked]


def who_played(tournament: Tournament) -> set[AccountId]:
    """Those who were dealt cards and made a decision, in any stage."""
    results = [heat.result for stage in tournament.stages for heat in stage if heat.result and heat.result.rounds]
    return {score.account for result in results for score in result.scores if score.decided}


def _finish(tournament: Tournament, best: Sequence[AccountId], now: float) -> Tournament:
    played = who_played(tournament)
    if not (winners := tuple(account for account in best if account in played)):
        return tournament.called_off(Reason.NOBODY_PLAYED, now)
    return replace(tournament, phase=Phase.FINISHED, winners=winners, ended_at=now, notices=(Ended(),))


def prizes(tournament: Tournament) -> dict[AccountId, int]:
    return _shares(tournament, tournament.plan.prize) if len(who_played(tournament)) >= FEWEST_FOR_A_PRIZE else {}


def pot_shares(tournament: Tournament) -> dict[AccountId, int]:
    """What each entrant gets out of the stakes of a tournament that is over. If nobody won, they go back."""
    pot = tournament.plan.stake * len(tournament.staked)
    if tournament.winners:
        return _shares(tournament, pot)
    return _divided(pot, {account: 1 for account in tournament.staked if account != tournament.forfeited})


def _shares(tournament: Tournament, chips: int) -> dict[AccountId, int]:
    """Those who tie share what their places are worth together."""
    if not tournament.plan.split:
        return _divided(chips, dict.fromkeys(tournament.winners, 1))
    placed = [score for score in podium(tournament) if tournament.winners and score.account in who_played(tournament)]
    ties = Counter(score.place for score in placed)
    worth = {place: Fraction(sum(SPLIT[place - 1 : place - 1 + tied]), tied) for place, tied in ties.items()}
    return _divided(chips, {score.account: worth[score.place] for score in placed if worth[score.place]})


def _divided(chips: int, weights: Mapping[AccountId, Fraction | int]) -> dict[AccountId, int]:
    """Odd chips go to the first, one each."""
    shares = {account: chips * weight // sum(weights.values()) for account, weight in weights.items()}
    for account in list(shares)[: chips - sum(shares.values())]:
        shares[account] += 1
    return {account: share for account, share in shares.items() if share}


def finishing_order(tournament: Tournament) -> dict[AccountId, int]:
    """A rank, from 0, for each who was dealt a card: by how far they came, and last of all whoever left.

    It is empty if the tournament was called off, unless a duel was forfeited.
    """
    if tournament.plan.duel and tournament.forfeited:
        return {account: int(account == tournament.forfeited) for account in tournament.players}
    merits: dict[AccountId, tuple[int, ...]] = {}
    for number, stage in enumerate(tournament.stages if tournament.winners else ()):
        for result in (heat.result for heat in stage if heat.result and heat.result.rounds):
            for score in result.scores:
                has_left = score.left or score.account in tournament.withdrawn
                merits[score.account] = has_left, score.account not in tournament.winners, -number, score.place
    ranks = sorted(set(merits.values()))
    return {account: ranks.index(merit) for account, merit in merits.items()}
