"""`holecard verify`."""

from pathlib import Path

import msgspec

from bot.cli.files import json_fault, read_at_most
from bot.errors import SetupError
from bot.text_files import decode
from domain.fairness.records import FirstShoeRecord, ShoeRecord
from domain.fairness.verify import differences
from domain.names import tidy
from domain.refusal import Refusal

LARGEST_RECORD = 4 * 1024 * 1024


def verify_file(path: Path) -> int:
    content = read_at_most(path, LARGEST_RECORD)
    if len(content) > LARGEST_RECORD:
        raise SetupError(f"{path} is over 4 MiB, which no shoe's record is.")
    if not content.strip():
        raise SetupError(f"{path} is empty: it should hold a shoe's record from /fairness.")
    try:
        record = msgspec.json.decode(decode(content), type=ShoeRecord)
    except (msgspec.DecodeError, RecursionError, Refusal) as error:
        raise SetupError(f"{path} is not a shoe's record from /fairness. {json_fault(error)}") from None
    if found := differences(record):
        print("This shoe does not verify.", *map(tidy, found), sep="\n")
        return 1
    print(f"Verified: every card and payout follows from the committed secret. Rounds: {len(record.rounds)}.")
    print(*_to_compare(record), sep="\n")
    return 0


def _to_compare(record: ShoeRecord) -> list[str]:
    """What only a player can check: that this is the shoe which the table showed."""
    lines = ["Compare these with what the table showed before the first card.", f"Commitment: {record.commitment}"]
    if isinstance(record, FirstShoeRecord):
        return [*lines, "This shoe is of the first format. The table never showed its salt, which is taken on trust."]
    if not record.seeds:
        return [*lines, "Seeds: none. Nobody added words, so the host alone chose the order."]
    return [*lines, f"Seeds: {record.seeds_hash}", *(f"  from {seed}" for seed in record.seeds)]
