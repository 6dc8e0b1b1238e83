"""/stats and /history: looking back at what was dealt."""

import discord
from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.coach.layout import round_text, stats_text
from bot.chat.layout.components import Component
from bot.chat.layout.controls import pager
from bot.chat.layout.markup import bold, dots, lines
from bot.chat.reply import Attachment, Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.locales import N_

ROUNDS_FOR_FORM = 100
_ROUNDS_A_PAGE = 3  # the longest three still fit a message
_HISTORY_PAGES = 50


class HistoryPage(Button, frozen=True, tag="history"):
    page: int


@app_commands.command(description=N_("Your record, and how well you have been playing"))
@app_commands.describe(member=N_("Whose to show; yours by default"))
@answered
async def stats(reply: Reply, member: discord.User | None = None) -> None:
    who, coach = reply.member_for(member or reply.interaction.user), reply.app.coach
    record = await reply.app.past_play.record(who, ROUNDS_FOR_FORM)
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


@handles(HistoryPage)
async def turn_history_page(reply: Reply, button: HistoryPage) -> None:
    await reply.replace(*await _history_page(reply, min(max(button.page, 0), _HISTORY_PAGES - 1)))


async def _history_page(reply: Reply, page: int) -> tuple[str, list[Component]]:
    t, first = reply.t, page * _ROUNDS_A_PAGE
    recent = await reply.app.past_play.recent_rounds(reply.member, first + _ROUNDS_A_PAGE + 1)
    if not (rounds := recent[first : first + _ROUNDS_A_PAGE]):
        return t("{name} has played no hands here yet.", name=bold(reply.member.name)), []
    reviews = await reply.app.coach.review(rounds)
    text = "\n\n".join(round_text(t, played, decisions) for played, decisions in zip(rounds, reviews, strict=True))
    more = len(recent) > first + _ROUNDS_A_PAGE and page + 1 < _HISTORY_PAGES
    return lines(f"### {t('Your recent rounds')}", text), pager(t, HistoryPage, page=page, more=more)
