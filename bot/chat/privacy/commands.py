"""/break and /privacy: stepping away from the game."""

from discord import ButtonStyle, app_commands

from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.layout.components import Attachment, button, confirmation
from bot.chat.layout.markup import date, lines, small
from bot.chat.reply import Reply
from bot.chat.slash import answered
from bot.locales import N_
from bot.privacy.privacy import CHATS_PURGE_AFTER_DAYS, LONGEST_BREAK_DAYS

group = app_commands.Group(name="privacy", description=N_("Your data in this server"))


_BREAKS = 1, 7, 30, LONGEST_BREAK_DAYS


class ConfirmBreak(Button, frozen=True, tag="break"):
    days: int


class ConfirmErasure(Button, frozen=True, tag="erase"):
    every_chat: int = 0


class AskAboutBreak(Button, frozen=True, tag="askbreak"):
    days: int


@app_commands.command(name="break", description=N_("Lock yourself out of betting for a while"))
@app_commands.describe(days=N_("How many days; nobody can shorten it"))
@answered
async def take_break(reply: Reply, days: app_commands.Range[int, 1, LONGEST_BREAK_DAYS]) -> None:
    await _ask_about_a_break(reply, AskAboutBreak(days))


async def ask_how_long(reply: Reply) -> None:
    t = reply.t
    lengths = [button(t.plural("{count} day", "{count} days", days), AskAboutBreak(days)) for days in _BREAKS]
    await reply.replace(t("Lock yourself out of betting for a while"), lengths)


@handles(AskAboutBreak)
async def _ask_about_a_break(reply: Reply, pressed: AskAboutBreak) -> None:
    t, days = reply.t, pressed.days
    question = t.plural(
        "Take a break of **{count} day**? You will not be able to bet here or in any DM, and nobody can end it early.",
        "Take a break of **{count} days**? You will not be able to bet here or in any DM, and nobody can end it early.",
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
    await send_export(reply)


async def send_export(reply: Reply) -> None:
    await reply.after_the_reveal()
    content, compressed = await reply.app.privacy.export(reply.member)
    file = Attachment("holecard-data.json" + ".gz" * compressed, content)
    await reply.private(reply.t("This is all that is stored about you here."), file)


@group.command(description=N_("Erase your chips, history and name from this server"))
@answered
async def delete(reply: Reply) -> None:
    await ask_to_erase(reply)


async def ask_to_erase(reply: Reply) -> None:
    t = reply.t
    if await reply.app.privacy.has_account(reply.member):
        question = t(
            "Erase your chips, history, badges and name from here? **This cannot be undone**, and you will get no new "
            "starting chips this season. All that stays tied to you is a keyed hash, with the dates of this erasure, "
            "your last /daily, gift, top-up and challenge, and any break."
        )
    else:
        question = t("You have no chips or history here. Erase your name from anything else that holds it?")
    buttons = confirmation(t, ConfirmErasure())
    if reply.in_a_chat:
        question = lines(
            question,
            small(t("A chat's data also goes by itself after {days} days without play.", days=CHATS_PURGE_AFTER_DAYS)),
        )
        buttons.insert(1, button(t("In all my chats"), ConfirmErasure(every_chat=1), ButtonStyle.danger))
    await reply.private(question, buttons=buttons)


@handles(ConfirmErasure)
async def confirm_erasure(reply: Reply, pressed: ConfirmErasure) -> None:
    await reply.app.privacy.erase(reply.member, reply.id, every_chat=bool(pressed.every_chat))
    await reply.replace(
        reply.t("Your data has been erased in all your chats.")
        if pressed.every_chat
        else reply.t("Your data here has been erased.")
    )
