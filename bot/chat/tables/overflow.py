"""Whoever finds no seat at the channel's table is offered one nearby, or at a new table in a thread."""

import contextlib

import discord
from discord import ButtonStyle

from bot.chat import permissions, threads
from bot.chat.answering import Advice, advises
from bot.chat.buttons import Button
from bot.chat.layout.components import button
from bot.chat.layout.markup import lines, refusal_text
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.tables.solo import SoloButton
from bot.errors import StorageError
from bot.runtime.locks import LockEach
from bot.tables.changes import Place
from bot.tables.session import Session
from domain.ids import CasinoId, ChannelId, TableId
from domain.refusal import Refusal
from domain.table.commands import Sit
from domain.table.seating import NoSeat

# One member at a time, so that a crowd fills one new table and does not open one each.
_SEATING = LockEach[CasinoId]()


class OtherTableButton(Button, frozen=True, tag="elsewhere"):
    """Which table is decided at the press, because seats come and go."""

    amount: int
    """The bet to place there, or 0 for a seat alone."""


@advises(NoSeat)
async def _offer(reply: Reply, turned_away: NoSeat) -> Advice:
    t, amount = reply.t, turned_away.amount or 0
    if not reply.settings.min_bet <= amount <= reply.settings.max_bet:
        amount = 0
    solo = [button(t("Play solo"), SoloButton())] if permissions.tables_allowed_here(reply) else []
    if nearby := _nearby_table(reply, amount):
        text = t("There is a seat for you in {channel}.", channel=f"<#{nearby.place.channel_id}>")
    elif obstacle := _obstacle(reply):
        return lines(t("I cannot open another table."), refusal_text(t, obstacle)), solo
    else:
        text = t("I can open another table for you, in a thread.")
    label = t("Bet {chips} there", chips=amount) if amount else t("Take a seat there")
    return text, [button(label, OtherTableButton(amount), ButtonStyle.primary), *solo]


@handles(OtherTableButton)
async def _go_elsewhere(reply: Reply, pressed: OtherTableButton) -> None:
    t, bettors = reply.t, reply.app.bettors
    sit = await bettors.make_sit(reply.member)
    async with _SEATING[reply.casino_id]:
        session = await _seat_nearby(reply, sit, pressed.amount) or await _seat_in_a_new_thread(reply, sit)
    seated, then = t("Your seat is in {channel}.", channel=f"<#{session.place.channel_id}>"), None
    if pressed.amount:
        try:
            await session.play(await bettors.make_bet(session, reply.member, pressed.amount))
            then = t("Your bet of {chips} is on the table.", chips=pressed.amount)
        except Refusal as refusal:
            then = refusal_text(t, refusal)
    await reply.replace(lines(seated, then))


async def _seat_nearby(reply: Reply, sit: Sit, amount: int) -> Session | None:
    while session := _nearby_table(reply, amount):
        with contextlib.suppress(NoSeat):  # its last seat went in the same instant
            await session.play(sit, reply.id)
            return session
    return None


async def _seat_in_a_new_thread(reply: Reply, sit: Sit) -> Session:
    if obstacle := _obstacle(reply):
        raise obstacle
    tables = reply.app.tables
    name = reply.server_language("Blackjack table {number}", number=len(tables.public(reply.casino_id)) + 1)
    thread_id = await threads.start_thread(reply.bot, reply.channel_id, name)
    place = Place(TableId(reply.id), reply.casino_id, thread_id, reply.server_locale)
    try:
        return await tables.open(place, reply.settings.table_terms(), reply.user_id, first_bet=sit)
    except (Refusal, StorageError):
        await threads.archive_if_ours(reply.bot, thread_id)
        raise


def _obstacle(reply: Reply) -> Refusal | None:
    """Why no table can be opened in a new thread from here, if none can."""
    if not permissions.tables_allowed_beside(reply):
        return permissions.not_allowed_here()
    return threads.obstacle(reply) or reply.app.tables.objection_to_another(reply.casino_id)


def _nearby_table(reply: Reply, amount: int) -> Session | None:
    """One that the member sits at already, or else the fullest with room, since blackjack is better in company."""
    suitable = [
        session
        for session in reply.app.tables.public(reply.casino_id)
        if not session.view().mode.fixed_seats
        and session.has_room_for(reply.user_id)
        and (not amount or session.terms.min_bet <= amount <= session.terms.max_bet)
        and _is_nearby(reply, session.place.channel_id)
    ]
    return max(suitable, key=lambda it: (bool(it.seated(reply.user_id)), len(it.view().seats)), default=None)


def _is_nearby(reply: Reply, channel_id: ChannelId) -> bool:
    """This channel, its public threads, and the channels of its category that the member can see."""
    if channel_id == reply.channel_id:
        return True
    channel = reply.bot.get_channel(channel_id)
    if isinstance(channel, discord.Thread) and channel.is_private():
        return False
    here, there, member = threads.home_of(reply.interaction.channel), threads.home_of(channel), reply.interaction.user
    if not (isinstance(here, discord.abc.GuildChannel) and isinstance(there, discord.abc.GuildChannel)):
        return False
    if here.id == there.id:
        return True
    in_category = here.category_id is not None and here.category_id == there.category_id
    return in_category and isinstance(member, discord.Member) and there.permissions_for(member).view_channel
