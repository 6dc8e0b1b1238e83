"""/casino export and /casino import."""

import asyncio

import discord
from discord import ButtonStyle, app_commands

from bot.chat.buttons import Button
from bot.chat.economy.layout import waiting_for_hands
from bot.chat.failures import FAILURES, diagnose
from bot.chat.groups import casino
from bot.chat.layout.components import button
from bot.chat.layout.markup import LONGEST_MESSAGE, bold, length, lines, plain, shortened, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Attachment, Reply
from bot.chat.routing import handles
from bot.chat.slash import answered
from bot.economy.files.reading import MAX_BYTES, Conversion, first_few, parse_scale, read_balances, too_large
from bot.economy.import_previews import BalanceChange, Preview, listing
from bot.locales import N_, Language
from domain.ids import InteractionId
from domain.names import MAX_NAME
from domain.refusal import Refusal

_CHANGES_SHOWN = 10


class ConfirmImport(Button, frozen=True, tag="import"):
    import_id: InteractionId


class CancelImport(Button, frozen=True, tag="discard"):
    import_id: InteractionId


@casino.command(name="export", description=N_("Every balance, as a CSV file"))
@answered
async def export_balances(reply: Reply) -> None:
    require_manager(reply)
    content = (await reply.app.imports.export(reply.casino_id)).encode("utf-8-sig")  # the mark tells Excel it is UTF-8
    await reply.private(
        reply.t("Every balance, richest first. Chips on a table are not counted."), Attachment("balances.csv", content)
    )


@casino.command(name="import", description=N_("Set balances from a file, after a look at the changes"))
@app_commands.describe(
    file=N_("A CSV file with user_id and balance columns, or UnbelievaBoat's JSON"),
    debts_as_zero=N_("Read negative balances as zero"),
    scale=N_("Multiply every balance by this, such as 0.01 or 1/1000"),
)
@answered
async def import_balances(
    reply: Reply, file: discord.Attachment, debts_as_zero: bool = False, scale: str = "1"
) -> None:
    require_manager(reply)
    t, imports, conversion = reply.t, reply.app.imports, Conversion(debts_as_zero, parse_scale(scale))
    balances = await asyncio.to_thread(read_balances, await _fetch(reply, file), conversion)
    preview = await imports.preview(reply.casino_id, balances)
    await imports.hold(reply.casino_id, reply.id, preview)

    shown = _CHANGES_SHOWN
    while length(text := _preview_text(t, preview, shown)) > LONGEST_MESSAGE and shown:
        shown -= 1
    everything = None
    if len(preview.changes) > shown:
        everything = Attachment("changes.txt", (await asyncio.to_thread(listing, preview.changes)).encode())
    buttons = [
        button(t("Confirm"), ConfirmImport(reply.id), ButtonStyle.danger),
        button(t("Cancel"), CancelImport(reply.id)),
    ]
    await reply.private(text, everything, buttons if preview.changes else ())


async def _fetch(reply: Reply, file: discord.Attachment) -> bytes:
    if file.size > MAX_BYTES:
        raise too_large()
    try:
        return await file.read()
    except FAILURES as error:
        diagnose(error, reply)
        raise Refusal("Discord would not hand over that file. Send it again.") from None


@handles(ConfirmImport)
async def confirm_import(reply: Reply, press: ConfirmImport) -> None:
    require_manager(reply)
    count, waiting = await reply.app.imports.apply(reply.casino_id, press.import_id, reply.member, reply.id)
    done = reply.t.plural("Imported {count} balance.", "Imported {count} balances.", count)
    await reply.replace(lines(done, waiting_for_hands(reply.t, waiting)))


@handles(CancelImport)
async def cancel_import(reply: Reply, press: CancelImport) -> None:
    require_manager(reply)
    await reply.app.imports.discard(reply.casino_id, press.import_id)
    await reply.replace(reply.t("Cancelled. Nothing was changed."))


def _preview_text(t: Language, preview: Preview, shown: int) -> str:
    count, source = len(preview.changes), preview.source
    chips = " + ".join(map(_column, source.chip_columns))
    notes = [
        t("Members are read from {members}, and chips from {chips}.", members=_column(source.id_column), chips=chips)
    ]
    if source.unused_columns:
        notes.append(t("Not used: {columns}.", columns=first_few(list(map(_column, source.unused_columns)))))
    if preview.debts:
        notes.append(t("Debts read as zero: {count}.", count=preview.debts))
    if preview.erased:
        notes.append(t("Members left out because they have had their data erased: {count}.", count=preview.erased))
    if count:
        notes.append(
            t(
                "Only the balances listed change. Each also replaces that member's chips on tables: undealt bets are "
                "cancelled, and a dealt hand is played out first, but its winnings are not kept."
            )
        )
    return lines(
        t.plural("This file would change {count} balance.", "This file would change {count} balances.", count),
        *(_change_line(t, change) for change in preview.changes[:shown]),
        t("The attached file lists them all.") if count > shown else None,
        *(f"⚠️ {warning}" for warning in _warnings(t, preview)),
        small(*notes),
    )


def _warnings(t: Language, preview: Preview) -> list[str]:
    warnings = []
    if missing := preview.source.missing_pages:
        warnings.append(t("Pages of the leaderboard are missing from the file: {count}.", count=missing))
    if outsized := preview.outsized:
        warnings.append(
            t(
                "The largest balance, {largest}, dwarfs the maximum bet of {max_bet}. Consider {option}.",
                largest=outsized.largest,
                max_bet=outsized.max_bet,
                option=f"`scale: {outsized.scale}`",
            )
        )
    return warnings


def _column(heading: str) -> str:
    return f"“{plain(heading)}”"


def _change_line(t: Language, change: BalanceChange) -> str:
    before = t("new") if change.before is None else t.number(change.before)
    if change.staked:
        before = t("{free} and {staked} on a table", free=before, staked=change.staked)
    who = bold(shortened(change.name, MAX_NAME)) if change.name else f"<@{change.user_id}>"
    return f"- {who}: {before} → {t.number(change.after)}"
