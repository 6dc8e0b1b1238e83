"""`holecard export` and `holecard import`. Each gives its exit status."""

import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

from bot.app import App
from bot.cli.files import read_at_most
from bot.db.database import Database
from bot.db.migrate import is_new, migrate, require_current
from bot.economy.files.reading import MAX_BYTES, Conversion, parse_scale, read_balances
from bot.economy.import_previews import Holdings, Preview, compare, listing
from bot.runtime.runtime import Runtime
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


async def import_balances(
    database: Database, casino_id: CasinoId, path: Path, dry_run: bool, debts_as_zero: bool, scale: str
) -> int:
    file = read_balances(read_at_most(path, MAX_BYTES), Conversion(debts_as_zero, parse_scale(scale)))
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
    for note in _notes(preview):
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
    if waiting:
        print(f"Members in a dealt hand get theirs once it is settled: {waiting:,}.")
    return 0


def _notes(preview: Preview) -> Iterator[str]:
    source = preview.source
    yield tidy(f"Members are read from {source.id_column}, and chips from {' + '.join(source.chip_columns)}.")
    if source.unused_columns:
        yield tidy(f"Not used: {', '.join(source.unused_columns)}.")
    if any(change.staked for change in preview.changes):
        yield "A new balance replaces the member's chips on tables too, and whatever those win."
    if preview.debts:
        yield f"Debts read as zero: {preview.debts:,}."
    if preview.erased:
        yield f"Members left out because they have had their data erased: {preview.erased:,}."
    if source.missing_pages:
        yield f"Warning: pages of the leaderboard are missing from the file: {source.missing_pages:,}."
    if outsized := preview.outsized:
        yield (
            f"Warning: the largest balance, {outsized.largest:,}, dwarfs the maximum bet of {outsized.max_bet:,}. "
            f"Consider --scale {outsized.scale}."
        )
