"""One change to a stored tournament, inside a transaction, with all that has to be written together with it."""

from collections.abc import Callable
from dataclasses import replace

from bot.db.database import Transaction
from bot.ledger.store import ledger, tallies
from bot.tournaments.night import Night, new_id
from bot.tournaments.store import nights
from domain.ids import TournamentId
from domain.tournament import flow, sign_up, stages
from domain.tournament.state import Tournament

Change = Callable[[Tournament], Tournament]


def apply(db: Transaction, night: Night, change: Change, now: float) -> list[Night]:
    """Gives the night as it now is, and next week's if this one has just ended. Its row must be locked."""
    before = tournament = night.tournament
    for table, ended in nights.take_results(db, flow.unfinished_tables(before)).items():
        tournament = flow.heat_ended(tournament, table, ended, now)
    tournament = change(tournament)
    if tournament == before:
        return [night]
    night = replace(night, tournament=tournament, version=night.version + 1)
    nights.save(db, night)
    if before.is_over or not tournament.is_over:
        return [night]
    # Only one transaction ever sees a tournament end, so a prize is paid once, and one next week follows.
    _reward(db, night, now)
    following = sign_up.next_week(tournament, now)
    if following is None or night.message_id is None:  # a series that cannot be shown would go on for ever, unseen
        return [night]
    next_night = Night(TournamentId(new_id()), night.casino_id, night.channel_id, night.locale, following)
    nights.add(db, next_night)
    return [night, next_night]


def _reward(db: Transaction, night: Night, now: float) -> None:
    prizes = stages.prizes(night.tournament)
    for account in sorted(night.tournament.winners):
        if account in prizes:
            ledger.award(db, night.casino_id, account, prizes[account], None, now)
        tallies.add(db, tallies.of_night(night.casino_id, account, now))
