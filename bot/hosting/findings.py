"""What `holecard doctor` learns from each check."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "fault", "skipped"]
    detail: str
    remedy: str | None = None


def ok(check: str, detail: str) -> Finding:
    return Finding(check, "ok", detail)


def fault(check: str, detail: str, remedy: str) -> Finding:
    return Finding(check, "fault", detail, remedy)


def skipped(why: str, *checks: str) -> list[Finding]:
    return [Finding(check, "skipped", why) for check in checks]
