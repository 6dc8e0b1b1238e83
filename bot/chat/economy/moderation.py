"""/casino chips and /casino ledger."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.economy.layout import ledger_line
from bot.chat.groups import casino
from bot.chat.layout.components import Component
from bot.chat.layout.controls import pager
from bot.chat.layout.markup import LONGEST_MESSAGE, bold, length, lines
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.routing import handles
from bot.chat.slash import answered, choices
from bot.ledger.members import Member
from bot.ledger.postings import EntryKind
from bot.locales import N_
from domain.amounts import parse_chips
from domain.ids import MemberId
from domain.names import tidy
from domain.refusal import Refusal

LONGEST_REASON = 100
_LINES_A_PAGE = 10
_LAST_PAGE = 10_000


class LedgerPage(Button, frozen=True, tag="ledger"):
    member: MemberId
    """0 is everyone."""
    page: int


@casino.command(description=N_("Give, take or set a member's chips"))
@app_commands.describe(
    action=N_("What to do"),
    member=N_("Whose chips"),
    amount=N_("How many chips"),
    reason=N_("Why; it goes in the ledger"),
)
@app_commands.choices(
    action=choices({EntryKind.GIVE: N_("give"), EntryKind.TAKE: N_("take"), EntryKind.SET: N_("set")})
)
@answered
async def chips(
    reply: Reply, action: str, member: discord.User, amount: str, reason: app_commands.Range[str, 1, LONGEST_REASON]
) -> None:
    require_manager(reply)
    kind, who, t = EntryKind(action), Member(reply.casino_id, MemberId(member.id), member.display_name), reply.t
    can_play = isinstance(member, discord.Member) and not member.bot
    count = parse_chips(amount, allow_zero=kind is EntryKind.SET)
    if not (why := tidy(reason)):
        raise Refusal("Give a reason that can be read: it goes in the ledger.")
    balance = await reply.app.economy.adjust(reply.member, who, kind, count, why, reply.id, can_play=can_play)
    if can_play:
        reply.bot.roster.saw(who.casino_id, who.user_id)
    if balance is None:
        text = t(
            "{name} is in a hand. Once it is settled, their balance becomes {chips}.", name=bold(who.name), chips=count
        )
    else:
        text = t.plural("{name} now has {count} chip.", "{name} now has {count} chips.", balance, name=bold(who.name))
    await reply.private(text)


@casino.command(description=N_("Who changed which balance, and why"))
@app_commands.describe(member=N_("Show one member's entries, bets and payouts included"))
@answered
async def ledger(reply: Reply, member: discord.User | None = None) -> None:
    text, buttons = await _ledger_page(reply, MemberId(member.id if member else 0), 0)
    await reply.private(text, buttons=buttons)


@handles(LedgerPage)
async def turn_ledger_page(reply: Reply, button: LedgerPage) -> None:
    await reply.replace(*await _ledger_page(reply, button.member, min(max(button.page, 0), _LAST_PAGE)))


async def _ledger_page(reply: Reply, user_id: MemberId, page: int) -> tuple[str, list[Component]]:
    require_manager(reply)
    t, member = reply.t, Member(reply.casino_id, user_id, "") if user_id else None
    found = await reply.app.economy.ledger_lines(reply.casino_id, member, page * _LINES_A_PAGE, _LINES_A_PAGE + 1)
    # Long names and reasons are shortened together until the page fits.
    for room in LONGEST_REASON, 40, 12:
        rows = [ledger_line(t, line, room) for line in found[:_LINES_A_PAGE]] or [t("Nothing has been entered yet.")]
        if length(text := lines(f"### {t('Ledger')}", *rows)) <= LONGEST_MESSAGE:
            break
    return text, pager(t, partial(LedgerPage, user_id), page=page, more=len(found) > _LINES_A_PAGE)
