"""`holecard export` and `holecard import`. Each gives its exit status."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bot.app import App
from bot.cli.files import read_at_most
from bot.db.database import Database
from bot.db.migrate import is_new, migrate, require_current
from bot.economy.files.reading import MAX_BYTES, Conversion, convert, parse_scale, read_sheet
from bot.economy.import_previews import Holdings, Preview, compare, listing
from bot.invocation import command
from bot.runtime.runtime import Runtime
from domain.amounts import parse_chips
from domain.casino_settings import CasinoSettings
from domain.ids import CasinoId, InteractionId
from domain.names import tidy


async def export_balances(database: Database, casino_id: CasinoId) -> int:
    await require_current(database)
    text = await App(Runtime(database)).imports.export(casino_id)
    sys.stdout.buffer.write(text.encode())
    if text.count("\n") == 1:
        print(f"Server {casino_id} has no balances here; check the ID.", file=sys.stderr)
    return 0


def conversion(options: Namespace) -> Conversion:
    cap = None if options.cap is None else parse_chips(options.cap)
    scale = parse_scale(options.scale)
    return Conversion(options.debts_as_zero, scale, cap, options.add_starting_chips, options.back_to_export)


async def import_balances(
    database: Database, casino_id: CasinoId, path: Path, conversion: Conversion, dry_run: bool
) -> int:
    file = convert(read_sheet(read_at_most(path, MAX_BYTES), casino_id), conversion)
    app = App(Runtime(database))
    if await is_new(database):  # a server may bring its balances before the bot has ever run
        preview, known = compare(file, Holdings(CasinoSettings(), (), {})), False
        if not dry_run:
            await migrate(database)
    else:
        await require_current(database)
        preview, known = (
            await app.imports.preview(casino_id, file),
            (await app.casinos.presence()).get(casino_id, False),
        )
    print(listing(preview.changes), end="")
    for note in _notes(preview, conversion):
        print(note, file=sys.stderr)
    if not known:
        print(
            f"Warning: the bot has never seen server {casino_id}, or has left it. "
            "Check that this is the ID from Copy Server ID, and not a channel's.",
            file=sys.stderr,
        )

    share = f"{len(preview.changes):,} of the file's {preview.rows:,} balances"
    if dry_run:
        print(f"Dry run: {share} would change. Nothing was changed.")
        return 0
    waiting = 0
    if preview.changes:
        import_id = InteractionId(secrets.randbits(62))
        await app.imports.hold(casino_id, import_id, preview)
        _, waiting = await app.imports.apply(casino_id, import_id, None, import_id)
    print(f"Imported: {share} changed.")
    if preview.changes:
        print(f"`{command(f'undo-import --server {casino_id}')}` takes it back.", file=sys.stderr)
    _tell_of(waiting)
    return 0


async def undo_import(database: Database, casino_id: CasinoId) -> int:
    await require_current(database)
    count, waiting = await App(Runtime(database)).imports.undo(
        casino_id, None, None, InteractionId(secrets.randbits(62))
    )
    print(f"Undone. Balances put back: {count:,}.")
    _tell_of(waiting)
    return 0


def _tell_of(waiting: int) -> None:
    if waiting:
        print(f"Members in a dealt hand get theirs once it is settled: {waiting:,}.")


def _notes(preview: Preview, conversion: Conversion) -> Iterator[str]:
    source = preview.source
    yield tidy(f"Members are read from {source.id_column}, and chips from {' + '.join(source.chip_columns)}.")
    if source.unused_columns:
        yield tidy(f"Not used: {', '.join(source.unused_columns)}.")
    if any(change.staked for change in preview.changes):
        yield "A new balance replaces the member's chips on tables too, and whatever those win."
    yield (
        f"Median: {preview.median:,}. Members under the minimum bet: {preview.under_the_minimum:,}. "
        f"Poorer than a newcomer: {preview.under_a_newcomer:,}."
    )
    if source.other_servers:
        yield f"Rows left out because they are another server's: {source.other_servers:,}."
    if preview.unedited and not conversion.back_to_export:
        yield f"Rows left alone because they are as they were exported: {preview.unedited:,}. See --back-to-export."
    if conversion.cap:
        yield f"Balances cut to the cap: {preview.capped:,}."
    if preview.debts:
        yield f"Debts read as zero: {preview.debts:,}."
    if preview.erased:
        yield f"Members left out because they have had their data erased: {preview.erased:,}."
    if source.missing_pages:
        yield f"Warning: pages of the leaderboard are missing from the file: {source.missing_pages:,}."
    if outsized := preview.outsized:
        option = f"--cap {outsized.cap}" if outsized.scale == conversion.scale else f"--scale {outsized.scale}"
        yield (
            f"Warning: the largest balance, {outsized.largest:,}, dwarfs the maximum bet of {outsized.max_bet:,}. "
            f"Consider {option}."
        )
