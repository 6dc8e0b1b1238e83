"""Badges: the emoji that a member wears beside their name. Some are earned by feats, and the rest are bought."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from domain.game.hand import Move
from domain.game.round import Round
from domain.game.rules import SEATS
from domain.game.settlement import BoxResult, Outcome
from domain.ids import AccountId, RoleId
from domain.refusal import Refusal


class Feat(StrEnum):
    """Each is stored, and worn, as its emoji."""

    FIVE_CARD_21 = "🖐️"
    THREE_SEVENS = "🎰"
    SPLIT_SWEEP = "✌️"
    DOUBLED_21 = "🎯"
    SEVEN_IN_A_ROW = "🔥"
    FULL_TABLE = "🎪"
    GOOD_BACKER = "📣"
    PERFECT_HUNDRED = "🧠"
    PERFECT_CHALLENGE = "💯"
    WEEK_OF_CHALLENGES = "📅"
    TOURNAMENT = "🏅"
    SHOWDOWN = "🤠"
    BANK = "🏦"
    TEN_DUELS = "🤺"
    CHAMPION = "👑"


FOR_SALE = dict(zip("🍀🐱🌵🍕🦊🎸🐙🚀🦈🦄🐉💎", (1, 2, 3, 5, 8, 12, 20, 30, 50, 100, 200, 500), strict=True))
"""The shop's own badges, with their prices in tenths of the starting chips."""
STREAK_FOR_A_BADGE = 7
"""Rounds won in a row, or days on which the challenge was finished."""
PERFECT_RUN = 100

# One picture: a flag, or symbols with their tones and styles, joined into one.
_SYMBOL = r"[\u2190-\u2bff\U0001f000-\U0001faff][\ufe0f\U0001f3fb-\U0001f3ff]*"
_EMOJI = re.compile(rf"[\U0001f1e6-\U0001f1ff]{{2}}|{_SYMBOL}(?:\u200d{_SYMBOL}){{0,3}}")
_TABLES_OWN = "🎩👉⏳✋🪑💤🌟✅🤝❌💥🏳🪙🛡🎁🎉🏆🥇🥈🥉🔒"


def feats_of(round: Round, results: Sequence[BoxResult]) -> Iterator[tuple[AccountId, Feat]]:
    """Those of a settled round against the house."""
    for box, result in zip(round.boxes, results, strict=True):
        for hand in box.hands:
            if len(hand.cards) > 2 and hand.total.points == 21:
                if len(hand.cards) >= 5:
                    yield box.account, Feat.FIVE_CARD_21
                if {card[0] for card in hand.cards} == {"7"}:
                    yield box.account, Feat.THREE_SEVENS
                if hand.ended_by is Move.DOUBLE:
                    yield box.account, Feat.DOUBLED_21
        if len(box.hands) > 1 and set(result.outcomes) == {Outcome.WIN}:
            yield box.account, Feat.SPLIT_SWEEP
        if len(round.boxes) == SEATS:
            yield box.account, Feat.FULL_TABLE
        yield from ((payout.account, Feat.GOOD_BACKER) for payout in result.behind if payout.net > 0)


def read_badge(typed: str) -> str:
    """The emoji of a badge that an owner would sell. Raises Refusal."""
    if not _EMOJI.fullmatch(emoji := typed.strip()):
        raise Refusal("A badge is one standard emoji, such as 🐸. A server's own emojis cannot be used.")
    if _bare(emoji) in _TABLES_OWN or _bare(emoji) in map(_bare, Feat):
        raise Refusal("That emoji already means something here, so it cannot be sold. Choose another.")
    return emoji


def without_badges(name: str, owners_badges: Iterable[str]) -> str:
    """A name with every badge taken out, so that nobody can wear one by typing it."""
    if name.isascii():
        return name
    badges = set(map(_bare, (*Feat, *FOR_SALE, *owners_badges)))
    cleaned = _EMOJI.sub(lambda emoji: " " if _bare(emoji[0]) in badges else emoji[0], name)
    return name if cleaned == name else " ".join(cleaned.split()) or "?"


def _bare(emoji: str) -> str:
    return re.sub(r"[\ufe0f\U0001f3fb-\U0001f3ff]", "", emoji)


class Good(NamedTuple):
    item: str
    """A badge's emoji, or a role's ID."""
    price: int
    """0 if it is off sale."""
    name: str | None = None
    """None for one of the shop's own badges."""

    @property
    def role_id(self) -> RoleId | None:
        return RoleId(int(self.item)) if self.item.isdecimal() else None
