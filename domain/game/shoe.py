"""The shoe. Its order is derived from a committed secret, so it is never stored and anyone can check it later.

Players may add words, so that the order is not the host's alone to choose. docs/fairness.md specifies both.
"""

import hashlib
import hmac
import itertools
import struct
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from domain.game.cards import DECK, Card
from domain.refusal import Refusal

LONGEST_WORDS = 100
MOST_SEEDS = 32
"""For one shoe."""


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()


def seed_of(words: str) -> str:
    """What is kept of a player's words. Raises Refusal if there are none, or too many."""
    if not words.strip() or len(words) > LONGEST_WORDS:
        raise Refusal("Your words can be from 1 to {most} characters long.", most=LONGEST_WORDS)
    return sha256(words)


def salt_of(seeds: Sequence[str]) -> str:
    return ",".join(seeds)


def seeds_hash(salt: str) -> str | None:
    """What the table shows for all the words of a shoe together. None if nobody added any."""
    return sha256(salt) if salt else None


_WORD = 1 << 32


class EmptyShoe(Exception):
    """A card was drawn from a shoe that has none."""


class Format(StrEnum):
    """What a shoe's commitment covers, and where its salt comes from."""

    FIRST = "holecard-shoe-1"
    """Salted with numbers that players could not see. Such shoes are finished and verified, but never opened."""
    SEEDED = "holecard-shoe-2"


class Shoe(Struct, frozen=True):
    decks: int
    secret: str
    salt: str
    format: Format
    position: int = 0
    refills: int = 0
    """How often the shoe has run out mid-round."""
    refill: tuple[Card, ...] = ()
    """The cards of the latest refill, before their shuffle."""

    @property
    def commitment(self) -> str:
        return sha256(self.secret) if self.format is Format.FIRST else commitment(self.decks, self.secret)

    @property
    def size(self) -> int:
        return len(self.refill) or self.decks * len(DECK)

    def spent(self, penetration: int) -> bool:
        """Whether the cut card is out."""
        return self.refills > 0 or self.position * 100 >= penetration * self.size

    def draw(self, shuffle: "Shuffle") -> tuple[Card, "Shoe"]:
        order = shuffle(replace(self, position=0))
        if self.position >= len(order):
            raise EmptyShoe
        return order[self.position], replace(self, position=self.position + 1)

    def refilled(self, on_table: Iterable[Card]) -> "Shoe":
        """The cards that are not on the table, or a fresh deck if all of them are."""
        used = Counter(on_table)
        cards = tuple(card for card in DECK for _ in range(self.decks - used[card]))
        return replace(self, position=0, refills=self.refills + 1, refill=cards or DECK)


Shuffle = Callable[[Shoe], Sequence[Card]]
"""Gives the order of a shoe that has not been drawn from."""


@lru_cache(maxsize=2048)
def commitment(decks: int, secret: str) -> str:
    """What the table shows of a shoe before it is opened. It binds the format too, so no other can be claimed."""
    return sha256(f"{Format.SEEDED}:{decks}:{secret}")


def open_shoe(decks: int, secret: str, seeds: Sequence[str] = ()) -> Shoe:
    return Shoe(decks, secret, salt_of(seeds), Format.SEEDED)


@lru_cache(maxsize=8192)
def fair_shuffle(shoe: Shoe) -> Sequence[Card]:
    """Fisher-Yates, driven by HMAC-SHA256."""
    cards = list(shoe.refill or DECK * shoe.decks)
    words = _words(shoe)
    for last in range(len(cards) - 1, 0, -1):
        choices = last + 1
        # The top few words would favour the low positions, so they are thrown away.
        limit = _WORD - _WORD % choices
        while (word := next(words)) >= limit:
            pass
        other = word % choices
        cards[last], cards[other] = cards[other], cards[last]
    return tuple(cards)


def _words(shoe: Shoe) -> Iterator[int]:
    key = shoe.secret.encode()
    for block in itertools.count():
        yield from struct.unpack(">8I", hmac.digest(key, f"{shoe.salt}:{shoe.refills}:{block}".encode(), "sha256"))
