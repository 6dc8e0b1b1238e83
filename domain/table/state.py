"""All that there is to know about a table. It is stored as it stands, so a change here is a change of format.

These are dataclasses so that the type checker sees each field that `dataclasses.replace` changes.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

from domain.game.games import AnyRound
from domain.game.hand import Move
from domain.game.round import Game, Pace, Stage
from domain.game.rules import Rules
from domain.game.wagers import WagerKind
from domain.ids import AccountId, MemberId

TURN_SECONDS = 30
SHORTEST_TURN, LONGEST_TURN = 10, 300
BETTING_SECONDS = 20


@dataclass(frozen=True, slots=True, kw_only=True)
class Mode:
    """How one kind of table differs from the others. Code asks for the difference, and not for the kind."""

    from_balances: bool = True
    """Stakes come out of members' balances, and count in their statistics. Otherwise it has its own stacks."""
    fixed_seats: bool = False
    """The players are chosen before it opens, and each is dealt in to every round. Nobody else sits down or bets."""
    waits_for_company: bool = False
    """It needs the rules' `min_players`, and gives newcomers the length of the betting clock to sit down."""
    turn_clock: bool = True
    """A decision has the terms' `turn_seconds`. Otherwise it can wait until the table would close for idleness."""
    private: bool = False
    """Only its one player sees it, so it hides no hand and does not hold its channel."""


PUBLIC = Mode(waits_for_company=True)
SOLO = Mode(turn_clock=False, private=True)
HEAT = Mode(from_balances=False, fixed_seats=True)


class Look(StrEnum):
    TEXT = "text"
    FELT = "felt"
    """The live table is drawn as a picture too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """What a table was opened with. They never change."""

    rules: Rules
    min_bet: int
    max_bet: int
    turn_seconds: int = TURN_SECONDS
    pace: Pace = Pace.TURNS
    guests: tuple[MemberId, ...] | None = None
    """The members that the seats are reserved for, if they are."""
    side_bets: bool = False
    look: Look = Look.TEXT
    solo: bool = False
    """Read it through `Table.mode`."""
    game: Game = Game.HOUSE

    @property
    def solo_member(self) -> MemberId | None:
        return self.guests[0] if self.solo and self.guests else None


class Phase(StrEnum):
    """What the table is waiting for. Every phase but the last has a deadline."""

    IDLE = "idle"
    """Enough bets to deal. At the deadline the table closes."""
    BETTING = "betting"
    """More bets. At the deadline the cards are dealt."""
    PLAYING = "playing"
    """A decision. At the deadline the clock makes it."""
    RESULT = "result"
    """The next bets are all in, and the last result is still being read. At the deadline the cards are dealt."""
    CLOSED = "closed"


class Closure(StrEnum):
    """Why a table closed."""

    ASKED = "asked"
    IDLE = "idle"
    ABANDONED = "abandoned"
    """The bot could no longer show it."""
    FINISHED = "finished"
    """A heat was played to its end."""


@dataclass(frozen=True, slots=True)
class Player:
    member: MemberId | None
    """None once the member has been erased."""
    account: AccountId
    name: str


@dataclass(frozen=True, slots=True)
class Bets:
    """What one player puts on one deal."""

    main: int
    side: dict[WagerKind, int] = field(default_factory=dict)

    @property
    def total(self) -> int:
        return self.main + sum(self.side.values())


@dataclass(frozen=True, slots=True)
class Seat:
    player: Player
    bets: Bets | None = None
    """Staked on the next deal."""
    sitting_out: bool = False
    missed_rounds: int = 0
    timeouts: int = 0
    """The rounds in a row in which the clock has had to decide."""
    typed_name: bool = False
    """The player chose the seat's name, so it does not follow their nickname."""

    @property
    def staked(self) -> int:
        return self.bets.total if self.bets else 0


@dataclass(frozen=True, slots=True)
class Backing:
    """A bet on someone else's hand."""

    backer: Player
    backed: AccountId
    amount: int
    follows: bool
    """Whether the backer doubles and splits along with the player."""


@dataclass(frozen=True, slots=True)
class DealtIn:
    """A player's part in a round."""

    player: Player
    box: int
    backings: tuple[Backing, ...] = ()
    left: bool = False
    """The player no longer has the seat. The hand stands, unless it was the clock that took the seat."""
    planned: Move | None = None
    """The first move, chosen before the turn. Only its player may know of it."""
    timed_out: bool = False
    """The clock has taken the hand over."""
    late: bool = False
    """A clock has run out on the player in this round, if only that for insurance."""
    dropped_plan: Move | None = None
    """What they chose ahead, and could not pay for when the turn came. As private as the plan."""


@dataclass(frozen=True, slots=True)
class Visitor:
    """Someone who has bet at this table, whether or not they still have a seat."""

    player: Player
    last_bets: Bets
    rounds: int = 0
    net: int = 0
    lowest_net: int = 0
    streak: int = 0
    """The rounds that they have won in a row."""
    typed_name: bool = False
    """The clock took a seat whose name they had chosen, and they get the name back with their next."""


@dataclass(frozen=True, slots=True)
class Refund:
    """A bet behind that was handed back."""

    member: MemberId | None
    amount: int
    rounds_settled: int


@dataclass(frozen=True, slots=True)
class Entrant:
    player: Player
    stack: int
    """Tournament chips that are not staked."""
    decided: bool = False
    """The player has placed a bet or made a move of their own."""
    wagered: int = 0
    """The sum of the bets that have been dealt."""
    out_in: int | None = None
    """The round in which the player left, or was knocked out."""
    left: bool = False
    pots: int = 0
    """The showdowns that the player has won or shared."""


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of a tournament: fixed seats, a fixed number of rounds, and stacks in place of balances."""

    rounds: int
    chips: int
    """The stack that each player began with."""
    tournament: int | None = None
    stage: int = 1
    number: int | None = None
    """Which of its stage's heats this is. None for the final."""
    advancing: int = 1
    """How many of its players go on. In a final, one: the winner."""
    hints: bool = True
    duel: bool = False
    """It ends as soon as one player cannot be caught."""
    closed_by: AccountId | None = None
    """The entrant who closed the table, if one did."""
    first_bets_seconds: int = BETTING_SECONDS
    entrants: tuple[Entrant, ...] = ()

    def entrant(self, account: AccountId) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player.account == account), None)


@dataclass(frozen=True, slots=True)
class Recap:
    """The last result, in brief."""

    dealer_total: int
    nets: tuple[tuple[Player, int], ...]
    backers: tuple[tuple[Player, int], ...] = ()


@dataclass(frozen=True, slots=True)
class AddedSeed:
    member: MemberId | None
    seed: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    terms: Terms
    opener: MemberId | None
    phase: Phase
    deadline: float | None
    result_at: float
    """When the last result was shown, or will be once the dealer's cards have been. At first, when the table opened."""
    next_secret: str
    """Committed to a whole shoe ahead, so that players can add their seeds to it."""
    next_seeds: tuple[AddedSeed, ...] = ()
    seats: tuple[Seat, ...] = ()
    backings: tuple[Backing, ...] = ()
    """Staked on the next deal."""
    refunds: tuple[Refund, ...] = ()
    """Each is kept until its member backs a player again."""
    round_number: int = 0
    shoe_number: int = 0
    round: AnyRound | None = None
    """The round being played, or else the last one."""
    dealt_in: tuple[DealtIn, ...] = ()
    by_clock: tuple[int, ...] = ()
    """The places, among that round's moves, of those that no player chose."""
    short: tuple[int, ...] = ()
    """The places of those chosen by a player who could not pay for some other move."""
    recap: Recap | None = None
    visitors: tuple[Visitor, ...] = ()
    """The latest to change their bet comes last."""
    heat: Heat | None = None
    closing: Closure | None = None
    """Why the table is to close once its round is over."""
    closure: Closure | None = None

    @property
    def mode(self) -> Mode:
        return HEAT if self.heat else SOLO if self.terms.solo else PUBLIC

    @property
    def is_last_round(self) -> bool:
        return self.heat is not None and self.round_number == self.heat.rounds

    @property
    def has_secret_bets(self) -> bool:
        """Whether the next deal is a heat's last, on which a bet made in the open would favour whoever waits."""
        return self.heat is not None and self.round_number + 1 == self.heat.rounds

    @property
    def live_round(self) -> AnyRound | None:
        return self.round if self.round and self.round.stage is not Stage.OVER else None

    @property
    def rounds_settled(self) -> int:
        return self.round_number - bool(self.live_round)

    @property
    def bettors(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.bets)

    @property
    def present(self) -> list[Player]:
        """Those who have a seat, or a hand in the round being played."""
        playing = [part.player for part in self.dealt_in] if self.live_round else []
        return [seat.player for seat in self.seats] + playing

    @property
    def to_act(self) -> tuple[DealtIn, ...]:
        boxes = self.round.to_act if self.round else ()
        return tuple(part for part in self.dealt_in if part.box in boxes)

    @property
    def live_backings(self) -> tuple[Backing, ...]:
        """Those on the round being played."""
        return tuple(backing for part in self.dealt_in for backing in part.backings) if self.live_round else ()

    @property
    def chosen_moves(self) -> list[tuple[int, Move]]:
        """The round's moves without the clock's, whose number would betray a face-down hand."""
        moves = self.round.moves if self.round else ()
        return [move for place, move in enumerate(moves) if place not in self.by_clock]

    def entrant(self, account: AccountId) -> Entrant | None:
        """The player as a heat knows them. None at any other table."""
        return self.heat.entrant(account) if self.heat else None

    def with_entrant(self, entrant: Entrant) -> "Table":
        if (heat := self.heat) is None:
            return self
        entrants = tuple(entrant if one.player.account == entrant.player.account else one for one in heat.entrants)
        return replace(self, heat=replace(heat, entrants=entrants))

    def stack_of(self, seat: Seat) -> int:
        """A heat's chips of this seat, with its bet on the next deal."""
        entrant = self.entrant(seat.player.account)
        return (entrant.stack if entrant else 0) + seat.staked

    def seat_of(self, member: MemberId | None) -> Seat | None:
        return next((seat for seat in self.seats if seat.player.member == member), None)

    def part_of(self, member: MemberId) -> DealtIn | None:
        """The member's part in the round being played, or else in the last one."""
        return next((part for part in self.dealt_in if part.player.member == member), None)

    def backing_of(self, member: MemberId | None) -> Backing | None:
        """The member's bet on someone else's next hand."""
        return next((backing for backing in self.backings if backing.backer.member == member), None)

    def visitor(self, member: MemberId | None) -> Visitor | None:
        return next((visitor for visitor in self.visitors if visitor.player.member == member), None)

    def last_bets_of(self, member: MemberId | None) -> Bets | None:
        return visitor.last_bets if (visitor := self.visitor(member)) else None

    def involves(self, member: MemberId) -> bool:
        """Whether the member has anything here that leaving would give up."""
        follows = any(backing.backer.member == member and backing.follows for backing in self.live_backings)
        return follows or member == self.terms.solo_member or bool(self.seat_of(member) or self.backing_of(member))

    def stakes(self) -> Counter[AccountId]:
        """The chips on the table, by account."""
        round = self.live_round
        stakes = round.stakes() if round else Counter[AccountId]()
        for seat in self.bettors:
            stakes[seat.player.account] += seat.staked
        for backing in self.backings:
            stakes[backing.backer.account] += backing.amount
        return stakes
