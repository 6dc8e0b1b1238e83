"""/leaderboard. Its measure and its period can be changed on the message."""

from functools import partial

from discord import app_commands

from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.economy.layout import MEASURES, PERIODS, leaderboard_text
from bot.chat.layout.components import Component, Option, menu, pager
from bot.chat.layout.markup import lines
from bot.chat.reply import Reply
from bot.chat.slash import answered_in_public, choices
from bot.economy.boards import PAGES, Board, Measure, Period
from bot.locales import N_, Language


class BoardPage(Button, frozen=True, tag="board"):
    measure: Measure
    period: Period
    page: int


class MeasureMenu(Button, frozen=True, tag="measure"):
    period: Period


class PeriodMenu(Button, frozen=True, tag="period"):
    measure: Measure


@app_commands.command(description=N_("Who leads this server"))
@app_commands.describe(by=N_("What to rank; balances by default"), period=N_("Which rounds count; all by default"))
@app_commands.choices(by=choices(MEASURES), period=choices(PERIODS))
@answered_in_public
async def leaderboard(reply: Reply, by: str = Measure.BALANCE.value, period: str = Period.ALL.value) -> None:
    board = Board(Measure(by), Period(period))
    if reply.bot.throttle.posts.allows((reply.casino_id, reply.user_id)):
        await reply.public(*await _message(reply, reply.server_language, board))
    else:  # the channel has had enough of them
        await show_board(reply, board)


@handles(BoardPage)
async def _turn_page(reply: Reply, press: BoardPage) -> None:
    await show_board(reply, Board(press.measure, press.period, min(max(press.page, 0), PAGES - 1)))


@handles(MeasureMenu)
async def _change_measure(reply: Reply, menu: MeasureMenu) -> None:
    measure = Measure(reply.chosen[0])
    is_weekly = menu.period in (Period.WEEK, Period.LAST_WEEK)
    await show_board(reply, Board(measure, Period.ALL if measure is Measure.BALANCE and is_weekly else menu.period))


@handles(PeriodMenu)
async def _change_period(reply: Reply, menu: PeriodMenu) -> None:
    await show_board(reply, Board(menu.measure, Period(reply.chosen[0])))


async def show_board(reply: Reply, board: Board) -> None:
    """Only whoever asked for a public board changes it. Anyone else gets a private one."""
    await reply.after_the_reveal()
    asked = reply.interaction.message and reply.interaction.message.interaction_metadata
    if asked and asked.user.id == reply.user_id and not reply.is_on_a_private_screen:
        await reply.replace(*await _message(reply, reply.server_language, board))
    else:
        await reply.screen(*await _message(reply, reply.t, board))


async def _message(reply: Reply, t: Language, board: Board) -> tuple[str, list[Component]]:
    board, app = board.nearest(), reply.app
    measures = [Option(measure, t(name)) for measure, name in MEASURES.items()]
    periods = [Option(period, t(name)) for period, name in PERIODS.items()]
    menus = [
        menu(MeasureMenu(board.period), t("Leaderboard"), measures, board.measure),
        menu(PeriodMenu(board.measure), t("Leaderboard"), periods, board.period),
    ]
    pages = partial(pager, t, partial(BoardPage, board.measure, board.period), page=board.page)
    if (page := await app.leaderboards.page(reply.casino_id, board, reply.user_id)) is None:
        unsure = t("Many on this board have left the server. I check some at each request, so ask again to go on.")
        return lines(f"### {t('Leaderboard')}", unsure), [*menus, *pages(more=True)]
    ranks = [
        rank._replace(name=rank.name and app.shop.without_badges(reply.casino_id, rank.name)) for rank in page.ranks
    ]
    text = leaderboard_text(
        t, board, page._replace(ranks=ranks), reply.member.name, await app.shop.worn(reply.casino_id)
    )
    return text, [*menus, *pages(more=page.more)]
