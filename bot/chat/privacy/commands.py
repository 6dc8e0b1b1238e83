"""/break and /privacy: stepping away from the game."""

from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.economy.roles import uncrown
from bot.chat.layout.controls import confirmation
from bot.chat.layout.markup import date, lines, small
from bot.chat.reply import Attachment, Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.locales import N_
from bot.privacy.privacy import LONGEST_BREAK_DAYS

group = app_commands.Group(name="privacy", description=N_("Your data in this server"))


class ConfirmBreak(Button, frozen=True, tag="break"):
    days: int


class ConfirmErasure(Button, frozen=True, tag="erase"):
    pass


@app_commands.command(name="break", description=N_("Lock yourself out of betting for a while"))
@app_commands.describe(days=N_("How many days; nobody can shorten it"))
@answered
async def take_break(reply: Reply, days: app_commands.Range[int, 1, LONGEST_BREAK_DAYS]) -> None:
    t = reply.t
    question = t.plural(
        "Take a break of **{count} day**? You will not be able to bet in this server, and nobody can end it early.",
        "Take a break of **{count} days**? You will not be able to bet in this server, and nobody can end it early.",
        days,
    )
    effect = small(t("You leave every table and tournament at once, and a dealt hand stands."))
    await reply.private(lines(question, effect), buttons=confirmation(t, ConfirmBreak(days)))


@handles(ConfirmBreak)
async def confirm_break(reply: Reply, button: ConfirmBreak) -> None:
    until = await reply.app.privacy.take_break(reply.member, button.days, reply.id)
    await reply.replace(reply.t("Your break lasts until {until}. Undealt bets were handed back.", until=date(until)))


@group.command(description=N_("Get a file of all that is stored about you here"))
@answered
async def export(reply: Reply) -> None:
    content = await reply.app.privacy.export(reply.member)
    await reply.private(
        reply.t("This is all that is stored about you here."), Attachment("holecard-data.json", content)
    )


@group.command(description=N_("Erase your chips, history and name from this server"))
@answered
async def delete(reply: Reply) -> None:
    t = reply.t
    question = t(
        "Erase your chips, history and name from this server? **This cannot be undone**, and you will get no new "
        "starting chips this season. All that stays tied to you is a keyed hash, with the dates of this erasure, your "
        "last /daily, gift, top-up and challenge, and the end of any break."
    )
    await reply.private(question, buttons=confirmation(t, ConfirmErasure()))


@handles(ConfirmErasure)
async def confirm_erasure(reply: Reply, _: ConfirmErasure) -> None:
    titles = await reply.app.honours.titles_of(reply.member)
    await reply.app.privacy.erase(reply.member, reply.id)
    await reply.replace(reply.t("Your data in this server has been erased."))
    await uncrown(reply.bot, reply.casino_id, titles)
