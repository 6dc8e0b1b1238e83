"""An import does what its preview showed, and nothing else."""

import asyncio
from fractions import Fraction

import pytest

from bot.app import App
from bot.economy import imports as use_case
from bot.economy.files.reading import Conversion
from bot.economy.files.rows import Balance
from bot.economy.import_previews import MAX_BALANCE, BalanceChange, Outsized
from bot.economy.imports import KEPT_SECONDS
from bot.economy.store import imports
from bot.ledger.members import Party
from bot.ledger.postings import EntryKind
from bot.runtime.runtime import Runtime
from bot.tournaments.tournaments import Venue
from domain.refusal import Refusal
from tests.balances import read_balances
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, MOD, OTHER_GUILD, WIN, abroad, together


async def exported(harness):
    return read_balances((await harness.app.imports.export(GUILD)).encode())


async def preview(harness, *balances):
    rows = "".join(f"{member.user_id},{chips}\n" for member, chips in balances)
    return await harness.app.imports.preview(GUILD, read_balances(f"user_id,balance\n{rows}".encode()))


@pytest.mark.parametrize("dealt", [False, True])
async def test_an_unchanged_row_leaves_a_bet_and_its_winnings_alone(harness, dealt):
    table = await harness.open(WIN)
    await (harness.deal if dealt else harness.bet)(table, ANN, 300)
    assert await harness.import_(*(await exported(harness)).balances, Balance(BOB.user_id, None, 5)) == (1, 0)
    assert await harness.chips(ANN) == (700, 300)
    if dealt:
        await harness.press(table, ANN)
        assert await harness.chips(ANN) == (1300, 0)


async def test_a_daily_taken_after_the_preview_is_kept(harness):
    await harness.set(ANN, 40)
    import_id = await harness.stage(Balance(ANN.user_id, None, 40), Balance(BOB.user_id, None, 5))
    await harness.economy.claim_daily(ANN, harness.new_id())
    await harness.app.imports.apply(GUILD, import_id, MOD, harness.new_id())
    assert await harness.chips(ANN) == (540, 0)


async def test_the_preview_begins_with_those_who_have_chips_on_a_table(harness):
    await harness.bet(await harness.open(), ANN, 300)
    changes = (await preview(harness, (BOB, 5), (ANN, 9))).changes
    assert changes == [BalanceChange(*ANN[1:], 700, 300, 9), BalanceChange(BOB.user_id, None, None, 0, 5)]


async def test_a_cancelled_or_replaced_preview_is_dropped(harness):
    foreign = await harness.stage(Balance(ANN.user_id, None, 1), casino_id=OTHER_GUILD)
    first = await harness.stage(Balance(ANN.user_id, None, 2))
    second = await harness.stage(Balance(BOB.user_id, None, 3))
    await harness.app.imports.discard(GUILD, first)
    assert await harness.rows("SELECT import_id FROM imports ORDER BY 1") == [(foreign,), (second,)]
    await harness.app.imports.discard(GUILD, second)
    assert await harness.rows("SELECT import_id FROM imports") == [(foreign,)]


async def test_of_two_files_sent_at_once_neither_is_kept_in_part(harness, monkeypatch):
    monkeypatch.setattr(use_case, "_ROWS_AT_ONCE", 1)
    previews = [await preview(harness, (ANN, chips), (BOB, chips), (CAT, chips)) for chips in (1, 2)]
    (refusal,) = await together(*(harness.app.imports.hold(GUILD, harness.new_id(), each) for each in previews))
    assert "replaced" in str(refusal)
    assert await harness.rows("SELECT balance FROM imports") == [(2,)] * 3


async def test_an_export_imports_however_much_has_been_won(harness):
    await harness.import_(Balance(ANN.user_id, None, MAX_BALANCE))
    await harness.play(ANN, WIN)
    await harness.set(BOB, 10**12)
    await harness.adjust(BOB, EntryKind.GIVE, 1)
    file = await exported(harness)
    await harness.set(BOB, 0)
    await harness.import_(*file.balances)
    assert [await harness.chips(ANN), await harness.chips(BOB)] == [(MAX_BALANCE + 100, 0), (10**12 + 1, 0)]
    with pytest.raises(Refusal, match=f"No balance can be above .* {CAT.user_id}"):
        await preview(harness, (CAT, 10**25))


async def test_the_largest_balances_do_not_overflow_the_audit(harness):
    await harness.import_(*(Balance(number, None, MAX_BALANCE) for number in range(1, 21)))
    assert await harness.faults() == []


async def test_balances_that_dwarf_the_limits_are_pointed_out_with_a_scale_that_mends_it(harness):
    assert (await preview(harness, (ANN, 5_000_000))).outsized is None
    all_rich = await preview(harness, (ANN, 3 * 10**9), (BOB, 2 * 10**9))
    assert all_rich.outsized == Outsized(3 * 10**9, 50_000, Fraction(1, 1000), 5_000_000)


async def test_one_very_rich_member_calls_for_a_cap_and_not_for_a_scale_that_would_ruin_the_rest(harness):
    shown = await preview(harness, (ANN, 3 * 10**9), (BOB, 500), (CAT, 0))
    assert shown.outsized == Outsized(3 * 10**9, 50_000, Fraction(1), 5_000_000)
    assert (shown.median, shown.under_the_minimum, shown.under_a_newcomer) == (500, 1, 2)


async def test_an_old_export_does_not_bring_an_erased_member_back(harness):
    await harness.play(ANN, WIN)
    await harness.set(BOB, 7)
    old = await exported(harness)
    await harness.privacy.erase(ANN, harness.new_id())
    await harness.set(BOB, 8)
    assert (await harness.app.imports.preview(GUILD, old)).erased == 1
    assert await harness.import_(*old.balances) == (1, 0)
    assert ANN.name not in str(await harness.dump())
    assert (await exported(harness)).balances == [(*BOB[1:], 7)]


async def test_an_import_opens_accounts_with_exactly_its_balances_and_applies_once(harness):
    await harness.play(ANN, WIN)
    import_id = await harness.stage(Balance(ANN.user_id, "Other", 0), Balance(CAT.user_id, "Catrin", 10**12))
    assert await harness.chips(ANN) == (1100, 0)
    assert await harness.app.imports.apply(GUILD, import_id, MOD, harness.new_id()) == (2, 0)
    held = await harness.database.read(imports.balances, GUILD)
    assert held == [(*CAT[1:], 10**12), (*ANN[1:], 0)]
    with pytest.raises(Refusal, match="out of date"):
        await harness.app.imports.apply(GUILD, import_id, MOD, harness.new_id())


async def test_an_import_cannot_be_confirmed_late_or_from_another_server(harness):
    import_id = await harness.stage(Balance(ANN.user_id, None, 5))
    with pytest.raises(Refusal, match="out of date"):
        await harness.app.imports.apply(OTHER_GUILD, import_id, abroad(MOD), harness.new_id())
    await harness.wait(KEPT_SECONDS)
    with pytest.raises(Refusal, match="out of date"):
        await harness.app.imports.apply(GUILD, import_id, MOD, harness.new_id())


async def test_an_import_from_elsewhere_and_newcomers_first_commands_share_their_accounts(harness, database):
    newcomers = [ANN._replace(user_id=user_id) for user_id in range(1, 21)]
    import_id = await harness.stage(*(Balance(member.user_id, None, 7) for member in newcomers))
    importing = App(Runtime(database, harness.clock)).imports.apply(GUILD, import_id, None, import_id)
    await asyncio.gather(importing, *(harness.economy.claim_daily(member, harness.new_id()) for member in newcomers))
    assert {(await harness.chips(member)).free for member in newcomers} <= {7, 507}


async def edited_export(harness, edits):
    text = await harness.app.imports.export(GUILD)
    for old, new in edits.items():
        text = text.replace(old, new)
    return text.encode()


async def import_file(harness, content, **conversion):
    async def fetch():
        return content

    await harness.app.imports.read(GUILD, fetch)
    await harness.app.imports.preview_and_hold(GUILD, import_id := harness.new_id(), Conversion(**conversion))
    return import_id


@pytest.mark.parametrize(("back_to_export", "anns"), [(False, 1200), (True, 1100)])
async def test_rows_left_as_they_were_exported_change_nothing_unless_asked(harness, back_to_export, anns):
    await harness.set(BOB, 77)
    table = await harness.play(ANN, WIN)
    await harness.bet(await harness.open(), ANN, 300)  # on a table at the export, and so not in it
    content = await edited_export(harness, {"Bobby,77": "Bobby,5"})
    harness.shoes.stack(WIN)
    await harness.deal(table, ANN)
    await harness.press(table, ANN)
    import_id = await import_file(harness, content, back_to_export=back_to_export)
    await harness.app.imports.apply(GUILD, import_id, MOD, harness.new_id())
    assert (sum(await harness.chips(ANN)), await harness.chips(BOB)) == (anns, (5, 0))


async def test_an_import_is_undone_whole_and_later_winnings_stay(harness):
    await harness.play(ANN, WIN)
    await harness.import_(Balance(ANN.user_id, None, 9000), Balance(CAT.user_id, "Stranger", 10**6))
    await harness.play(ANN, WIN)
    await harness.app.imports.undo(GUILD, None, MOD, harness.new_id())
    assert await harness.database.read(imports.balances, GUILD) == [(*ANN[1:], 1200)]
    with pytest.raises(Refusal, match="only once"):
        await harness.app.imports.undo(GUILD, None, MOD, harness.new_id())


async def test_a_preview_does_not_outlast_its_season(harness):
    import_id = await harness.stage(Balance(ANN.user_id, None, 5))
    await harness.end_season()
    with pytest.raises(Refusal, match="out of date"):
        await harness.app.imports.apply(GUILD, import_id, MOD, harness.new_id())


async def test_only_this_servers_rows_are_read(harness):
    rows = f"UserID,GuildID,Cash,Bank\n{ANN.user_id},{GUILD},5,6\n{BOB.user_id},{OTHER_GUILD},7,8\n"
    await harness.app.imports.apply(GUILD, await import_file(harness, rows.encode()), MOD, harness.new_id())
    assert await harness.database.read(imports.balances, GUILD) == [(ANN.user_id, None, 11)]


@pytest.mark.parametrize(
    "content",
    [
        b"user_id,balance\n" + b"".join(b"%d,1\n" % (10**17 + n) for n in range(50_001)),
        b"[" + b"[]," * 3 * 10**6 + b"[]]",
    ],
    ids=["too many rows", "empty lists"],
)
async def test_a_file_past_the_limit_is_refused(harness, content):
    with pytest.raises(Refusal, match="50,000"):
        await import_file(harness, content)


async def test_an_undo_waits_for_chips_in_play_and_keeps_a_newcomer_who_has_done_anything(harness):
    await harness.import_(*(Balance(member.user_id, member.name, 9000) for member in (ANN, BOB, CAT)))
    await harness.app.tournaments.challenge(harness.new_id(), Venue(GUILD, 555, "en-US"), Party(BOB, 0), None, 0)
    table = await harness.open(LOSS)
    await harness.deal(table, ANN, 500)
    with pytest.raises(Refusal, match="chips in play"):
        await harness.app.imports.undo(GUILD, None, MOD, harness.new_id())
    await harness.press(table, ANN)
    await harness.app.imports.undo(GUILD, None, MOD, harness.new_id())
    assert await harness.database.read(imports.balances, GUILD) == [(*BOB[1:], 1000), (*ANN[1:], 500)]
