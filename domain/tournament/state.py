"""All that there is to know about a tournament. It is stored as it stands, so a change here is a change of format."""

from dataclasses import dataclass, replace
from enum import StrEnum

from msgspec import Struct

from domain.ids import AccountId, ChannelId, MemberId, TableId
from domain.table.state import Player
from domain.tournament.plan import Plan

MOST_PLAYERS = 200


@dataclass(frozen=True, slots=True)
class Score:
    """How one player did in a heat."""

    account: AccountId
    place: int
    chips: int
    decided: bool = True
    """The player placed a bet or made a move of their own."""
    left: bool = False


class HeatResult(Struct, frozen=True):
    rounds: int
    """How many were dealt."""
    scores: tuple[Score, ...]
    """Best first."""


@dataclass(frozen=True, slots=True)
class DrawnHeat:
    """Who is drawn to play together, and how far their table has come."""

    accounts: tuple[AccountId, ...]
    """In the order in which they joined, which the table's standings use to break a tie."""
    table: TableId | None = None
    """Chosen and stored before the table opens, so that a crash cannot open a second."""
    channel: ChannelId | None = None
    opened: bool = False
    replayed: bool = False
    result: HeatResult | None = None

    @property
    def is_waiting(self) -> bool:
        return not self.opened and self.result is None

    @property
    def is_in_play(self) -> bool:
        return self.opened and self.result is None


class Phase(StrEnum):
    SIGN_UP = "sign-up"
    PLAYING = "playing"
    FINISHED = "finished"
    CALLED_OFF = "called-off"


class Reason(StrEnum):
    """Why a tournament was called off."""

    CANCELLED = "cancelled"
    NEVER_STARTED = "never-started"
    TOO_FEW = "too-few"
    MISSED = "missed"
    """The bot was down at the starting time, and for too long after."""
    NO_TABLE = "no-table"
    TABLE_LOST = "table-lost"
    NOBODY_PLAYED = "nobody-played"
    DECLINED = "declined"
    CHANNEL_BARRED = "channel-barred"
    STAKES_OFF = "stakes-off"


class Reminder(Struct, frozen=True, tag="reminder"):
    starts_at: float


class TableReady(Struct, frozen=True, tag="table-ready"):
    table: TableId


class HeatOver(Struct, frozen=True, tag="heat-over"):
    stage: int
    index: int
    """Both count from 0."""


class Ended(Struct, frozen=True, tag="ended"):
    pass


Notice = Reminder | TableReady | HeatOver | Ended


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    plan: Plan
    organiser: MemberId | None
    phase: Phase = Phase.SIGN_UP
    starts_at: float | None = None
    """None if the organiser starts it by hand."""
    remind_at: float | None = None
    gives_up_at: float | None = None
    """When an idle lobby, or a stage that finds no place for a table, is called off."""
    entrants: tuple[Player, ...] = ()
    """In the order in which they joined."""
    withdrawn: frozenset[AccountId] = frozenset()
    """Entrants who have taken a break, left the server or been erased since the start."""
    stages: tuple[tuple[DrawnHeat, ...], ...] = ()
    winners: tuple[AccountId, ...] = ()
    reason: Reason | None = None
    ended_at: float | None = None
    notices: tuple[Notice, ...] = ()
    """What the entrants are to be told. Saving a change moves these to the outbox."""
    challenged: MemberId | None = None
    """The only member who may accept a duel, if there is one."""
    staked: tuple[AccountId, ...] = ()
    """Whose stakes are in escrow, or were until the end."""
    forfeited: AccountId | None = None
    """An entrant who called it off after the first card."""
    record: tuple[int, int, int] | None = None
    """After a duel: all the wins of its first entrant over the second, the losses and the draws."""

    @property
    def is_over(self) -> bool:
        return self.phase in (Phase.FINISHED, Phase.CALLED_OFF)

    @property
    def heats(self) -> tuple[DrawnHeat, ...]:
        """Those of the latest stage."""
        return self.stages[-1] if self.stages else ()

    @property
    def players(self) -> dict[AccountId, Player]:
        return {player.account: player for player in self.entrants}

    def entrant(self, member: MemberId) -> Player | None:
        return next((player for player in self.entrants if player.member == member), None)

    def seated(self, heat: DrawnHeat) -> list[Player]:
        players = self.players
        return [players[account] for account in heat.accounts if account not in self.withdrawn]

    def heat_at(self, table: TableId) -> int | None:
        return next((index for index, heat in enumerate(self.heats) if heat.table == table), None)

    def with_heat(self, index: int, heat: DrawnHeat) -> "Tournament":
        return replace(self, stages=(*self.stages[:-1], (*self.heats[:index], heat, *self.heats[index + 1 :])))

    def called_off(self, reason: Reason, now: float) -> "Tournament":
        return replace(self, phase=Phase.CALLED_OFF, reason=reason, ended_at=now, notices=(Ended(),))
