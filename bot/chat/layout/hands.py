"""Cards, totals and moves in words."""

from collections.abc import Collection, Iterable, Mapping

from bot.locales import N_, Language
from domain.game.cards import Card, Total, show_card
from domain.game.hand import Move
from domain.game.round import Game
from domain.game.settlement import Outcome
from domain.table.round_view import HandView

Faces = Mapping[Card | None, str]
"""The emoji of each card, and under None the back's. Empty where cards are to be text."""

MOVES = {
    Move.HIT: N_("Hit"),
    Move.STAND: N_("Stand"),
    Move.DOUBLE: N_("Double"),
    Move.SPLIT: N_("Split"),
    Move.SURRENDER: N_("Surrender"),
    Move.INSURE: N_("Insure"),
    Move.DECLINE: N_("No insurance"),
    Move.OPEN: N_("Open"),
}
ICONS = {
    Move.HIT: "👆",
    Move.STAND: "✋",
    Move.DOUBLE: "⏫",
    Move.SPLIT: "✂️",
    Move.SURRENDER: "🏳️",
    Move.INSURE: "🛡️",
    Move.DECLINE: "🚫",
    Move.OPEN: "👀",
}
_ENDINGS = {Move.STAND: N_("stood"), Move.DOUBLE: N_("doubled"), Move.SURRENDER: N_("surrendered")}
_OUTCOMES = {
    Outcome.WIN: N_("won"),
    Outcome.PUSH: N_("push"),
    Outcome.LOSS: N_("lost"),
    Outcome.SURRENDER: N_("surrendered"),
    Outcome.FIVE_CARDS: N_("five cards!"),
}
GAME_NAMES = {Game.HOUSE: N_("Blackjack"), Game.SHOWDOWN: N_("Showdown"), Game.BANK: N_("Bank")}
GAME_RULES = {
    Game.HOUSE: N_("Everyone plays against the dealer."),
    Game.SHOWDOWN: N_("Nearest to 21 without going over takes the antes. Only you see your cards, bar the first."),
    Game.BANK: N_(
        "Each takes a turn as banker. Draw to 16 or more, and beat the banker without going over 21. "
        "A blackjack or five cards wins double."
    ),
}


def move_label(t: Language, move: Move, free: Collection[Move]) -> str:
    if move in free:
        return t("Free double") if move is Move.DOUBLE else t("Free split")
    return t(MOVES[move])


def net_text(t: Language, net: int) -> str:
    """A bare 0 would read as part of the total before it."""
    return t.signed(net) if net else "±0"


def cards_text(cards: Iterable[Card | None], faces: Faces) -> str:
    if faces:
        return "".join([faces[card] for card in cards])
    # As code, or Discord would draw the suits as emojis, and its black ones vanish on a dark theme.
    return f"`{' '.join(show_card(card) if card else '??' for card in cards)}`"


def total_text(t: Language, total: Total, *, final: bool = False) -> str:
    """Soft or hard matters only while the hand can still take a card."""
    if final or total.points >= 21:
        return str(total.points)
    return t("soft {points}", points=total.points) if total.soft else t("hard {points}", points=total.points)


def hand_text(t: Language, hand: HandView, faces: Faces, *, final: bool = False, with_net: bool = False) -> str:
    """The cards in the order dealt, the total, and what has become of the hand."""
    parts = [cards_text(hand.cards, faces)]
    if hand.total:
        parts.append(f"**{total_text(t, hand.total, final=final or bool(hand.ended_by or hand.outcome))}**")
    bust = hand.total is not None and hand.total.points > 21
    if hand.natural:
        parts.append(t("blackjack!"))
    elif hand.ended_by is Move.DOUBLE or (hand.ended_by in _ENDINGS and not (hand.outcome or bust)):
        parts.append(t(_ENDINGS[hand.ended_by or Move.STAND]))
    if bust:
        parts.append(t("bust"))
    if with_net and hand.net:
        parts.append(t.signed(hand.net))
    elif hand.outcome in _OUTCOMES:
        parts.append(t(_OUTCOMES[hand.outcome]))
    return " · ".join(parts)
