"""/blackjack: opening a table, and playing at it without the buttons."""

import re

from discord import app_commands

from bot.chat import permissions
from bot.chat.groups import blackjack
from bot.chat.reply import Reply
from bot.chat.slash import PACE_CHOICES, PACE_HELP, RULES_CHOICES, RULES_HELP, answered, choices
from bot.chat.tables.finding import require_table, table_here
from bot.chat.tables.messages import TableMessages
from bot.chat.tables.opening import open_here, place_bet
from bot.locales import N_
from domain.amounts import parse_amount, parse_chips
from domain.game.round import Pace
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.commands import Close, Leave
from domain.table.state import LONGEST_TURN, SHORTEST_TURN


@blackjack.command(name="open", description=N_("Open a table in this channel"))
@app_commands.describe(
    rules=RULES_HELP,
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    players=N_("Reserve the seats for yourself and the members you mention"),
    turn_seconds=N_("Seconds allowed for a decision"),
    pace=PACE_HELP,
)
@app_commands.choices(rules=RULES_CHOICES, pace=choices(PACE_CHOICES))
@answered
async def open_table(
    reply: Reply,
    rules: str | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    players: str | None = None,
    turn_seconds: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
    pace: str = Pace.TURNS.value,
) -> None:
    low, high = (None if limit is None else parse_chips(limit) for limit in (min_bet, max_bet))
    guests = () if players is None else _guests(reply, players)
    await open_here(reply, reply.settings.table_terms(rules, low, high, turn_seconds, Pace(pace), guests))


def _guests(reply: Reply, mentions: str) -> tuple[MemberId, ...]:
    if not (mentioned := [MemberId(int(digits)) for digits in re.findall(r"<@!?([0-9]{1,19})>", mentions)]):
        raise Refusal("To reserve seats, mention each member: type @ and pick them from the list.")
    return tuple(dict.fromkeys([reply.user_id, *mentioned]))


@blackjack.command(name="bet", description=N_("Sit down and bet; opens a table if there is none"))
@app_commands.describe(amount=N_("500, 2.5k, half or all"), name=N_("Optional: what the table calls you"))
@answered
async def bet(reply: Reply, amount: str, name: str | None = None) -> None:
    session = table_here(reply)
    table = session.table if session else None
    command = await reply.app.tables.make_bet(table, reply.member, parse_amount(amount), name)
    if session:
        await place_bet(reply, session, command)
    else:
        await open_here(reply, reply.settings.table_terms(), first_bet=command)


@blackjack.command(name="leave", description=N_("Get up from the table; a dealt hand stands"))
@answered
async def leave(reply: Reply) -> None:
    await require_table(reply).play(Leave(reply.user_id), reply.id)
    await reply.private(reply.t("You have left the table. An undealt bet is handed back, and a dealt hand stands."))


@blackjack.command(name="show", description=N_("Move the table to the foot of the channel"))
@answered
async def show(reply: Reply) -> None:
    await reply.bot.part(TableMessages).publisher(require_table(reply)).show_afresh(reply)


@blackjack.command(name="close", description=N_("Close the table once its round is over"))
@answered
async def close(reply: Reply) -> None:
    session, t = require_table(reply), reply.t
    await session.play(Close(reply.user_id, permissions.is_moderator(reply)), reply.id)
    await reply.private(t("The table closes after this round.") if session.is_open else t("**Table closed.**"))
