"""Betting behind a seated player: /blackjack back, and the same from the panel."""

import discord
from discord import app_commands

from bot.chat.forms import form, text_field, typed_fields
from bot.chat.layout.components import button, row
from bot.chat.reply import Reply
from bot.chat.slash import answered, blackjack
from bot.chat.tables.betting import AMOUNT_HELP
from bot.chat.tables.buttons import BackAgainButton, BackForm, BackPlayerButton, FollowButton
from bot.chat.tables.finding import about, no_table, on_table, panel, table_here
from bot.locales import N_
from bot.tables.session import Session
from domain.amounts import Share, parse_amount
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.commands import Follow

_NAMES_IN_A_ROW = 4


@blackjack.command(name="back", description=N_("Bet on a seated player's next hand, without taking a seat"))
@app_commands.describe(
    player=N_("Whose hand to bet on"),
    amount=AMOUNT_HELP,
    follow=N_("Add to your bet when they double or split; no by default"),
)
@answered
async def back(reply: Reply, player: discord.User, amount: str, follow: bool = False) -> None:
    if (session := table_here(reply)) is None:
        raise no_table()
    await _back(reply, about(reply, session), MemberId(player.id), parse_amount(amount), follows=follow)
    await panel(reply, session).answer(reply)


async def ask_whom_to_back(reply: Reply, session: Session) -> None:
    session.check_may_back(reply.user_id)
    table_id = session.place.table_id
    names = [button(one.name, BackPlayerButton(table_id, one.member)) for one in session.view().seats if one.member]
    if not names:
        raise Refusal("Nobody is seated yet, so there is nobody to back.")
    rows = [row(names[first : first + _NAMES_IN_A_ROW]) for first in range(0, len(names), _NAMES_IN_A_ROW)]
    question = reply.t("Whose next hand do you want to bet on? They decide, and you win or lose with them.")
    await panel(reply, session).answer(reply, question, rows, is_page=True)


@on_table(BackPlayerButton)
async def _ask_how_much(reply: Reply, session: Session, pressed: BackPlayerButton) -> None:
    t, terms = reply.t, session.terms
    limits = t("From {low} to {high}", low=terms.min_bet, high=terms.max_bet)
    amount = text_field("amount", t("Amount"), limits, placeholder=t(AMOUNT_HELP))
    await reply.form(form(t("Back a player"), BackForm(pressed.table, pressed.player), amount))


@on_table(BackForm)
async def _submit_amount(reply: Reply, session: Session, submitted: BackForm) -> None:
    await _back(reply, session, submitted.player, parse_amount(typed_fields(reply)["amount"]), follows=False)


@on_table(BackAgainButton)
async def _back_again(reply: Reply, session: Session, again: BackAgainButton) -> None:
    await _back(reply, session, again.player, again.amount, follows=bool(again.follows))


async def _back(reply: Reply, session: Session, player: MemberId, amount: int | Share, *, follows: bool) -> None:
    await session.play(
        await reply.app.bettors.make_back(session, reply.member, player, amount, follows=follows), reply.id
    )


@on_table(FollowButton)
async def _follow(reply: Reply, session: Session, pressed: FollowButton) -> None:
    await session.play(Follow(reply.user_id, bool(pressed.follows)), reply.id)
