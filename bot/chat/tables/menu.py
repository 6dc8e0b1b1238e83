"""A member's private menu at a table. Its buttons are answered in the menu, and the table follows by itself."""

from discord import ButtonStyle

from bot.chat.buttons import Cancel
from bot.chat.layout.components import Component, button, row
from bot.chat.layout.markup import lines
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.tables.buttons import (
    CancelPlanButton,
    ConfirmLeaveButton,
    LeaveButton,
    MenuButton,
    MenuMoveButton,
    SitOutButton,
)
from bot.chat.tables.finding import table_of
from bot.chat.tables.layout.menu import decision_rows, hand_lines, money_lines, seat_row, small_print
from bot.chat.tables.messages import table_messages
from bot.tables.session import Session
from domain.ids import TournamentId
from domain.table.commands import CancelPlan, Leave, Play, SitOut
from domain.table.flow import table_closed


@handles(MenuButton)
async def _open_menu(reply: Reply, button: MenuButton) -> None:
    session, t = table_of(reply, button), reply.t
    if not session.is_open:
        raise table_closed()
    balance = (await reply.app.economy.chips(reply.member)).free if session.view().mode.from_balances else None
    view, mine = table_messages(reply.bot).of(session).reveal.view(), session.private_view(reply.user_id)
    # The balance would give away a result that the table is still to show.
    at_seat = next((seat.chips for seat in view.seats if seat.member == reply.user_id), None)
    chips = at_seat if view.revealing or balance is None else balance
    backed = session.name_of(mine.backing.backed) if mine.backing else ""
    text, rows = _decision(reply, session)
    await reply.private(
        lines(text, money_lines(t, view, mine, chips, backed), small_print(t, view)),
        buttons=[*rows, row(seat_row(session.place.table_id, t, view, mine))],
    )


def _decision(reply: Reply, session: Session) -> tuple[str, list[Component]]:
    view, mine = session.view(), session.private_view(reply.user_id)
    rows = decision_rows(session.place.table_id, reply.t, view, mine, hints=reply.settings.hints)
    return hand_lines(reply.t, view, mine, reply.bot.card_emojis.faces), rows


async def show_choice(reply: Reply, session: Session) -> None:
    """Answer a move that was pressed on the table ahead of its turn."""
    text, rows = _decision(reply, session)
    await reply.private(text, buttons=rows)


async def _refresh(reply: Reply, session: Session) -> None:
    text, rows = _decision(reply, session)
    await reply.replace(text or reply.t("Done."), rows)


@handles(MenuMoveButton)
async def _move(reply: Reply, button: MenuMoveButton) -> None:
    session = table_of(reply, button)
    table_messages(reply.bot).double_taps.check(reply.user_id, button)
    await session.play(Play(reply.user_id, button.move, button.round, button.moves_seen), reply.id)
    await _refresh(reply, session)


@handles(CancelPlanButton)
async def _cancel_plan(reply: Reply, button: CancelPlanButton) -> None:
    session = table_of(reply, button)
    await session.play(CancelPlan(reply.user_id), reply.id)
    await _refresh(reply, session)


@handles(SitOutButton)
async def _sit_out(reply: Reply, button: SitOutButton) -> None:
    await table_of(reply, button).play(SitOut(reply.user_id), reply.id)
    await reply.replace(reply.t("You sit out the next round and keep your seat. A bet brings you back in."))


@handles(LeaveButton)
async def _leave(reply: Reply, button: LeaveButton) -> None:
    # Version 1.0.0 put this button on a tournament's lobby too.
    if not await leave_lobby(reply, TournamentId(button.table)):
        await leave(reply, table_of(reply, button))


async def leave_lobby(reply: Reply, tournament_id: TournamentId | None = None) -> bool:
    """False unless the member has joined that lobby, or with no ID, any in this channel."""
    tournaments = reply.app.tournaments
    joined = tournaments.lobbies_joined(reply.casino_id, reply.channel_id, reply.user_id)
    if night := next((night for night in joined if tournament_id in (None, night.id)), None):
        await tournaments.leave(reply.id, night, reply.user_id)
        await reply.private(reply.t("You have left the tournament."))
    return night is not None


@handles(ConfirmLeaveButton)
async def _confirm_leaving(reply: Reply, button: ConfirmLeaveButton) -> None:
    await table_of(reply, button).play(Leave(reply.user_id), reply.id)
    await reply.replace(reply.t("You have left the tournament."))


async def leave(reply: Reply, session: Session) -> None:
    """A tournament cannot be joined again, so leaving one is asked about first."""
    t, pressed = reply.t, reply.interaction.message
    if session.view().mode.fixed_seats and session.seated(reply.user_id):
        text = t("Leave the tournament? You cannot come back, and you give up your place.")
        confirm = button(t("Leave"), ConfirmLeaveButton(session.place.table_id), ButtonStyle.danger)
        buttons = [button(t("Cancel"), Cancel()), confirm]
    else:
        await session.play(Leave(reply.user_id), reply.id)
        text, buttons = t("You have left the table. An undealt bet is handed back, and a dealt hand stands."), []
    # Tables posted by version 1.0.0 have a Leave button of their own.
    if pressed and pressed.flags.ephemeral:
        await reply.replace(text, buttons)
    else:
        await reply.private(text, buttons=buttons)
