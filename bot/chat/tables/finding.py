"""Finding the table that a command or a button is meant for. Whatever is said about it goes in the member's panel."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.answering import handles
from bot.chat.reply import Reply
from bot.chat.tables.buttons import TableButton
from bot.chat.tables.message import Panel
from bot.chat.tables.messages import table_messages
from bot.tables.session import Session
from domain.game.rules import Rules
from domain.refusal import Refusal

B = TypeVar("B", bound=TableButton)
TableHandler = Callable[[Reply, Session, B], Awaitable[None]]


def on_table(kind: type[B]) -> Callable[[TableHandler[B]], TableHandler[B]]:
    """Register the handler of a table's button. Unless it answers, the message that was pressed is redrawn."""

    def register(handler: TableHandler[B]) -> TableHandler[B]:
        @handles(kind)
        async def press(reply: Reply, button: B) -> None:
            if reply.is_on_a_private_screen:
                reply.refuse = reply.replace  # the panel of a table that has closed
            session = about(reply, reply.app.tables.by_id(reply.casino_id, reply.channel_id, button.table))
            if not reply.is_on_a_private_screen:
                await table_messages(reply.bot).press(reply, session, handler(reply, session, button))
                return
            await handler(reply, session, button)
            if not reply.is_answered:
                await panel(reply, session).answer(reply)

        return handler

    return register


def panel(reply: Reply, session: Session) -> Panel:
    return table_messages(reply.bot).of(session).panel_of(reply)


def about(reply: Reply, session: Session) -> Session:
    """From here on, a refusal is about this table."""
    reply.refuse = lambda text, buttons: panel(reply, session).answer(reply, text, buttons)
    return session


def table_here(reply: Reply) -> Session | None:
    return reply.app.tables.in_channel(reply.casino_id, reply.channel_id)


def tables_meant(reply: Reply) -> list[Session]:
    """Those that a command could be for: the channel's, and the member's solo table. One that they sit at is first."""
    found = filter(None, (table_here(reply), reply.app.tables.solo_of(reply.casino_id, reply.user_id)))
    return sorted(found, key=lambda session: not session.involves(reply.user_id))


class NoTable(Refusal):
    pass


def no_table() -> NoTable:
    return NoTable("This channel has no table. Open one with /blackjack open.")


def require_table(reply: Reply) -> Session:
    """For a command that changes nothing, or only what the member adds."""
    if not (meant := tables_meant(reply)):
        raise no_table()
    return about(reply, meant[0])


def rules_here(reply: Reply) -> Rules:
    return next((session.terms.rules for session in tables_meant(reply)), reply.settings.rules)
