"""`holecard verify`."""

from pathlib import Path

import msgspec

from bot.cli.files import json_fault, read_at_most
from bot.errors import SetupError
from bot.text_files import decode
from domain.fairness.records import ShoeRecord
from domain.fairness.verify import differences
from domain.names import tidy
from domain.refusal import Refusal

LARGEST_RECORD = 1024 * 1024


def verify_file(path: Path) -> int:
    content = read_at_most(path, LARGEST_RECORD)
    if len(content) > LARGEST_RECORD:
        raise SetupError(f"{path} is over 1 MiB, which no shoe's record is.")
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
    print(f"Compare its commitment with the one that the table showed before the bets:\n{record.commitment}")
    return 0
