"""What the ledger is told to write."""

from enum import StrEnum
from typing import NamedTuple

from domain.ids import AccountId, CasinoId, TableId
from domain.refusal import Refusal
from domain.table.events import Cause


class Book(StrEnum):
    WALLET = "wallet"
    ESCROW = "escrow"
    HOUSE = "house"


class EntryKind(StrEnum):
    """Why chips moved, away from a table. At a table, the entry's kind is the game's `Cause`."""

    START = "start"
    DAILY = "daily"
    TOP_UP = "top_up"
    PRIZE = "prize"
    GIFT = "gift"
    TIP = "tip"
    GIVE = "give"
    TAKE = "take"
    SET = "set"
    IMPORT = "import"
    SEASON = "season"
    ERASURE = "erasure"


class ShortBalance(Refusal):
    """The balance does not cover a debit."""


class Posting(NamedTuple):
    """A change to one account's free and staked chips. The house's book takes the opposite of their sum."""

    casino_id: CasinoId
    account_id: AccountId
    kind: EntryKind | Cause
    at: float
    free: int
    staked: int = 0
    table_id: TableId | None = None
    actor_id: int | None = None
    note: str | None = None
    other_account_id: AccountId | None = None
    """A gift's giver or receiver."""
