"""`holecard doctor`."""

import asyncio
import json

from bot.chat.hosting.checkup import check_discord
from bot.hosting import checkup
from bot.hosting.findings import Finding, skipped

_MARKS = {"ok": "ok", "fault": "FAULT", "skipped": "-"}


def examine(channel_id: int | None, as_json: bool) -> int:
    findings = asyncio.run(_findings(channel_id))
    faults = sum(finding.status == "fault" for finding in findings)
    if as_json:
        print(json.dumps({"faults": faults, "checks": [finding._asdict() for finding in findings]}, indent=2))
    else:
        for check, status, detail, remedy in findings:
            print(f"{_MARKS[status]:6}{check:10}{detail}")
            if remedy:
                print(f"{'':16}To do: {remedy}")
        print(f"\nFaults: {faults}." if faults else "\nNo fault was found.")
    return 1 if faults else 0


async def _findings(channel_id: int | None) -> list[Finding]:
    about_settings, settings = checkup.read_settings()
    findings = [checkup.versions(), about_settings]
    if settings is None:
        return [*findings, *skipped("The settings must be mended first.", "database", "token")]
    return [*findings, *await checkup.storage(settings), *await check_discord(settings.token, channel_id)]
