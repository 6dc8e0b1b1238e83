"""A member's part in tournaments: for an export, a break and an erasure."""

from typing import Any

import msgspec

from bot.db.database import Transaction
from bot.ledger.members import Member
from bot.tables.store.edits import TableEdits
from bot.tournaments import changes
from bot.tournaments.store import tournaments
from domain.tournament import sign_up


def export(db: Transaction, member: Member) -> dict[str, Any]:
    found = []
    for hosted in tournaments.naming(db, member):
        tournament, player = hosted.tournament, hosted.tournament.entrant(member.user_id)
        is_organiser = tournament.organiser == member.user_id
        if player or is_organiser or tournament.challenged == member.user_id:
            scores = [s for stage in tournament.stages for heat in stage if heat.result for s in heat.result.scores]
            heats = [msgspec.to_builtins(score) for score in scores if player and score.account == player.account]
            where = {"channel_id": str(hosted.channel_id), "starts_at": tournament.starts_at}
            found.append(
                {
                    **where,
                    "organiser": is_organiser,
                    "stake": tournament.plan.stake,
                    "joined_as": player and player.name,
                    "heats": heats,
                }
            )
    return {"tournaments": found} if found else {}


def withdraw(db: Transaction, member: Member, edits: TableEdits) -> None:
    for hosted in tournaments.naming(db, member, lock=True):
        changes.apply(db, hosted, lambda tournament: sign_up.withdraw(tournament, member.user_id), edits.now)


def erase(db: Transaction, member: Member, edits: TableEdits) -> None:
    for hosted in tournaments.naming(db, member, lock=True):
        changes.apply(db, hosted, lambda tournament: sign_up.forget(tournament, member.user_id), edits.now)
    tournaments.drop_leftovers(db, member.casino_id, member.user_id, edits.now)
