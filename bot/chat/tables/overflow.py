"""Whoever finds no seat at the channel's table is offered one nearby, or at a new table in a thread."""

from functools import partial

import discord
from discord import ButtonStyle

from bot.chat import permissions, threads
from bot.chat.answering import Advice, advises, handles
from bot.chat.buttons import Button
from bot.chat.layout.components import button
from bot.chat.layout.markup import lines, refusal_text
from bot.chat.reply import Reply
from bot.chat.tables.buttons import SoloButton
from bot.chat.tables.finding import table_here
from bot.chat.tables.messages import table_messages
from bot.tables.bettors import typed_bet
from bot.tables.changes import Place
from domain.ids import ChannelId, TableId
from domain.refusal import Refusal
from domain.table.seating import NoSeat


class OtherTableButton(Button, frozen=True, tag="elsewhere"):
    """Which table is decided at the press, because seats come and go."""

    amount: int
    """The bet to place there, or 0 for a seat alone."""


@advises(NoSeat)
async def _offer(reply: Reply, turned_away: NoSeat) -> Advice:
    t, bet, settings = reply.t, turned_away.bet, reply.settings
    amount = bet.amount if bet and isinstance(bet.amount, int) else 0
    price = amount + sum(bet.side.values()) if bet else 0
    if not settings.min_bet <= amount <= settings.max_bet or price > (await reply.app.economy.chips(reply.member)).free:
        amount = 0
    solo = [button(t("Play solo"), SoloButton(int(amount > 0)))] if permissions.tables_allowed_here(reply) else []
    if nearby := reply.app.bettors.table_with_room(reply.member, amount, partial(is_nearby, reply)):
        text = t("There is a seat for you in {channel}.", channel=f"<#{nearby.place.channel_id}>")
    elif obstacle := _obstacle(reply):
        return "" if reply.in_a_chat else lines(t("I cannot open another table."), refusal_text(t, obstacle)), solo
    else:
        text = t("I can open another table for you, in a thread.")
    label = t("Bet {chips} there", chips=amount) if amount else t("Take a seat there")
    return text, [button(label, OtherTableButton(amount), ButtonStyle.primary), *solo]


@handles(OtherTableButton)
async def _go_elsewhere(reply: Reply, pressed: OtherTableButton) -> None:
    t, bettors, member, nearby = reply.t, reply.app.bettors, reply.member, partial(is_nearby, reply)
    if not bettors.table_with_room(member, pressed.amount, nearby) and (obstacle := _obstacle(reply)):
        raise obstacle
    beside = Place(TableId(reply.id), reply.casino_id, reply.channel_id, reply.server_locale)
    session, then = await bettors.seat_elsewhere(beside, member, pressed.amount, nearby), None
    if pressed.amount:
        bet = bettors.turned_away(member)
        bet = bet if bet and bet.amount == pressed.amount else typed_bet(member, pressed.amount)
        try:
            await session.play(await bettors.bet_again(session, member, bet))
            then = t("Your bet of {chips} is on the table.", chips=pressed.amount)
        except Refusal as refusal:
            then = refusal_text(t, refusal)
    if here := table_here(reply):  # its panel, which has made this offer, must not draw over the answer
        table_messages(reply.bot).of(here).panels.pop(reply.user_id, None)
    await reply.replace(lines(t("Your seat is in {channel}.", channel=f"<#{session.place.channel_id}>"), then))


def _obstacle(reply: Reply) -> Refusal | None:
    """Why no table can be opened in a new thread from here, if none can."""
    if not permissions.tables_allowed_beside(reply):
        return permissions.not_allowed_here()
    return threads.obstacle(reply) or reply.app.tables.objection_to_another(reply.casino_id, reply.user_id)


def is_nearby(reply: Reply, channel_id: ChannelId) -> bool:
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
