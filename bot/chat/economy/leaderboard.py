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
from bot.economy.boards import PAGES, Board, Measure, Period
from bot.locales import N_, Language


class BoardPage(Button, frozen=True, tag="board"):
    measure: Measure
    period: Period
    page: int


@app_commands.command(description=N_("Who leads this server"))
@app_commands.describe(by=N_("What to rank; balances by default"), period=N_("Which rounds count; all by default"))
@app_commands.choices(by=choices(MEASURES), period=choices(PERIODS))
@answered_in_public
async def leaderboard(reply: Reply, by: str = Measure.BALANCE.value, period: str = Period.ALL.value) -> None:
    await reply.public(*await _message(reply, reply.server_language, Board(Measure(by), Period(period))))


@handles(BoardPage)
async def turn_page(reply: Reply, press: BoardPage) -> None:
    """Only whoever asked for a public board turns its pages. Anyone else gets a private one."""
    board, message = Board(press.measure, press.period, min(max(press.page, 0), PAGES - 1)), reply.interaction.message
    if message and message.flags.ephemeral:
        await reply.replace(*await _message(reply, reply.t, board))
    elif message and message.interaction_metadata and message.interaction_metadata.user.id == reply.user_id:
        await reply.replace(*await _message(reply, reply.server_language, board))
    else:
        text, buttons = await _message(reply, reply.t, board)
        await reply.private(text, buttons=buttons)


async def _message(reply: Reply, t: Language, board: Board) -> tuple[str, list[Component]]:
    board = board.nearest()
    buttons = partial(pager, t, partial(BoardPage, board.measure, board.period), page=board.page)
    if page := await reply.bot.roster.page(reply.casino_id, board, reply.user_id):
        return leaderboard_text(t, board, page, reply.member.name), buttons(more=page.more)
    unsure = t("I am still finding out who has left the server. Ask again in a moment.")
    return lines(f"### {t('Leaderboard')}", unsure), buttons(more=True)
