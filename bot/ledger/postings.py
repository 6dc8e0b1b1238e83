"""What the ledger is told to write, what it publishes, and how its entries and running totals are read back."""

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
    PURCHASE = "purchase"
    RETURN = "return"
    """Of the price of a role that Discord would not give."""
    STAKE = "stake"
    """A buy-in, which waits in escrow under its tournament's ID."""
    POT = "pot"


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


HANDS_TO_RANK = 20
"""A win rate, or a net counted in bets, takes no place before this many."""
HANDS_COUNTED = 100
"""Only so many of a week's hands count towards its champion, or whoever played most would win."""
PARTS_OF_A_BET = 1000
"""A net counted in bets is stored in whole thousandths, so that equal play gives equal scores."""


class Tally(NamedTuple):
    hands: int = 0
    wins: int = 0
    pushes: int = 0
    losses: int = 0
    naturals: int = 0
    net: int = 0
    nights: int = 0
    biggest_win: int = 0
    streak: int = 0
    """Rounds won in a row, or below zero, lost in a row. A round that breaks even leaves it be."""
    best_streak: int = 0
    worst_streak: int = 0
