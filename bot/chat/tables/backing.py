"""Betting behind a seated player: /blackjack back, the same from the table, and a backer's own result."""

from typing import Any

import discord
from discord import ButtonStyle, app_commands, ui

from bot.chat.forms import short_form, typed_fields
from bot.chat.groups import blackjack
from bot.chat.layout.components import Component, button, row
from bot.chat.layout.markup import bold, lines, small
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.chat.tables.buttons import BackButton, TableButton, TakeBackButton
from bot.chat.tables.finding import require_table, table_of
from bot.chat.tables.layout.form import AMOUNT_FIELD, LONGEST_AMOUNT
from bot.locales import N_, Language
from bot.tables.session import Session
from domain.amounts import Share, parse_amount
from domain.game.wagers import most_to_follow
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.commands import Follow, TakeBack
from domain.table.private import PrivateView
from domain.table.state import Backing

_NAMES_IN_A_ROW = 4


class BackPlayerButton(TableButton, frozen=True, tag="behind"):
    player: MemberId


class BackForm(TableButton, frozen=True, tag="backform"):
    player: MemberId


class BackAgainButton(TableButton, frozen=True, tag="backagain"):
    player: MemberId
    amount: int
    follows: int


class FollowButton(TableButton, frozen=True, tag="follow"):
    follows: int


class BackingButton(TableButton, frozen=True, tag="backing"):
    """Shows the member what has become of their bet behind."""


@blackjack.command(name="back", description=N_("Bet on a seated player's next hand, without taking a seat"))
@app_commands.describe(
    player=N_("Whose hand to bet on"),
    amount=N_("500, 2.5k, half or all"),
    follow=N_("Add to your bet when they double or split; no by default"),
)
@answered
async def back(reply: Reply, player: discord.User, amount: str, follow: bool = False) -> None:
    await _back(reply, require_table(reply), MemberId(player.id), parse_amount(amount), follows=follow)


@handles(BackButton)
async def _ask_whom(reply: Reply, pressed: BackButton) -> None:
    session = table_of(reply, pressed)
    session.check_may_back(reply.user_id)
    players = session.view().seats
    names = [button(one.name, BackPlayerButton(pressed.table, one.member)) for one in players if one.member]
    if not names:
        raise Refusal("Nobody is seated yet, so there is nobody to back.")
    rows = [row(names[first : first + _NAMES_IN_A_ROW]) for first in range(0, len(names), _NAMES_IN_A_ROW)]
    await reply.replace(
        reply.t("Whose next hand do you want to bet on? They decide, and you win or lose with them."), rows
    )


@handles(BackPlayerButton)
async def _ask_how_much(reply: Reply, pressed: BackPlayerButton) -> None:
    t, terms = reply.t, table_of(reply, pressed).terms
    amount = ui.TextInput[Any](
        custom_id=AMOUNT_FIELD, placeholder=t("500, 2.5k, half or all"), max_length=LONGEST_AMOUNT
    )
    limits = t("From {low} to {high}", low=terms.min_bet, high=terms.max_bet)
    await reply.form(
        short_form(t("Back a player"), BackForm(pressed.table, pressed.player), t("Amount"), limits, amount)
    )


@handles(BackForm)
async def _submit_amount(reply: Reply, form: BackForm) -> None:
    amount = parse_amount(typed_fields(reply).get(AMOUNT_FIELD, ""))
    await _back(reply, table_of(reply, form), form.player, amount, follows=False)


@handles(BackAgainButton)
async def _back_again(reply: Reply, again: BackAgainButton) -> None:
    await _back(reply, table_of(reply, again), again.player, again.amount, follows=bool(again.follows))


async def _back(reply: Reply, session: Session, player: MemberId, amount: int | Share, *, follows: bool) -> None:
    command = await reply.app.bettors.make_back(session, reply.member, player, amount, follows=follows)
    await session.play(command, reply.id)
    await _show(reply, session)


@handles(FollowButton)
async def _follow(reply: Reply, pressed: FollowButton) -> None:
    session = table_of(reply, pressed)
    await session.play(Follow(reply.user_id, bool(pressed.follows)), reply.id)
    await _show(reply, session)


@handles(TakeBackButton)
async def _take_back(reply: Reply, pressed: TakeBackButton) -> None:
    await table_of(reply, pressed).play(TakeBack(reply.user_id), reply.id)
    await reply.replace(reply.t("Your bet behind the next hand has been handed back."))


@handles(BackingButton)
async def _look_again(reply: Reply, pressed: BackingButton) -> None:
    await _show(reply, table_of(reply, pressed))


async def _show(reply: Reply, session: Session) -> None:
    """A backer keeps one private message, which each press on it brings up to date."""
    t, mine = reply.t, session.private_view(reply.user_id)
    parts = []
    if mine.backed_net is not None and session.reveal_frames():
        parts.append(t("The dealer is still playing."))
    elif mine.backed_net is not None:
        parts.append(t("Your last bet behind: {net}", net=f"**{t.signed(mine.backed_net)}**"))
    if riding := mine.riding:
        name = bold(session.name_of(riding.backed))
        parts.append(t("Your {chips} behind {name} is in play.", chips=riding.amount, name=name))
    if mine.refunded:
        parts.append(t("Your {chips} behind was not dealt, and has been handed back.", chips=mine.refunded))
    if mine.backing:
        parts.append(_next_hand(t, session, mine.backing))
    nothing = t("You have no bet behind anyone now. One that is not dealt comes back, and /history has the rest.")
    text, rows = lines(*parts) or nothing, _rows(t, session, reply.user_id, mine)
    await (reply.replace(text, rows) if reply.interaction.message else reply.private(text, buttons=rows))


def _rows(t: Language, session: Session, member: MemberId, mine: PrivateView) -> list[Component]:
    """No button takes another's place, where the second half of a double tap would press it."""
    table_id = session.place.table_id
    foot = [button(t("Check my bet"), BackingButton(table_id))]
    if mine.backing:
        return [row(_choices(t, session, mine.backing)), row(foot)]
    if not mine.seated:
        foot += [*_again(t, session, member), button(t("Back a player"), BackButton(table_id))]
    return [row(foot)]


def _again(t: Language, session: Session, member: MemberId) -> list[Component]:
    """Repeats the bet behind the latest round, while its player still has a seat."""
    if (last := session.last_backing(member)) is None:
        return []
    player, backing = last
    again = BackAgainButton(session.place.table_id, player, backing.amount, int(backing.follows))
    return [button(t("Same again: {chips}", chips=backing.amount), again, ButtonStyle.primary)]


def _next_hand(t: Language, session: Session, backing: Backing) -> str:
    name = bold(session.name_of(backing.backed))
    most = most_to_follow(session.terms.rules, backing.amount)
    if backing.follows:
        choice = t("You follow doubles and splits, which can cost up to {most} more.", most=most)
    else:
        choice = t("You stay flat on doubles and splits. Following them could cost up to {most} more.", most=most)
    return lines(
        t("You have {chips} behind {name}'s next hand.", chips=backing.amount, name=name),
        choice if most else None,
        small(t("They decide, and you share a surrender. If they are not dealt in, your chips come back.")),
    )


def _choices(t: Language, session: Session, backing: Backing) -> list[Component]:
    table_id = session.place.table_id
    follow = button(
        t("Stay flat") if backing.follows else t("Follow"), FollowButton(table_id, int(not backing.follows))
    )
    has_choice = most_to_follow(session.terms.rules, backing.amount) > 0
    return [*([follow] if has_choice else []), button(t("Take my bet back"), TakeBackButton(table_id))]
