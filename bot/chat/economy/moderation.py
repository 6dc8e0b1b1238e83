"""/casino: a moderator's hand on the balances."""

import asyncio
from functools import partial

import discord
from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.economy.layout import DIFFERENCES_SHOWN, ledger_line, preview_text, rank_line
from bot.chat.economy.leaderboard import present_members
from bot.chat.failures import FAILURES, diagnose
from bot.chat.groups import casino
from bot.chat.layout.components import Component
from bot.chat.layout.controls import confirmation, pager
from bot.chat.layout.markup import bold, length, lines, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Attachment, Reply
from bot.chat.routing import handles
from bot.chat.slash import answered, choices
from bot.economy import balances_csv, importing
from bot.economy.boards import Board, Measure, Period
from bot.ledger.members import Member
from bot.ledger.postings import Kind
from bot.locales import N_
from domain.amounts import parse_chips
from domain.ids import MemberId
from domain.names import tidy
from domain.refusal import Refusal

LONGEST_REASON = 100
_LINES_A_PAGE = 10
_MESSAGE_LIMIT = 2000
_PODIUM = 3
_LAST_PAGE = 10_000


class LedgerPage(Button, frozen=True, tag="ledger"):
    member: MemberId
    """0 is everyone."""
    page: int


class ConfirmImport(Button, frozen=True, tag="import"):
    import_id: int


class ConfirmSeason(Button, frozen=True, tag="season"):
    season: int


@casino.command(description=N_("Give, take or set a member's chips"))
@app_commands.describe(
    action=N_("What to do"),
    member=N_("Whose chips"),
    amount=N_("How many chips"),
    reason=N_("Why; it goes in the ledger"),
)
@app_commands.choices(action=choices({Kind.GIVE: N_("give"), Kind.TAKE: N_("take"), Kind.SET: N_("set")}))
@answered
async def chips(
    reply: Reply, action: str, member: discord.User, amount: str, reason: app_commands.Range[str, 1, LONGEST_REASON]
) -> None:
    require_manager(reply)
    kind, who, t = Kind(action), reply.member_for(member), reply.t
    count = parse_chips(amount, allow_zero=kind is Kind.SET)
    if not (why := tidy(reason)):
        raise Refusal("Give a reason that can be read: it goes in the ledger.")
    balance = await reply.app.economy.adjust(reply.member, who, kind, count, why, reply.id)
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
    t, member = reply.t, Member(reply.guild_id, user_id, "") if user_id else None
    found = await reply.app.economy.ledger_lines(reply.guild_id, member, page * _LINES_A_PAGE, _LINES_A_PAGE + 1)
    # Long names and reasons are shortened together until the page fits.
    for room in LONGEST_REASON, 40, 12:
        rows = [ledger_line(t, line, room) for line in found[:_LINES_A_PAGE]] or [t("Nothing has been entered yet.")]
        if length(text := lines(f"### {t('Ledger')}", *rows)) <= _MESSAGE_LIMIT:
            break
    return text, pager(t, partial(LedgerPage, user_id), page=page, more=len(found) > _LINES_A_PAGE)


@casino.command(name="export", description=N_("Every balance, as a CSV file"))
@answered
async def export_balances(reply: Reply) -> None:
    require_manager(reply)
    rows = await reply.app.economy.balances(reply.guild_id)
    # The mark tells Excel that the names are UTF-8.
    content = (await asyncio.to_thread(balances_csv.write_balances, rows)).encode("utf-8-sig")
    await reply.private(
        reply.t("Every balance, richest first. Chips on a table are not counted."), Attachment("balances.csv", content)
    )


@casino.command(name="import", description=N_("Set balances from a CSV file, after a look at the changes"))
@app_commands.describe(file=N_("A CSV file with user_id and balance columns, or UnbelievaBoat's"))
@answered
async def import_balances(reply: Reply, file: discord.Attachment) -> None:
    require_manager(reply)
    t = reply.t
    if file.size > balances_csv.MAX_BYTES:
        raise balances_csv.too_large()
    try:
        content = await file.read()
    except FAILURES as error:
        diagnose(error, reply)
        raise Refusal("Discord would not hand over that file. Send it again.") from None
    rows = await asyncio.to_thread(balances_csv.read_balances, content)
    changes = await reply.app.economy.preview_import(reply.guild_id, reply.id, rows)
    listing = None
    if len(changes) > DIFFERENCES_SHOWN:
        listing = Attachment("changes.txt", (await asyncio.to_thread(importing.listing, changes)).encode())
    buttons = confirmation(t, ConfirmImport(reply.id))
    await reply.private(preview_text(t, changes), listing, buttons)


@handles(ConfirmImport)
async def confirm_import(reply: Reply, button: ConfirmImport) -> None:
    require_manager(reply)
    count, waiting = await reply.app.economy.apply_import(reply.member, button.import_id, reply.id)
    done = reply.t.plural("Imported {count} balance.", "Imported {count} balances.", count)
    await reply.replace(lines(done, _still_playing(reply, waiting)))


@casino.command(description=N_("End the season: archive the standings and reset every balance"))
@answered
async def season(reply: Reply) -> None:
    require_manager(reply)
    t, number = reply.t, await reply.app.economy.season(reply.guild_id)
    question = t(
        "End season {season}? The standings are archived, the winners are announced here, and **every balance becomes "
        "{chips}**. Undealt bets are handed back first, and dealt hands are played out.",
        season=number,
        chips=reply.settings.starting_chips,
    )
    await reply.private(question, buttons=confirmation(t, ConfirmSeason(number)))


@handles(ConfirmSeason)
async def confirm_season(reply: Reply, button: ConfirmSeason) -> None:
    require_manager(reply)
    number = button.season
    waiting = await reply.app.economy.end_season(reply.member, number, reply.id)
    archive = small(reply.t("Its standings are kept: see /leaderboard, with the period “Last season”."))
    await reply.replace(
        lines(reply.t("Season {season} is over.", season=number), _still_playing(reply, waiting), archive)
    )
    await reply.app.economy.wait_for_last_hands(reply.guild_id)
    t, final = reply.server_language, await present_members(reply, Board(Measure.BALANCE, Period.LAST_SEASON))
    winners = [
        rank_line(t, Measure.BALANCE, rank, reply.bot.roster.name(reply.guild_id, rank))
        for rank in final.ranks
        if rank.place <= _PODIUM
    ]
    afresh = t("Everyone starts afresh with {chips}.", chips=reply.settings.starting_chips)
    await reply.public(lines("### 🏆 " + t("Season {season} is over.", season=number), *winners, afresh))


def _still_playing(reply: Reply, count: int) -> str | None:
    text = reply.t.plural(
        "{count} balance changes once its hand has been settled.",
        "{count} balances change once their hands have been settled.",
        count,
    )
    return text if count else None
