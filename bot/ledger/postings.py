"""What the ledger is told to write, what it publishes, and how its entries are read back."""

from enum import StrEnum
from typing import NamedTuple

from domain.ids import AccountId, CasinoId, MemberId, TableId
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


class BalanceChanged(NamedTuple):
    """Published for each balance that a transaction has changed: `database.subscribe(BalanceChanged, ...)`."""

    casino_id: CasinoId
    account_id: AccountId
    table_id: TableId | None
    """The table whose play changed it, and which knows already."""


class Line(NamedTuple):
    """An entry, as a moderator reads it."""

    at: int
    kind: str
    amount: int
    note: str | None
    user_id: MemberId | None
    name: str | None
    actor_id: int | None
    actor_name: str | None
    other_user_id: MemberId | None
    """With `other_name`, a gift's giver or receiver."""
    other_name: str | None
