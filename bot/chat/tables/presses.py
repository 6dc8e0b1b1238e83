"""The buttons on a table, and its Bet form."""

import asyncio
import contextlib

from bot.chat.forms import typed_fields
from bot.chat.reply import Reply
from bot.chat.tables.betting import may_type_a_name, read_bet
from bot.chat.tables.buttons import BetButton, BetForm, DealButton, MoveButton, SameBetButton, ScaledBetButton
from bot.chat.tables.finding import on_table
from bot.chat.tables.layout.form import AMOUNT_FIELD, NAME_FIELD, bet_form
from bot.chat.tables.menu import show_choice
from bot.chat.tables.messages import table_messages
from bot.errors import StorageError
from bot.tables.session import Session
from domain.game.side_bets import SIDE_BETS
from domain.table.commands import CallForDeal, Play, Repeat
from domain.table.flow import table_closed

_BALANCE_SECONDS = 0.7  # a form cannot be deferred, so it opens without the balance if that is slow


@on_table(MoveButton)
async def _move(reply: Reply, session: Session, button: MoveButton) -> None:
    table_messages(reply.bot).double_taps.check(reply.user_id, button)
    await session.play(Play(reply.user_id, button.move, button.round, button.moves_seen), reply.id)
    if session.private_view(reply.user_id).planned:
        await show_choice(reply, session)


@on_table(BetButton)
async def _open_bet_form(reply: Reply, session: Session, _: BetButton) -> None:
    if not session.is_open:
        raise table_closed()
    session.check_may_bet(reply.user_id)
    chips, named = await _chips_to_bet(reply, session), may_type_a_name(reply)
    last_bets = session.private_view(reply.user_id).last_bets
    await reply.form(bet_form(session.place.table_id, session.view(), reply.t, chips, last_bets, named=named))


async def _chips_to_bet(reply: Reply, session: Session) -> int | None:
    """None if they are not known, or would give away a result that the table is still to show."""
    mine = session.private_view(reply.user_id)
    chips = mine.chips
    if session.view().mode.from_balances:
        with contextlib.suppress(TimeoutError, StorageError):
            async with asyncio.timeout(_BALANCE_SECONDS):
                chips = (await reply.app.economy.chips(reply.member)).free
    if chips is None or table_messages(reply.bot).of(session).reveal.frame is not None:
        return None
    return chips + mine.bets.total if mine.bets else chips  # a new bet replaces the old


@on_table(BetForm)
async def _submit_bet_form(reply: Reply, session: Session, _: BetForm) -> None:
    fields = typed_fields(reply)
    side = {kind: fields.get(kind.value) for kind in SIDE_BETS}
    await session.play(await read_bet(reply, session, fields[AMOUNT_FIELD], side, fields.get(NAME_FIELD)), reply.id)


@on_table(SameBetButton)
async def _same_bet(reply: Reply, session: Session, button: SameBetButton) -> None:
    await _repeat(reply, session, Repeat.SAME, button.for_round)


@on_table(ScaledBetButton)
async def _scaled_bet(reply: Reply, session: Session, button: ScaledBetButton) -> None:
    table_messages(reply.bot).double_taps.check(reply.user_id, button)
    await _repeat(reply, session, button.how, button.for_round)


async def _repeat(reply: Reply, session: Session, how: Repeat, for_round: int) -> None:
    await session.play(await reply.app.bettors.make_bet(session, reply.member, how, for_round=for_round), reply.id)


@on_table(DealButton)
async def _deal(reply: Reply, session: Session, button: DealButton) -> None:
    await session.play(CallForDeal(reply.user_id, button.for_round), reply.id)
