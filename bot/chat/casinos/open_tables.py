"""The panel's page of open tables, where a moderator closes one or ends its round."""

from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.layout.components import Component, Option, menu, pager
from bot.chat.layout.markup import dots, lines, mentions, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from domain.ids import TableId
from domain.table.commands import Close, EndRound

_A_PAGE = 10


class TablesPage(Button, frozen=True, tag="tables"):
    page: int


class CloseMenu(Button, frozen=True, tag="closing"):
    pass


async def page(reply: Reply, number: int = 0) -> tuple[str, list[Component]]:
    t, sessions = reply.t, reply.app.tables.public(reply.casino_id)
    shown, listed, options = sessions[number * _A_PAGE : (number + 1) * _A_PAGE], [], []
    for place, session in enumerate(shown, start=number * _A_PAGE + 1):
        channel, seated = session.place.channel_id, t("{count} seated", count=len(session.view().seats))
        listed.append(f"`{place}` " + dots(f"<#{channel}>", seated, mentions([session.opener])))
        options.append(
            Option(
                str(session.place.table_id), f"{place}. {getattr(reply.bot.get_channel(channel), 'name', '')}", seated
            )
        )
    text = lines(f"### {t('Open tables')}", *(listed or [t("No table is open.")]))
    closing = [menu(CloseMenu(), t("Close a table now"), options)] if options else []
    note = small(t("The clock plays any hands at once, and undealt bets are handed back.")) if options else None
    return lines(text, note), [
        *closing,
        *pager(t, TablesPage, page=number, more=len(sessions) > (number + 1) * _A_PAGE),
    ]


@handles(TablesPage)
async def _turn_page(reply: Reply, pressed: TablesPage) -> None:
    require_manager(reply)
    await reply.replace(*await page(reply, max(pressed.page, 0)))


@handles(CloseMenu)
async def _close(reply: Reply, _: CloseMenu) -> None:
    require_manager(reply)
    if (session := reply.app.tables.find(reply.casino_id, TableId(int(reply.chosen[0])))) and session.is_open:
        await session.play(Close(reply.user_id, moderator=True), reply.id)
        if session.is_mid_round:
            await session.play(EndRound())
    await reply.replace(*await page(reply))
