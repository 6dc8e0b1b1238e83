"""`holecard replay`."""

import codecs
import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec

from bot.cli.files import opened
from bot.errors import SetupError
from domain.cards import Card, show_card, total
from domain.names import tidy
from domain.replay import Script, replay
from domain.round import Round
from domain.settlement import settle

LONGEST_LINE = 64 * 1024


def replay_file(path: Path, as_json: bool) -> int:
    rounds = errors = 0
    with opened(path) as file:
        for number, line in enumerate(_lines(file), start=1):
            if line is not None and not line.strip():
                continue
            rounds += 1
            try:
                script = _read(line)
                round = replay(script)
                print(json.dumps(_summary(round)) if as_json else _story(number, script, round))
            except ValueError as error:
                errors += 1
                sentence = f"Line {number}: {error}"
                print(json.dumps({"error": sentence, "line": number}) if as_json else f"{sentence}\n")
    if not rounds:
        raise SetupError(f"There are no rounds in {path}: it should hold JSON, a round a line.")
    return 2 if errors else 0


def _lines(file: BinaryIO) -> Iterator[str | None]:
    """None stands for a line that is too long, which is never held whole."""
    buffered = io.BufferedReader(file)  # type: ignore[type-var]
    utf16 = buffered.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell's > writes
    text = io.TextIOWrapper(buffered, "utf-16" if utf16 else "utf-8-sig", errors="replace")
    while line := text.readline(LONGEST_LINE + 1):
        too_long = len(line.rstrip("\n").encode()) > LONGEST_LINE
        yield None if too_long else line
        while too_long and line and not line.endswith("\n"):
            line = text.readline(LONGEST_LINE)


def _read(line: str | None) -> Script:
    if line is None:
        raise ValueError("It is over 64 KiB long.")
    try:
        return msgspec.json.decode(line, type=Script)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"It is not a round. {tidy(str(error))[:200]}.") from None


def _summary(round: Round) -> dict[str, object]:
    nets = [result.net for result in settle(round)]
    hands = [[" ".join(hand.cards) for hand in box.hands] for box in round.boxes]
    return {"nets": nets, "dealer": -sum(nets), "hands": hands, "dealer_hand": " ".join(round.dealer)}


def _story(number: int, script: Script, round: Round) -> str:
    results = settle(round)
    lines = [f"Line {number}", f"  Dealer: {_hand(round.dealer)}"]
    for index, (box, result) in enumerate(zip(round.boxes, results, strict=True)):
        lines.append(f"  {script.name(index)}: net {result.net:+,}")
        for hand, outcome, net in zip(box.hands, result.outcomes, result.hand_nets, strict=True):
            lines.append(f"    {_hand(hand.cards)}, stake {hand.stake:,}, {outcome} {net:+,}")
        if box.insurance:
            lines.append(f"    insurance {box.insurance:,}, {result.insurance_net:+,}")
    lines.append(f"  Dealer's net: {-sum(result.net for result in results):+,}\n")
    return "\n".join(lines)


def _hand(cards: tuple[Card, ...]) -> str:
    points, soft = total(cards)
    return f"{' '.join(map(show_card, cards))} ({'soft ' if soft and points < 21 else ''}{points})"
