"""Opening a table in answer to a command."""

from bot.chat import permissions
from bot.chat.layout.markup import lines, small
from bot.chat.reply import Reply
from bot.chat.tables.finding import require_table, table_here
from bot.chat.tables.layout.menu import bets_text
from bot.chat.tables.messages import table_messages
from bot.tables.changes import Place
from bot.tables.registry import ChannelTaken
from bot.tables.session import Session
from domain.ids import TableId
from domain.refusal import Refusal
from domain.table.commands import Bet
from domain.table.state import Terms


async def open_here(reply: Reply, terms: Terms, first_bet: Bet | None = None) -> None:
    messages = table_messages(reply.bot)
    permissions.require_table_allowed(reply)
    if (old := table_here(reply)) and messages.of(old).blocked:
        await messages.abandon(old)
    place = Place(TableId(reply.id), reply.casino_id, reply.channel_id, reply.server_locale)
    try:
        await messages.open(reply, reply.app.tables.open(place, terms, reply.user_id, first_bet=first_bet))
    except ChannelTaken:
        if first_bet:  # someone else's command opened one in the same instant
            await place_bet(reply, require_table(reply), first_bet)
            return
        # Its message may have been deleted, which only an edit reveals.
        messages.of(session := require_table(reply)).redraw(even_if_current=True)
        session.check_may_bet(reply.user_id)  # whoever cannot join it is offered another
        raise Refusal("This channel has a table already. Bring it down here with /blackjack show.") from None


async def place_bet(reply: Reply, session: Session, command: Bet) -> None:
    table_messages(reply.bot).of(session).learn_from(reply)
    await session.play(command, reply.id)
    mine = session.private_view(reply.user_id)
    bets = mine.bets or mine.last_bets
    chips, t = bets.main if bets else 0, reply.t
    if mine.bets and session.is_mid_round:
        placed = t("Your bet of {chips} is on the next round.", chips=chips)
    else:
        placed = t("Your bet of {chips} is on the table.", chips=chips)
    await reply.private(lines(placed, small(bets_text(t, bets)) if bets and bets.side else None))
