"""Release 1.0.0 stored a tournament as one table. Each is given the table's ID, which its buttons name."""

from dataclasses import replace

from sqlalchemy import Connection, delete, select

from bot.db import installation
from bot.db.schema import tables, tournaments
from bot.tables.snapshots import TABLES
from bot.tournaments.hosted import Hosted
from bot.tournaments.store import tournaments as stored
from domain.tournament.plan import Plan
from domain.tournament.sign_up import open_sign_up
from domain.tournament.state import DrawnHeat, Phase

_DONE = "first_release_adopted"


def adopt_tournaments(connection: Connection, now: float) -> None:
    """A lobby stops being a table. One in play keeps its table, as the tournament's final. It is done only once."""
    if installation.read(connection, _DONE):
        return
    installation.write(connection, _DONE, "yes")
    # Later formats have no such key, and the quotes in a player's name are escaped.
    is_a_night = tables.c.snapshot.contains('"night":{')
    query = select(tables).where(is_a_night, ~tables.c.closed, tables.c.id.not_in(select(tournaments.c.id)))
    for row in connection.execute(query).all():
        table = TABLES.decode(row.snapshot, row.id)
        if table is None or table.heat is None:
            continue
        plan = Plan(terms=table.terms, rounds=table.heat.rounds, chips=table.heat.chips)
        tournament, message_id = open_sign_up(plan, table.opener, None, now), None
        if players := tuple(entrant.player for entrant in table.heat.entrants):
            final = DrawnHeat(tuple(player.account for player in players), row.id, row.channel_id, opened=True)
            tournament = replace(
                tournament, phase=Phase.PLAYING, gives_up_at=None, entrants=players, stages=((final,),)
            )
        else:
            tournament = replace(tournament, entrants=tuple(seat.player for seat in table.seats))
            message_id = row.message_id
            connection.execute(delete(tables).where(tables.c.id == row.id))
        stored.add(connection, Hosted(row.id, row.casino_id, row.channel_id, row.locale, tournament, message_id))
