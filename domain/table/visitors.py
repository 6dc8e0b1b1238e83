"""What a table remembers of those who have bet at it: their last bets, and how their evening has gone."""

from collections.abc import Mapping
from dataclasses import replace

from domain.game.rules import SEATS
from domain.ids import AccountId
from domain.table.standings import evening
from domain.table.state import Bets, Player, Table, Visitor

MOST_VISITORS = 48
"""The whole table is saved at every move, so its memory has a limit."""


def remember_bets(table: Table, player: Player, bets: Bets) -> Table:
    known = next((one for one in table.visitors if one.player.account == player.account), None)
    if known and (known.player, known.last_bets) == (player, bets):
        return table
    others = [one for one in table.visitors if one is not known]
    if len(others) >= MOST_VISITORS:
        kept = {player.account for player in table.present} | {one.player.account for one in evening(table)[:SEATS]}
        others.remove(next(one for one in others if one.player.account not in kept))
    visitor = replace(known, player=player, last_bets=bets) if known else Visitor(player, bets)
    return replace(table, visitors=(*others, visitor))


def count_round(table: Table, nets: Mapping[AccountId, int]) -> Table:
    visitors = tuple(
        replace(one, rounds=one.rounds + 1, net=one.net + nets[one.player.account])
        if one.player.account in nets
        else one
        for one in table.visitors
    )
    return replace(table, visitors=visitors)
