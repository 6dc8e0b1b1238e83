"""Words that players add to the next shoe, so that its order is not the host's alone to choose.

Only their hashes are kept, shown or shuffled with. docs/fairness.md specifies them.
"""

import hashlib
from collections.abc import Sequence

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
