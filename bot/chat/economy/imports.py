"""Moving in and out: /casino export, /casino import, and the same from the owner's panel."""

import asyncio
from functools import partial
from typing import Any

import discord
from discord import ButtonStyle, app_commands

from bot.chat.answering import handles
from bot.chat.buttons import Button
from bot.chat.economy.layout import waiting_for_hands
from bot.chat.failures import FAILURES, diagnose
from bot.chat.forms import file_field, form, uploaded
from bot.chat.layout.components import Attachment, Component, button, confirmation, row
from bot.chat.layout.markup import LONGEST_MESSAGE, bold, length, lines, plain, shortened, small
from bot.chat.permissions import require_manager
from bot.chat.reply import Reply
from bot.chat.slash import answered, casino
from bot.economy.files.reading import MAX_BYTES, Conversion, InDebt, first_few, parse_scale, too_large
from bot.economy.import_previews import BalanceChange, Preview, listing
from bot.locales import N_, Language
from domain.ids import InteractionId
from domain.names import MAX_NAME
from domain.refusal import Refusal

_CHANGES_SHOWN = 5


class ConfirmImport(Button, frozen=True, tag="import"):
    import_id: InteractionId


class CancelImport(Button, frozen=True, tag="discard"):
    import_id: InteractionId


class UndoImport(Button, frozen=True, tag="undo"):
    import_id: InteractionId
    confirmed: int = 0


class Reconvert(Button, frozen=True, tag="convert"):
    """Previews the file that was read last in another way."""

    debts_as_zero: int
    scale: str
    cap: int
    add_starting_chips: int
    back_to_export: int


class AttachFile(Button, frozen=True, tag="attach"):
    pass


class FileForm(Button, frozen=True, tag="file"):
    pass


class Export(Button, frozen=True, tag="export"):
    pass


async def moving_in_page(reply: Reply) -> tuple[str, list[Component]]:
    t, last = reply.t, await reply.app.imports.last_applied(reply.casino_id)
    text = lines(
        f"### {t('Moving in')}",
        t("Bring your members' balances from another bot. You see every change before it is made."),
        "- " + t("**A bot that you host:** its data is often a file such as `economy.json`. Send that as it is."),
        "- " + t("**UnbelievaBoat:** save the leaderboard from its API as JSON. That needs a token from its website."),
        "- " + t("**Any other:** make a sheet with the columns `user_id` and `balance`, and save it as CSV."),
    )
    buttons = [button(t("Import a file"), AttachFile(), ButtonStyle.primary), button(t("Export"), Export())]
    return text, [*buttons, *([button(t("Undo the last import"), UndoImport(last))] if last else [])]


@casino.command(name="export", description=N_("Every balance, as a CSV file"))
@answered
async def export_balances(reply: Reply) -> None:
    await _export(reply, Export())


@handles(Export)
async def _export(reply: Reply, _: Export) -> None:
    require_manager(reply)
    content = (await reply.app.imports.export(reply.casino_id)).encode("utf-8-sig")  # the mark tells Excel it is UTF-8
    await reply.private(
        reply.t("Every balance, richest first. Chips on a table are not counted."), Attachment("balances.csv", content)
    )


@casino.command(name="import", description=N_("Set balances from a file, after a look at the changes"))
@app_commands.describe(
    file=N_("A CSV file with user_id and balance columns, or a bot's JSON"),
    debts_as_zero=N_("Read negative balances as zero"),
    scale=N_("Multiply every balance by this, such as 0.01 or 1/1000"),
)
@answered
async def import_balances(
    reply: Reply, file: discord.Attachment, debts_as_zero: bool = False, scale: str = "1"
) -> None:
    await _read(reply, file, Conversion(debts_as_zero, parse_scale(scale)))


@handles(AttachFile)
async def _ask_for_the_file(reply: Reply, _: AttachFile) -> None:
    require_manager(reply)
    t = reply.t
    field = file_field("file", t("File"), t("A CSV file with user_id and balance columns, or a bot's JSON"))
    await reply.form(form(t("Import a file"), FileForm(), field))


@handles(FileForm)
async def _take_the_file(reply: Reply, _: FileForm) -> None:
    await _read(reply, uploaded(reply, "file"), Conversion())


async def _read(reply: Reply, file: discord.Attachment, conversion: Conversion) -> None:
    require_manager(reply)
    await reply.app.imports.read(reply.casino_id, partial(_fetch, reply, file))
    await _preview(reply, conversion)


@handles(Reconvert)
async def _reconvert(reply: Reply, it: Reconvert) -> None:
    require_manager(reply)
    switches = bool(it.add_starting_chips), bool(it.back_to_export)
    await _preview(reply, Conversion(bool(it.debts_as_zero), parse_scale(it.scale), it.cap or None, *switches))


async def _preview(reply: Reply, conversion: Conversion) -> None:
    t = reply.t
    try:
        preview = await reply.app.imports.preview_and_hold(reply.casino_id, reply.id, conversion)
    except InDebt:
        way_on = _way(t("Read debts as zero"), conversion, debts_as_zero=True)
        reply.refuse = lambda text, _: reply.screen(text, [way_on])
        raise
    shown = _CHANGES_SHOWN
    while length(text := _preview_text(t, preview, conversion, shown)) > LONGEST_MESSAGE and shown:
        shown -= 1
    everything = None
    if len(preview.changes) > shown:
        everything = Attachment("changes.txt", (await asyncio.to_thread(listing, preview.changes)).encode())
    confirm = button(t("Confirm"), ConfirmImport(reply.id), ButtonStyle.danger)
    answers = [confirm, button(t("Cancel"), CancelImport(reply.id))] if preview.changes else []
    rows = [*_choices(t, preview, conversion), row(answers)]
    if reply.is_on_a_private_screen:
        await reply.replace(text, rows, everything)
    else:
        await reply.private(text, everything, rows)


def _way(label: str, conversion: Conversion, **change: Any) -> Component:
    debts, scale, cap, add, back = conversion._replace(**change)
    return button(label, Reconvert(int(debts), str(scale), cap or 0, int(add), int(back)))


def _choices(t: Language, preview: Preview, now: Conversion) -> list[Component]:
    scales = [_way("÷ 10", now, scale=now.scale / 10), _way("× 10", now, scale=now.scale * 10)]
    if now.cap:
        scales.append(_way(t("No cap"), now, cap=None))
    elif preview.outsized:
        scales.append(_way(t("Cap at {chips}", chips=preview.outsized.cap), now, cap=preview.outsized.cap))
    adding = t("Replace starting chips") if now.add_starting_chips else t("Add to starting chips")
    others = [_way(adding, now, add_starting_chips=not now.add_starting_chips)]
    if preview.unedited:
        going_back = t("Only my edits") if now.back_to_export else t("Go back to the export")
        others.append(_way(going_back, now, back_to_export=not now.back_to_export))
    return [row(scales), row(others)]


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
    await reply.replace(
        lines(done, waiting_for_hands(reply.t, waiting)), [button(reply.t("Undo"), UndoImport(press.import_id))]
    )


@handles(UndoImport)
async def _undo(reply: Reply, press: UndoImport) -> None:
    require_manager(reply)
    t = reply.t
    if not press.confirmed:
        question = t("Undo the last import? What it gave or took is reversed, and what was won or lost since stays.")
        await reply.replace(question, confirmation(t, UndoImport(press.import_id, confirmed=1)))
        return
    count, waiting = await reply.app.imports.undo(reply.casino_id, press.import_id, reply.member, reply.id)
    await reply.replace(
        lines(t.plural("Put {count} balance back.", "Put {count} balances back.", count), waiting_for_hands(t, waiting))
    )


@handles(CancelImport)
async def cancel_import(reply: Reply, press: CancelImport) -> None:
    require_manager(reply)
    await reply.app.imports.discard(reply.casino_id, press.import_id)
    await reply.replace(reply.t("Cancelled. Nothing was changed."))


def _preview_text(t: Language, preview: Preview, conversion: Conversion, shown: int) -> str:
    count, source = len(preview.changes), preview.source
    chips = " + ".join(map(_column, source.chip_columns))
    notes = [
        t("Members are read from {members}, and chips from {chips}.", members=_column(source.id_column), chips=chips)
    ]
    if source.unused_columns:
        notes.append(t("Not used: {columns}.", columns=first_few(list(map(_column, source.unused_columns)))))
    if preview.debts:
        notes.append(t("Debts read as zero: {count}.", count=preview.debts))
    if conversion.scale != 1:
        notes.append(t("Every balance is multiplied by {scale}.", scale=str(conversion.scale)))
    if conversion.add_starting_chips:
        notes.append(t("The starting chips are added to every balance."))
    if conversion.cap:
        notes.append(t("Balances cut to the cap of {cap}: {count}.", cap=conversion.cap, count=preview.capped))
    if source.other_servers:
        notes.append(t("Rows left out because they are another server's: {count}.", count=source.other_servers))
    if preview.unedited and not conversion.back_to_export:
        notes.append(t("Rows left alone because they are as they were exported: {count}.", count=preview.unedited))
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
        t(
            "Median: **{median}**. Members under the minimum bet: **{broke}**. Poorer than a newcomer: **{poor}**.",
            median=preview.median,
            broke=preview.under_the_minimum,
            poor=preview.under_a_newcomer,
        ),
        *(_change_line(t, change) for change in preview.changes[:shown]),
        t("The attached file lists them all.") if count > shown else None,
        *(f"⚠️ {warning}" for warning in _warnings(t, preview, conversion)),
        small(*notes),
    )


def _warnings(t: Language, preview: Preview, conversion: Conversion) -> list[str]:
    warnings = []
    if missing := preview.source.missing_pages:
        warnings.append(t("Pages of the leaderboard are missing from the file: {count}.", count=missing))
    if outsized := preview.outsized:
        warnings.append(
            t(
                "The largest balance, {largest}, dwarfs the maximum bet of {max_bet}. Consider {option}.",
                largest=outsized.largest,
                max_bet=outsized.max_bet,
                option=t("a cap") if outsized.scale == conversion.scale else f"`scale: {outsized.scale}`",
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
