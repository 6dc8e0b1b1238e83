"""What is kept of a round and of a shoe: enough to play them again, and nobody's name."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from domain.amounts import MAX_BET
from domain.game.cards import Card, parse_cards
from domain.game.games import GAMES, AnyRound
from domain.game.hand import Move
from domain.game.round import Game, Pace, Round
from domain.game.rules import SEATS, Rules
from domain.game.shoe import MOST_SEEDS, Format, Shoe, Shuffle, open_shoe, seeds_hash, sha256
from domain.game.wagers import MOST_BACKERS, Wager, WagerKind, own_wagers
from domain.ids import AccountId

Amount = Annotated[int, Meta(gt=0, le=MAX_BET)]
SeatNumber = Annotated[int, Meta(ge=0, lt=SEATS)]
Hash = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]


class SideBetRecord(Struct, frozen=True):
    seat: SeatNumber
    kind: WagerKind
    amount: Amount
    net: int


class BackerRecord(Struct, frozen=True):
    seat: SeatNumber
    amount: Amount
    follows: bool
    missed: tuple[int, ...]
    """The moves that the backer could not afford to follow, by their place in the round's moves."""
    net: int


class RoundRecord(Struct, frozen=True, omit_defaults=True):
    number: int
    pace: Pace
    cards: str
    """In the order they left the shoe."""
    bets: Annotated[tuple[Amount, ...], Meta(min_length=1, max_length=SEATS)]
    moves: tuple[tuple[SeatNumber, Move], ...]
    nets: tuple[int, ...]
    """Each player's: hands, insurance and side bets."""
    side_bets: tuple[SideBetRecord, ...] = ()
    behind: Annotated[tuple[BackerRecord, ...], Meta(max_length=MOST_BACKERS)] = ()
    """In the order of the boxes, and within a box in the order of its wagers."""
    by_clock: tuple[int, ...] = ()
    """The places in `moves` of those that the player did not choose. For the coach: they decide nothing."""
    short: tuple[int, ...] = ()
    """The places of the moves made when the player could not pay for a double, a split or insurance. Likewise."""
    game: Game = Game.HOUSE
    """In the bank, the banker comes after the seats in `moves` and `nets`, and has no bet."""

    @classmethod
    def of(
        cls, number: int, round: Round, by_clock: tuple[int, ...] = (), short: tuple[int, ...] = ()
    ) -> "RoundRecord":
        results = round.results()
        side_bets = tuple(
            SideBetRecord(seat, payout.kind, payout.staked, payout.net)
            for seat, result in enumerate(results)
            for payout in result.side_bets
        )
        behind = tuple(
            BackerRecord(seat, backer.amount, backer.follows, backer.missed, payout.net)
            for seat, (box, result) in enumerate(zip(round.boxes, results, strict=True))
            for backer, payout in zip(box.backers, result.behind, strict=True)
        )
        bets = tuple(box.bet for box in round.boxes if box.bet)
        nets = tuple(result.net for result in results)
        cards = " ".join(round.drawn)
        return cls(number, round.pace, cards, bets, round.moves, nets, side_bets, behind, by_clock, short, round.game)

    def wagers(self) -> list[list[Wager]]:
        """Each box's. A record names no accounts, so players are numbered by seat, and backers after them."""
        boxes = [
            own_wagers(AccountId(seat), bet, {side.kind: side.amount for side in self.side_bets if side.seat == seat})
            for seat, bet in enumerate((*self.bets, 0) if self.game is Game.BANK else self.bets)
        ]
        for account, backer in self._backers().items():
            boxes[backer.seat].append(Wager(WagerKind.BEHIND, account, backer.amount, backer.follows))
        return boxes

    def short_at(self, place: int) -> set[AccountId]:
        """The backers who could not afford the move at this place, numbered as in `wagers`."""
        return {account for account, backer in self._backers().items() if place in backer.missed}

    def _backers(self) -> Mapping[AccountId, BackerRecord]:
        return {AccountId(number): backer for number, backer in enumerate(self.behind, start=SEATS)}

    def steps(self, rules: Rules) -> Iterator[AnyRound]:
        """The round as dealt, and then after each of its moves."""
        shoe, shuffle = stacked(parse_cards(self.cards))
        round = GAMES[self.game].deal(rules, self.pace, shoe, self.wagers(), shuffle)
        yield round
        for place, (index, move) in enumerate(self.moves):
            round = round.play(index, move, shuffle, self.short_at(place))
            yield round

    def as_it_ended(self, rules: Rules) -> AnyRound:
        return deque(self.steps(rules), maxlen=1).pop()


class FirstShoeRecord(Struct, frozen=True, tag_field="format", tag=Format.FIRST.value):
    commitment: str
    secret: str
    salt: str
    rules: Rules
    rounds: tuple[RoundRecord, ...]

    def shoe(self) -> Shoe:
        return Shoe(self.rules.decks, self.secret, self.salt, Format.FIRST)


class SeededShoeRecord(Struct, frozen=True, tag_field="format", tag=Format.SEEDED.value):
    commitment: str
    secret: str
    seeds: Annotated[tuple[Hash, ...], Meta(max_length=MOST_SEEDS)]
    seeds_hash: str | None
    rules: Rules
    rounds: tuple[RoundRecord, ...]

    def shoe(self) -> Shoe:
        return open_shoe(self.rules.decks, self.secret, self.seeds)


ShoeRecord = FirstShoeRecord | SeededShoeRecord
"""A retired shoe, as `/fairness` hands it over and `holecard verify` reads it."""


def shoe_record(commitment: str, secret: str, salt: str, rules: Rules, rounds: Sequence[RoundRecord]) -> ShoeRecord:
    """The record of a shoe from what was stored of it. Its commitment tells its format."""
    if commitment == sha256(secret):
        return FirstShoeRecord(commitment, secret, salt, rules, tuple(rounds))
    seeds = tuple(salt.split(",")) if salt else ()
    return SeededShoeRecord(commitment, secret, seeds, seeds_hash(salt), rules, tuple(rounds))


def stacked(cards: Sequence[Card]) -> tuple[Shoe, Shuffle]:
    """A shoe that gives these cards, in order, and is then empty."""
    # A deck for each card, so that the shoe is never thought to have run out and refilled.
    return Shoe(decks=len(cards) + 1, secret="", salt="", format=Format.SEEDED), lambda _: cards
