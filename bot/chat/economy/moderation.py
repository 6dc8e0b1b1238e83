"""/casino chips, /casino ledger and /casino season."""

from functools import partial

import discord
from discord import app_commands

from bot.chat.announcements import trouble_text
from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.economy.layout import ledger_line, waiting_for_hands
from bot.chat.layout.components import Component, confirmation, pager
from bot.chat.layout.markup import LONGEST_MESSAGE, bold, length, lines, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.slash import answered, casino, choices
from bot.economy.seasons import Outdated, SeasonEnd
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
        reply.app.leaderboards.saw(who.casino_id, who.user_id)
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
    await show_ledger(reply, LedgerPage(MemberId(member.id if member else 0), 0))


@handles(LedgerPage)
async def show_ledger(reply: Reply, button: LedgerPage) -> None:
    await reply.screen(*await _ledger_page(reply, button.member, min(max(button.page, 0), _LAST_PAGE)))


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


class ConfirmSeason(Button, frozen=True, tag="season"):
    season: int
    starting_chips: int


@casino.command(description=N_("End the season: archive the standings and reset every balance"))
@answered
async def season(reply: Reply) -> None:
    await ask_to_end_the_season(reply)


async def ask_to_end_the_season(reply: Reply) -> None:
    require_manager(reply)
    question, buttons = await _question(reply)
    await reply.private(question, buttons=buttons)


async def _question(reply: Reply) -> tuple[str, list[Component]]:
    end = await reply.app.seasons.propose_end(reply.casino_id)
    question = reply.t(
        "End season {season}? The standings are archived, the winners are announced here, and **every balance becomes "
        "{chips}**. Undealt bets are handed back first, and dealt hands are played out.",
        season=end.season,
        chips=end.starting_chips,
    )
    return question, confirmation(reply.t, ConfirmSeason(*end))


@handles(ConfirmSeason)
async def confirm_season(reply: Reply, press: ConfirmSeason) -> None:
    require_manager(reply)
    t, shown = reply.t, SeasonEnd(press.season, press.starting_chips)
    try:
        waiting = await reply.app.seasons.end(reply.member, shown, reply.channel_id, reply.id)
    except Outdated:
        question, buttons = await _question(reply)
        await reply.replace(lines(t("That question was out of date, so nothing was done."), question), buttons)
        return
    archive = small(t("Its standings are kept: see /leaderboard, with the period “Last season”."))
    await reply.replace(
        lines(t("Season {season} is over.", season=shown.season), waiting_for_hands(t, waiting), archive)
    )
    if troubles := await reply.app.outbox.flush(reply.casino_id):
        await reply.private(lines(*(trouble_text(t, each.trouble, each.about) for each in troubles)))
