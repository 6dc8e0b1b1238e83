"""Reading a bet as it was typed, in the form or in the command."""

from collections.abc import Mapping

import discord

from bot.chat.reply import Reply
from bot.tables.session import Session
from domain.amounts import parse_amount, parse_chips
from domain.game.wagers import WagerKind
from domain.table.commands import Bet


def may_type_a_name(reply: Reply) -> bool:
    """The table must not speak for a member who may not speak in its channel."""
    held, in_thread = reply.interaction.permissions, isinstance(reply.interaction.channel, discord.Thread)
    may_speak = held.administrator or (held.send_messages_in_threads if in_thread else held.send_messages)
    return reply.settings.typed_names and may_speak


async def read_bet(
    reply: Reply, session: Session | None, amount: str, side: Mapping[WagerKind, str | None], name: str | None
) -> Bet:
    """A member who may not type a name is seated under their own."""
    return await reply.app.bettors.make_bet(
        session,
        reply.member,
        parse_amount(amount),
        side={kind: parse_chips(typed) for kind, typed in side.items() if typed and typed.strip() not in ("", "0")},
        typed_name=name if name and may_type_a_name(reply) else None,
    )
