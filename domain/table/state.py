"""All that there is to know about a table. It is stored as it stands, so a change here is a change of format."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct

from domain.game.round import Pace, Round, Stage
from domain.game.rules import Rules

BETTING_SECONDS = 20
RESULT_SECONDS = 4
IDLE_SECONDS = 600
TURN_SECONDS = 30
SHORTEST_TURN, LONGEST_TURN = 10, 300


class Terms(Struct, frozen=True, kw_only=True):
    """What a table was opened with. They never change."""

    rules: Rules
    min_bet: int
    max_bet: int
    turn_seconds: int = TURN_SECONDS
    pace: Pace = Pace.TURNS
    guests: tuple[int, ...] = ()
    """The members that the seats are reserved for, if they are."""


class Player(Struct, frozen=True):
    member: int
    """Who presses the buttons."""
    account: int
    """Whose chips are staked."""
    name: str


class Seat(Struct, frozen=True):
    player: Player
    bet: int = 0
    """Staked on the next deal."""
    ticket: int = 0
    """The ID of the interaction that placed the latest bet. The first bets of a shoe salt it with these."""
    last_bet: int = 0
    brought_deal_at: float = 0
    """When a bet from this seat was last dealt at once."""
    missed_rounds: int = 0
    timeouts: int = 0
    stack: int = 0
    """Tournament chips that are not staked."""


class Wait(StrEnum):
    BETS = "bets"
    RESULT = "result"
    DECISION = "decision"
    IDLE = "idle"


class Clock(Struct, frozen=True):
    waits_for: Wait
    ends: float


class Standing(Struct, frozen=True):
    player: Player
    chips: int
    out_in: int | None = None
    """The round that put this player out of the tournament."""
    left: bool = False


class Night(Struct, frozen=True):
    """A tournament."""

    rounds: int
    chips: int
    started: bool = False
    out: tuple[Standing, ...] = ()


class Recap(Struct, frozen=True):
    """The last result, in brief."""

    dealer_total: int
    nets: tuple[tuple[Player, int], ...]


class Ending(StrEnum):
    CLOSED = "closed"
    IDLE = "idle"
    FINISHED = "finished"
    """A tournament played to its end."""


class Table(Struct, frozen=True, kw_only=True):
    terms: Terms
    opener: int
    next_secret: str
    """Committed to a whole shoe ahead, because a bet may come a round early."""
    clock: Clock | None
    quiet_since: float
    """When the last round was settled, or the table opened."""
    seats: tuple[Seat, ...] = ()
    round_number: int = 0
    shoe_number: int = 0
    round: Round | None = None
    """The round being played, or else the last one."""
    players: tuple[Player, ...] = ()
    """Who holds each box of that round."""
    gone: tuple[int, ...] = ()
    """The boxes whose players have left. Their hands stand."""
    recap: Recap | None = None
    night: Night | None = None
    closing: bool = False
    ending: Ending | None = None

    @property
    def live_round(self) -> Round | None:
        return self.round if self.round and self.round.stage is not Stage.OVER else None

    @property
    def in_lobby(self) -> bool:
        return self.night is not None and not self.night.started

    @property
    def bettors(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.bet)

    @property
    def to_act(self) -> tuple[Player, ...]:
        return tuple(self.players[index] for index in self.round.to_act) if self.round else ()

    def seat_of(self, member: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.member == member), None)

    def box_of(self, member: int) -> int | None:
        return next((index for index, player in enumerate(self.players) if player.member == member), None)

    def stakes(self) -> Counter[int]:
        """The chips on the table, by account."""
        stakes = Counter({seat.player.account: seat.bet for seat in self.bettors})
        if round := self.live_round:
            for player, box in zip(self.players, round.boxes, strict=True):
                stakes[player.account] += box.staked
        return stakes

    def escrow(self) -> Counter[int]:
        """The stakes that came out of balances. A tournament's chips are its own."""
        return Counter() if self.night else self.stakes()
