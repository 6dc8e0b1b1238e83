"""/blackjack: opening a table, and playing at it without the buttons."""

import re

from discord import app_commands

from bot.chat import permissions
from bot.chat.groups import blackjack
from bot.chat.reply import Reply
from bot.chat.slash import LOOK_CHOICES, PACE_CHOICES, PACE_HELP, RULES_CHOICES, RULES_HELP, answered, choices
from bot.chat.tables import menu
from bot.chat.tables.betting import may_type_a_name, read_bet
from bot.chat.tables.finding import own_table, require_table, table_here
from bot.chat.tables.layout.form import SIDE_BET_HELP
from bot.chat.tables.messages import table_messages
from bot.chat.tables.opening import open_here, place_bet
from bot.locales import N_
from domain.amounts import parse_chips
from domain.game.round import Pace
from domain.game.wagers import WagerKind
from domain.ids import MemberId
from domain.refusal import Refusal
from domain.table.commands import Close
from domain.table.state import LONGEST_TURN, SHORTEST_TURN, Look


@blackjack.command(name="open", description=N_("Open a table in this channel"))
@app_commands.describe(
    rules=RULES_HELP,
    min_bet=N_("The smallest bet"),
    max_bet=N_("The largest bet"),
    players=N_("Reserve the seats for yourself and the members you mention"),
    turn_seconds=N_("Seconds allowed for a decision"),
    pace=PACE_HELP,
    look=N_("Show the table as text or as a picture"),
)
@app_commands.choices(rules=RULES_CHOICES, pace=choices(PACE_CHOICES), look=choices(LOOK_CHOICES))
@answered
async def open_table(
    reply: Reply,
    rules: str | None = None,
    min_bet: str | None = None,
    max_bet: str | None = None,
    players: str | None = None,
    turn_seconds: app_commands.Range[int, SHORTEST_TURN, LONGEST_TURN] | None = None,
    pace: str | None = None,
    look: str | None = None,
) -> None:
    low, high = (None if limit is None else parse_chips(limit) for limit in (min_bet, max_bet))
    guests = () if players is None else _guests(reply, players)
    paced, drawn = Pace(pace) if pace else None, Look(look) if look else None
    await open_here(reply, reply.settings.table_terms(rules, low, high, turn_seconds, paced, guests, drawn))


def _guests(reply: Reply, mentions: str) -> tuple[MemberId, ...]:
    if not (mentioned := [MemberId(int(digits)) for digits in re.findall(r"<@!?([0-9]{1,19})>", mentions)]):
        raise Refusal("To reserve seats, mention each member: type @ and pick them from the list.")
    return tuple(dict.fromkeys([reply.user_id, *mentioned]))


@blackjack.command(name="bet", description=N_("Sit down and bet; opens a table if there is none"))
@app_commands.describe(
    amount=N_("500, 2.5k, half or all"),
    name=N_("Optional: what the table calls you"),
    **{kind.value: text for kind, text in SIDE_BET_HELP.items()},
)
@answered
async def bet(
    reply: Reply,
    amount: str,
    name: str | None = None,
    pairs: str | None = None,
    poker: str | None = None,
    bust: str | None = None,
) -> None:
    session = table_here(reply)
    command = await read_bet(
        reply, session, amount, {WagerKind.PAIRS: pairs, WagerKind.POKER: poker, WagerKind.BUST: bust}, name
    )
    if session:
        await place_bet(reply, session, command)
    else:
        await open_here(reply, reply.settings.table_terms(), first_bet=command)
    if name and not may_type_a_name(reply):
        await reply.private(reply.t("You sit under your own name, because you cannot type one here."))


@blackjack.command(name="leave", description=N_("Get up from the table; a dealt hand stands"))
@answered
async def leave(reply: Reply) -> None:
    if own_table(reply) or not await menu.leave_lobby(reply):
        await menu.leave(reply, require_table(reply))


@blackjack.command(name="show", description=N_("Move the table to the foot of the channel"))
@answered
async def show(reply: Reply) -> None:
    await table_messages(reply.bot).of(require_table(reply)).show_afresh(reply)


@blackjack.command(name="close", description=N_("Close the table once its round is over"))
@answered
async def close(reply: Reply) -> None:
    session, t = require_table(reply), reply.t
    await session.play(Close(reply.user_id, permissions.is_moderator(reply)), reply.id)
    await reply.private(t("The table closes after this round.") if session.is_open else t("**Table closed.**"))
