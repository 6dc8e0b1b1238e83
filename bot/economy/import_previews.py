"""What importing a file would change. These changes, and no others, are made when it is confirmed."""

import statistics
from collections.abc import Container, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.economy.files.reading import BalanceFile, first_few
from bot.economy.files.rows import Balance, Source
from bot.ledger.members import Chips
from domain.casino_settings import CasinoSettings
from domain.ids import MemberId
from domain.refusal import Refusal

MAX_BALANCE = 10**18
"""It leaves room to win in a 64-bit column."""
_OUTSIZED_BETS = 100


class Holdings(NamedTuple):
    """A server's chips as they are."""

    settings: CasinoSettings
    balances: Sequence[Balance]
    staked: dict[MemberId, int]
    exports: Sequence[Mapping[MemberId, Chips]] = ()
    """The last few, newest first."""


class BalanceChange(NamedTuple):
    user_id: MemberId
    name: str | None
    before: int | None
    """None for a member with no account yet."""
    staked: int
    """The new balance replaces these chips too, and whatever they win."""
    after: int


class Outsized(NamedTuple):
    """Balances so large that no bet could matter to them."""

    largest: int
    max_bet: int
    scale: Fraction
    """One that would bring the middle member within reach. It is the present one if they are there already."""
    cap: int


class Preview(NamedTuple):
    changes: list[BalanceChange]
    """Those with chips on a table first, and then in the file's order."""
    rows: int
    source: Source
    debts: int
    erased: int
    """How many members are left out because they have had their data erased."""
    outsized: Outsized | None
    median: int
    under_the_minimum: int
    under_a_newcomer: int
    unedited: int
    """How many rows are as an export had them, though the member's chips have changed since."""
    capped: int


def compare(file: BalanceFile, holdings: Holdings, erased: Container[MemberId] = ()) -> Preview:
    settings, conversion = holdings.settings, file.conversion
    present = {account.user_id: account for account in holdings.balances}
    exported = _export_behind(file, holdings.exports)
    changes, afters, left_out, unedited, capped = [], [], 0, 0, 0
    for user_id, name, after in file.balances:
        old, staked = present.get(user_id), holdings.staked.get(user_id, 0)
        if old is None and user_id in erased:
            left_out += 1
            continue
        after += settings.starting_chips if conversion.add_starting_chips else 0
        if conversion.cap and after > conversion.cap:
            after, capped = conversion.cap, capped + 1
        if old and (then := exported.get(user_id)) and then.free == after:
            has_changed = sum(then) != old.balance + staked
            unedited += has_changed
            after = sum(then) if has_changed and conversion.back_to_export else old.balance
        afters.append(after)
        if old is None:
            changes.append(BalanceChange(user_id, name, None, 0, after))
        elif old.balance != after:
            changes.append(BalanceChange(user_id, old.name or name, old.balance, staked, after))
    changes.sort(key=lambda change: not change.staked)

    if too_large := [str(change.user_id) for change in changes if change.after > MAX_BALANCE]:
        raise Refusal(
            "No balance can be above {most}. Members above it ({count}): {members}. Use a scale, such as 1/1000.",
            most=MAX_BALANCE,
            count=len(too_large),
            members=first_few(too_large),
        )
    median, largest = statistics.median_low(afters or [0]), max((change.after for change in changes), default=0)
    return Preview(
        changes,
        len(file.balances),
        file.source,
        file.debts,
        left_out,
        _outsized(largest, median, conversion.scale, settings),
        median,
        sum(after < settings.min_bet for after in afters),
        sum(after < settings.starting_chips for after in afters),
        unedited,
        capped,
    )


def _export_behind(file: BalanceFile, exports: Sequence[Mapping[MemberId, Chips]]) -> Mapping[MemberId, Chips]:
    """The export that a file with the columns of one was made from: that with which it agrees most."""

    def agreement(export: Mapping[MemberId, Chips]) -> int:
        return sum(row.user_id in export and export[row.user_id].free == row.balance for row in file.balances)

    is_like_one = (file.source.id_column, file.source.chip_columns) == ("user_id", ("balance",))
    return max(exports, key=agreement) if exports and is_like_one else {}


def _outsized(largest: int, median: int, scale: Fraction, settings: CasinoSettings) -> Outsized | None:
    """A scale that suited the richest could leave everyone else with nothing, so a few of them call for a cap."""
    most, divisor = max(_OUTSIZED_BETS * settings.max_bet, settings.starting_chips), 1
    while median // divisor > most:
        divisor *= 10
    return Outsized(largest, settings.max_bet, scale / divisor, most) if largest > most else None


def listing(changes: Sequence[BalanceChange]) -> str:
    """A line for each change. It names members by ID alone, so that no text from the file is repeated."""

    def line(change: BalanceChange) -> str:
        before = "new" if change.before is None else f"{change.before:,}"
        staked = f" and {change.staked:,} on a table" if change.staked else ""
        return f"{change.user_id}: {before}{staked} -> {change.after:,}\n"

    return "".join(map(line, changes))
