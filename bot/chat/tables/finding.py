"""Finding the table that a command or a button is meant for."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.tables.buttons import TableButton
from bot.chat.tables.messages import table_messages
from bot.tables.session import Session
from domain.game.rules import Rules
from domain.refusal import Refusal

B = TypeVar("B", bound=TableButton)
TableHandler = Callable[[Reply, Session, B], Awaitable[None]]


def on_table(kind: type[B]) -> Callable[[TableHandler[B]], TableHandler[B]]:
    """Register the handler of a button on a table's own message. If it changes the table, the redraw is its answer."""

    def register(handler: TableHandler[B]) -> TableHandler[B]:
        @handles(kind)
        async def press(reply: Reply, button: B) -> None:
            session = table_of(reply, button)
            await table_messages(reply.bot).press(reply, session, handler(reply, session, button))

        return handler

    return register


def table_of(reply: Reply, button: TableButton) -> Session:
    return reply.app.tables.by_id(reply.casino_id, reply.channel_id, button.table)


def table_here(reply: Reply) -> Session | None:
    return reply.app.tables.in_channel(reply.casino_id, reply.channel_id)


def own_table(reply: Reply) -> Session | None:
    """The channel's table, unless the member has no seat there and is playing solo."""
    here = table_here(reply)
    if here and here.seated(reply.user_id):
        return here
    return reply.app.solo_tables.of(reply.casino_id, reply.user_id) or here


class NoTable(Refusal):
    pass


def require_table(reply: Reply) -> Session:
    """The channel's, or in a channel that has none, the member's solo table."""
    if (session := table_here(reply) or own_table(reply)) is None:
        raise NoTable("This channel has no table. Open one with /blackjack open.")
    return session


def rules_here(reply: Reply) -> Rules:
    session = own_table(reply)
    return session.terms.rules if session else reply.settings.rules
