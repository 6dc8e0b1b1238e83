"""`holecard replay`."""

import json
from collections.abc import Sequence
from pathlib import Path

import msgspec

from bot.cli.files import json_fault, read_lines
from bot.errors import SetupError
from domain.fairness.replay import Script, replay
from domain.game.cards import Card, show_card, total
from domain.game.round import Round
from domain.game.settlement import Result, settle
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
    results = settle(round)
    return {
        "nets": [result.net for result in results],
        "behind": [[payout.net for payout in result.behind] for result in results],
        "dealer": _dealers_net(results),
        "hands": [[" ".join(hand.cards) for hand in box.hands] for box in round.boxes],
        "dealer_hand": " ".join(round.dealer),
    }


def _dealers_net(results: Sequence[Result]) -> int:
    return -sum(payout.net for result in results for payout in result.payouts)


def _story(number: int, script: Script, round: Round) -> str:
    results = settle(round)
    lines = [f"Line {number}", f"  Dealer: {_hand(round.dealer)}"]
    for index, (box, result) in enumerate(zip(round.boxes, results, strict=True)):
        lines.append(f"  {script.name(index)}: net {result.net:+,}")
        for hand, outcome, net in zip(box.hands, result.outcomes, result.hand_nets, strict=True):
            free = f" and {hand.free_stake:,} free" if hand.free_stake else ""
            lines.append(f"    {_hand(hand.cards)}, stake {hand.stake:,}{free}, {outcome} {net:+,}")
        for payout in result.payouts[1:]:
            hit = f"{payout.hit} " if payout.hit else ""
            lines.append(f"    {payout.kind} {payout.staked:,}, {hit}{payout.net:+,}")
    lines.append(f"  Dealer's net: {_dealers_net(results):+,}\n")
    return "\n".join(lines)


def _hand(cards: tuple[Card, ...]) -> str:
    points, soft = total(cards)
    return f"{' '.join(map(show_card, cards))} ({'soft ' if soft and points < 21 else ''}{points})"
