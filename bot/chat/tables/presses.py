"""The buttons on a table."""

from typing import Any

from bot.chat.reply import Reply
from bot.chat.tables.buttons import BetButton, BetForm, DealButton, LeaveButton, MoveButton, SameBetButton
from bot.chat.tables.finding import on_table
from bot.chat.tables.layout.buttons import AMOUNT_FIELD, NAME_FIELD, bet_form
from bot.tables.session import Session
from domain.amounts import parse_amount
from domain.refusal import Refusal
from domain.table.betting import check_may_bet
from domain.table.commands import CallForDeal, Leave, Play, Repeat
from domain.table.flow import table_closed
from domain.table.moves import is_waiting_for_turn


@on_table(MoveButton)
async def _move(reply: Reply, session: Session, button: MoveButton) -> None:
    round, part = session.table.live_round, session.table.part_of(reply.user_id)
    if round and part and button.round == session.table.round_number and is_waiting_for_turn(round, part):
        raise Refusal("It is not your turn yet.")
    await session.play(Play(reply.user_id, button.move, button.round, button.moves_seen), reply.id)


@on_table(BetButton)
async def _open_bet_form(reply: Reply, session: Session, _: BetButton) -> None:
    table = session.table
    if not session.is_open:
        raise table_closed()
    check_may_bet(table, reply.user_id)
    mine = session.private_view(reply.user_id)
    stack = (mine.chips or 0) + (mine.bets.total if mine.bets else 0) if table.heat else None
    await reply.form(bet_form(session.place.table_id, table.terms, reply.t, stack))


@on_table(BetForm)
async def _submit_bet_form(reply: Reply, session: Session, _: BetForm) -> None:
    data: Any = reply.interaction.data
    fields = {row["component"]["custom_id"]: row["component"].get("value") or "" for row in data["components"]}
    amount, name = parse_amount(fields[AMOUNT_FIELD]), fields.get(NAME_FIELD) or None
    await session.play(await reply.app.tables.make_bet(session.table, reply.member, amount, name), reply.id)


@on_table(SameBetButton)
async def _same_bet(reply: Reply, session: Session, button: SameBetButton) -> None:
    bet = await reply.app.tables.make_bet(session.table, reply.member, Repeat.SAME, for_round=button.for_round)
    await session.play(bet, reply.id)


@on_table(DealButton)
async def _deal(reply: Reply, session: Session, button: DealButton) -> None:
    await session.play(CallForDeal(reply.user_id, button.for_round), reply.id)


@on_table(LeaveButton)
async def _leave(reply: Reply, session: Session, _: LeaveButton) -> None:
    await session.play(Leave(reply.user_id), reply.id)
