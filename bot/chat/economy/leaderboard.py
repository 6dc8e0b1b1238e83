"""/leaderboard."""

from functools import partial

from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.economy.layout import MEASURES, PERIODS, leaderboard_text
from bot.chat.layout.components import Component
from bot.chat.layout.controls import pager
from bot.chat.layout.markup import lines
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered_in_public, choices
from bot.economy.boards import PAGE, PAGES, Board, Measure, Page, Period
from bot.locales import N_

_MOST_PASSES = 6


class BoardPage(Button, frozen=True, tag="board"):
    measure: Measure
    period: Period
    page: int


@app_commands.command(description=N_("Who leads this server"))
@app_commands.describe(by=N_("What to rank; balances by default"), period=N_("Which rounds count; all by default"))
@app_commands.choices(by=choices(MEASURES), period=choices(PERIODS))
@answered_in_public
async def leaderboard(reply: Reply, by: str = Measure.BALANCE.value, period: str = Period.ALL.value) -> None:
    await reply.public(*await _message(reply, Board(Measure(by), Period(period))))


@handles(BoardPage)
async def turn_page(reply: Reply, button: BoardPage) -> None:
    await reply.replace(
        *await _message(reply, Board(button.measure, button.period, min(max(button.page, 0), PAGES - 1)))
    )


async def _message(reply: Reply, board: Board) -> tuple[str, list[Component]]:
    t, page = reply.server_language, await present_members(reply, board)
    text = leaderboard_text(t, board, page, reply.member.name, lambda rank: reply.bot.roster.name(reply.guild_id, rank))
    if page.more and len(page.ranks) < PAGE:
        text = lines(
            f"### {t('Leaderboard')}", t("I am still finding out who has left the server. Ask again in a moment.")
        )
    return text, pager(t, partial(BoardPage, board.measure, board.period), page=board.page, more=page.more)


async def present_members(reply: Reply, board: Board) -> Page:
    """A page without those who have left. Each one found lets another onto it, who must be looked up in turn."""
    bot, guild_id = reply.bot, reply.guild_id
    for _ in range(_MOST_PASSES):
        hidden = bot.roster.absent_accounts(guild_id)
        page = await reply.app.economy.leaderboard(reply.member, board, hidden)
        if await bot.roster.all_present(guild_id, page.ranks):
            return page
    hidden = bot.roster.absent_accounts(guild_id)
    return page._replace(ranks=[rank for rank in page.ranks if rank.account_id not in hidden])
