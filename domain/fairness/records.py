"""What is kept of a round and of a shoe: enough to play them again, and nobody's name."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from domain.amounts import MAX_BET
from domain.game.cards import Card, parse_cards
from domain.game.hand import Move
from domain.game.round import Pace, Round, deal, play
from domain.game.rules import SEATS, Rules
from domain.game.settlement import settle
from domain.game.shoe import Shoe, Shuffle


class RoundRecord(Struct, frozen=True):
    number: int
    pace: Pace
    cards: str
    """In the order they left the shoe."""
    bets: Annotated[tuple[Annotated[int, Meta(gt=0, le=MAX_BET)], ...], Meta(min_length=1, max_length=SEATS)]
    moves: tuple[tuple[Annotated[int, Meta(ge=0, lt=SEATS)], Move], ...]
    nets: tuple[int, ...]

    @classmethod
    def of(cls, number: int, round: Round) -> "RoundRecord":
        bets = tuple(box.bet for box in round.boxes)
        nets = tuple(result.net for result in settle(round))
        return cls(number, round.pace, " ".join(round.drawn), bets, round.moves, nets)

    def steps(self, rules: Rules) -> Iterator[Round]:
        """The round as dealt, and then after each of its moves."""
        shoe, shuffle = stacked(parse_cards(self.cards))
        round = deal(rules, self.pace, shoe, self.bets, shuffle)
        yield round
        for index, move in self.moves:
            round = play(round, index, move, shuffle)
            yield round


class ShoeRecord(Struct, frozen=True):
    """A retired shoe, as `/fairness` hands it over and `holecard verify` reads it."""

    format: Literal["holecard-shoe-1"]
    commitment: str
    secret: str
    salt: str
    rules: Rules
    rounds: tuple[RoundRecord, ...]


def stacked(cards: Sequence[Card]) -> tuple[Shoe, Shuffle]:
    """A shoe that gives these cards, in order, and is then empty."""
    # A deck for each card, so that the shoe is never thought to have run out and refilled.
    return Shoe(decks=len(cards) + 1, secret="", salt=""), lambda _: cards
