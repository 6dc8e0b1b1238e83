"""`holecard odds`."""

import json
from collections.abc import Sequence

from bot.errors import SetupError
from domain.game.cards import RANKS, Card, parse_cards
from domain.game.hand import HAND_MOVES, Hand
from domain.game.rules import Rules, preset
from domain.odds import house_edge, move_values
from domain.odds.side_bets import side_bet_edges


def show_odds(name: str, changes: Sequence[str], hand: str | None, upcard: str | None, as_json: bool) -> None:
    if malformed := [change for change in changes if "=" not in change]:
        raise SetupError(f"--set takes KEY=VALUE, such as decks=8, not {malformed[0][:40]!r}.")
    settings = {key.strip().lower().replace("-", "_"): value for key, _, value in (c.partition("=") for c in changes)}
    rules = preset(name).changed(settings)
    if hand is None and upcard is None:
        _show_edge(rules, as_json)
    elif hand is None or upcard is None or len(up := _cards(upcard)) != 1:
        raise SetupError('Give a hand and one up card together, such as --hand "A 7" --upcard 9.')
    else:
        _show_moves(rules, Hand(_cards(hand)), up[0], as_json)


def _cards(text: str) -> tuple[Card, ...]:
    """Suits do not matter here, so they may be left out."""
    words = text.upper().replace(",", " ").split()
    try:
        return parse_cards(" ".join(f"{word}S" if word in (*RANKS, "10") else word for word in words))
    except ValueError:
        raise SetupError(f"{text[:40]!r} is not a list of cards: write A, 2 to 10, J, Q or K, with spaces.") from None


def _show_edge(rules: Rules, as_json: bool) -> None:
    edge, side_bets = house_edge(rules), side_bet_edges(rules)
    if as_json:
        print(json.dumps({"house_edge_pct": edge, "side_bets_pct": side_bets}))
        return
    print(f"House edge: {edge:.3f}% of each bet, with perfect play from a fresh shoe.")
    if edge < 0:
        print("These rules favour the players.")
    if side_bets:
        print("Side bets:", ", ".join(f"{kind} {percent:.4f}%" for kind, percent in side_bets.items()))


def _show_moves(rules: Rules, hand: Hand, upcard: Card, as_json: bool) -> None:
    values = move_values(rules, hand, upcard)
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    if as_json:
        print(json.dumps({**{move: values.get(move) for move in HAND_MOVES}, "best": ranked[0]}))
        return
    print("Expected winnings for each chip bet:")
    for move in ranked:
        print(f"  {move:<10}{values[move]:+.6f}{'  best' if move is ranked[0] else ''}")
