"""`holecard replay`."""

import json
from collections.abc import Sequence
from pathlib import Path

import msgspec

from bot.cli.files import json_fault, read_lines
from bot.errors import SetupError
from domain.fairness.replay import Script, replay
from domain.game.box import Box
from domain.game.cards import Card, show_card, total
from domain.game.round import Game, Round
from domain.game.settlement import BoxResult
from domain.game.versus import Bank
from domain.names import tidy

LONGEST_LINE = 64 * 1024


def replay_file(path: Path, as_json: bool) -> int:
    rounds = errors = 0
    for number, line in enumerate(read_lines(path, LONGEST_LINE), start=1):
        if line == "":
            continue
        rounds += 1
        try:
            script = _read(line)
            round = replay(script)
        except ValueError as error:
            errors += 1
            sentence = f"Line {number}: {tidy(str(error))}"
            answer = json.dumps({"error": sentence, "line": number}) if as_json else f"{sentence}\n"
        else:
            answer = json.dumps(_summary(round)) if as_json else _story(number, script, round)
        print(answer, flush=True)  # whoever writes to standard input may be waiting for it
    if not rounds:
        raise SetupError(f"There are no rounds in {path}: it should hold JSON, a round a line.")
    return 2 if errors else 0


def _read(line: str | None) -> Script:
    if line is None:
        raise ValueError("It is over 64 KiB long.")
    try:
        return msgspec.json.decode(line, type=Script)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"It is not a round. {json_fault(error)}") from None


def _summary(round: Round) -> dict[str, object]:
    seats, dealer = _seats_and_dealer(round)
    return {
        "nets": [result.net for _, result in seats],
        "behind": [[payout.net for payout in result.behind] for _, result in seats],
        "dealer": _dealers_net(seats),
        "hands": [[" ".join(hand.cards) for hand in box.hands] for box, _ in seats],
        "dealer_hand": " ".join(dealer),
    }


def _seats_and_dealer(round: Round) -> tuple[list[tuple[Box, BoxResult]], tuple[Card, ...]]:
    """A banker is reported as the dealer is."""
    seats = list(zip(round.boxes, round.results(), strict=True))
    return (seats[:-1], round.hand(round.banker).cards) if isinstance(round, Bank) else (seats, round.dealer)


def _dealers_net(seats: Sequence[tuple[Box, BoxResult]]) -> int:
    return -sum(payout.net for _, result in seats for payout in result.payouts)


def _story(number: int, script: Script, round: Round) -> str:
    (seats, dealer), title = _seats_and_dealer(round), "Banker" if round.game is Game.BANK else "Dealer"
    lines = [f"Line {number}", *([f"  {title}: {_hand(dealer)}"] if dealer else [])]
    for index, (box, result) in enumerate(seats):
        lines.append(f"  {script.name(index)}: net {result.net:+,}")
        for hand, outcome, net in zip(box.hands, result.outcomes, result.hand_nets, strict=True):
            free = f" and {hand.free_stake:,} free" if hand.free_stake else ""
            lines.append(f"    {_hand(hand.cards)}, stake {hand.stake:,}{free}, {outcome} {net:+,}")
        for payout in result.payouts[1:]:
            hit = f"{payout.hit} " if payout.hit else ""
            lines.append(f"    {payout.kind} {payout.staked:,}, {hit}{payout.net:+,}")
    if dealer:
        lines.append(f"  {title}'s net: {_dealers_net(seats):+,}")
    return "\n".join(lines) + "\n"


def _hand(cards: tuple[Card, ...]) -> str:
    points, soft = total(cards)
    return f"{' '.join(map(show_card, cards))} ({'soft ' if soft and points < 21 else ''}{points})"
