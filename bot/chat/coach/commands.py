"""/stats, /history and /fairness: looking back at what was dealt."""

import re

import discord
import msgspec
from discord import app_commands

from bot.chat.coach.layout import round_text, stats_text
from bot.chat.ids import Action
from bot.chat.layout.components import Component
from bot.chat.layout.markup import bold, dots, lines
from bot.chat.reply import Attachment, Reply
from bot.chat.slash import answered
from bot.chat.tables.layout.buttons import pager
from bot.economy.store import statements
from bot.locales import N_
from bot.tables.store import history as stored_history
from domain.refusal import Refusal

ROUNDS_FOR_FORM = 100
_ROUNDS_A_PAGE = 3  # the longest three still fit a message
_HISTORY_PAGES = 50


@app_commands.command(description=N_("Your record, and how well you have been playing"))
@app_commands.describe(member=N_("Whose to show; yours by default"))
@answered
async def stats(reply: Reply, member: discord.User | None = None) -> None:
    who, coach = reply.member_for(member or reply.interaction.user), reply.bot.coach
    record = await reply.bot.database.read(statements.member_record, who, ROUNDS_FOR_FORM)
    if not record.tally.hands:
        t, nights = reply.t, record.tally.nights
        no_hands = t("{name} has played no hands here yet.", name=bold(who.name))
        await reply.private(dots(bold(who.name), t("Tournaments won: {nights}", nights=nights)) if nights else no_hands)
        return
    form = await coach.form(record.rounds)
    chart = Attachment("bankroll.png", await coach.bankroll_chart(record.bankroll)) if record.bankroll else None
    await reply.private(stats_text(reply.t, who.name, record, form), chart)


@app_commands.command(description=N_("Your recent rounds, card by card, with the coach's notes"))
@answered
async def history(reply: Reply) -> None:
    text, buttons = await _history_page(reply, 0)
    await reply.private(text, buttons=buttons)


async def turn_history_page(reply: Reply, page: int) -> None:
    await reply.replace(*await _history_page(reply, min(page, _HISTORY_PAGES - 1)))


async def _history_page(reply: Reply, page: int) -> tuple[str, list[Component]]:
    t, first = reply.t, page * _ROUNDS_A_PAGE
    recent = await reply.bot.database.read(statements.recent_rounds, reply.member, first + _ROUNDS_A_PAGE + 1)
    if not (rounds := recent[first : first + _ROUNDS_A_PAGE]):
        return t("{name} has played no hands here yet.", name=bold(reply.member.name)), []
    reviews = await reply.bot.coach.review(rounds)
    text = "\n\n".join(round_text(t, played, decisions) for played, decisions in zip(rounds, reviews, strict=True))
    more = len(recent) > first + _ROUNDS_A_PAGE and page + 1 < _HISTORY_PAGES
    return lines(f"### {t('Your recent rounds')}", text), pager(t, Action.HISTORY, page=page, more=more)


@app_commands.command(description=N_("Check that the cards were shuffled fairly"))
@app_commands.describe(shoe=N_("The start of a shoe's code, as the table shows it; this channel's latest by default"))
@answered
async def fairness(reply: Reply, shoe: str | None = None) -> None:
    t, prefix = reply.t, shoe.strip("` ").lower() if shoe else None
    if prefix is not None and not re.fullmatch(r"[0-9a-f]{4,64}", prefix):
        raise Refusal("A shoe's code is digits and the letters a to f, as the table shows it. Give at least four.")
    record = await reply.bot.database.read(stored_history.retired_shoe, reply.guild_id, reply.channel_id, prefix)
    how = t(
        "### A shoe that you can check\n"
        "Before any bet, the table shows the SHA-256 of a secret: the code of the next shoe. The order of its cards "
        "comes from that secret and from the first bets, so no card can be swapped later. When the shoe is "
        "retired the secret is revealed, and anyone can deal it again and compare.\n"
        "-# You still have to trust whoever hosts the bot: they can see the cards."
    )
    if record is None:
        await reply.private(
            lines(
                how, t("No such shoe has been retired yet. A shoe retires at its cut card, or when its table closes.")
            )
        )
        return
    name = f"shoe-{record.commitment[:8]}.json"
    handed = t(
        "Here is shoe `{commitment}`. Check it with `holecard verify {file}`.", commitment=record.commitment, file=name
    )
    await reply.private(lines(how, handed), Attachment(name, msgspec.json.format(msgspec.json.encode(record))))
