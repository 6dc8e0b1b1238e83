"""What importing a file would change. These changes, and no others, are made when it is confirmed."""

from collections.abc import Container, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.economy.files.reading import BalanceFile, first_few
from bot.economy.files.rows import Balance, Source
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
    """One that would bring them within reach."""


class Preview(NamedTuple):
    changes: list[BalanceChange]
    """Those with chips on a table first, and then in the file's order."""
    rows: int
    source: Source
    debts: int
    erased: int
    """How many members are left out because they have had their data erased."""
    outsized: Outsized | None


def compare(file: BalanceFile, holdings: Holdings, erased: Container[MemberId] = ()) -> Preview:
    present = {account.user_id: account for account in holdings.balances}
    changes, left_out = [], 0
    for user_id, name, after in file.balances:
        if old := present.get(user_id):
            if old.balance != after:
                changes.append(
                    BalanceChange(user_id, old.name or name, old.balance, holdings.staked.get(user_id, 0), after)
                )
        elif user_id in erased:
            left_out += 1
        else:
            changes.append(BalanceChange(user_id, name, None, 0, after))
    changes.sort(key=lambda change: not change.staked)

    if too_large := [str(change.user_id) for change in changes if change.after > MAX_BALANCE]:
        raise Refusal(
            "No balance can be above {most}. Members above it ({count}): {members}. Use a scale, such as 1/1000.",
            most=MAX_BALANCE,
            count=len(too_large),
            members=first_few(too_large),
        )
    outsized = _outsized(max((change.after for change in changes), default=0), file.scale, holdings.settings)
    return Preview(changes, len(file.balances), file.source, file.debts, left_out, outsized)


def _outsized(largest: int, scale: Fraction, settings: CasinoSettings) -> Outsized | None:
    divisor = 1
    while largest // divisor > max(_OUTSIZED_BETS * settings.max_bet, settings.starting_chips):
        divisor *= 10
    return Outsized(largest, settings.max_bet, scale / divisor) if divisor > 1 else None


def listing(changes: Sequence[BalanceChange]) -> str:
    """A line for each change. It names members by ID alone, so that no text from the file is repeated."""

    def line(change: BalanceChange) -> str:
        before = "new" if change.before is None else f"{change.before:,}"
        staked = f" and {change.staked:,} on a table" if change.staked else ""
        return f"{change.user_id}: {before}{staked} -> {change.after:,}\n"

    return "".join(map(line, changes))
