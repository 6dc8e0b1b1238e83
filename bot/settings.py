"""The operator's settings, from the environment and `.env`. No error repeats a value: any of them may be a secret."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot import env_file
from bot.db.urls import database_url, place
from bot.errors import SetupError

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "HOLECARD_SHARD_COUNT",
    "HOLECARD_SHARD_IDS",
    "HOLECARD_METRICS_PORT",
    "HOLECARD_METRICS_HOST",
    "HOLECARD_LOG_LEVEL",
    "HOLECARD_BACKUP_DIR",
    "HOLECARD_GROUP_CHATS",
    "HOLECARD_BACKUP_MB",
    "HOLECARD_NEW_DATABASE",
)
_OTHER_TOKEN_NAMES = ("BOT_TOKEN", "DISCORD_BOT_TOKEN", "DISCORDTOKEN", "BOTTOKEN", "CLIENT_TOKEN", "TOKEN")
_PANEL_BACKUP_MB = 100

_MAX_SHARDS = 4096
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_ON = ("on", "yes", "true", "1")
_OFF = ("off", "no", "none", "false", "0")


@dataclass(frozen=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database_url: str = field(default="sqlite+aiosqlite:///data/holecard.db", repr=False)
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"
    log_level: str = "INFO"
    backups_on: bool = True
    backup_folder: Path | None = None
    """None is `backups`, beside the database."""
    group_chats: bool = False
    backup_megabytes: int | None = None
    """The most that all the backups may take."""
    new_database: bool = False
    """Whether a bot that has run before may start on an empty database."""

    @property
    def database_place(self) -> str:
        return place(self.database_url)


def load_settings(environ: Mapping[str, str] = os.environ, folder: Path | None = None) -> Settings:
    """The settings of `environ`, then of `.env` in `folder` (the working one), then the defaults. Empty is unset."""
    values = env_file.read((folder or Path()) / ".env", NAMES)
    values |= {name: value for name in NAMES if (value := env_file.unquote(environ.get(name, "")))}

    shard_count = _number(values, "HOLECARD_SHARD_COUNT", _MAX_SHARDS)
    backups = values.get("HOLECARD_BACKUP_DIR", "")
    backups_on = backups.lower() not in _OFF
    return Settings(
        token=clean_token(values.get("DISCORD_TOKEN", "")),
        database_url=database_url(values.get("DATABASE_URL", Settings.database_url)),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("HOLECARD_SHARD_IDS"), shard_count),
        metrics_port=_number(values, "HOLECARD_METRICS_PORT", 65535),
        metrics_host=_metrics_host(values.get("HOLECARD_METRICS_HOST", Settings.metrics_host)),
        log_level=_log_level(values.get("HOLECARD_LOG_LEVEL", Settings.log_level)),
        backups_on=backups_on,
        backup_folder=Path(os.path.expanduser(backups)) if backups and backups_on else None,  # noqa: PTH111
        group_chats=_switch(values, "HOLECARD_GROUP_CHATS"),
        backup_megabytes=_number(values, "HOLECARD_BACKUP_MB", 10**8)
        or (_PANEL_BACKUP_MB if on_a_panel(environ) else None),
        new_database=_switch(values, "HOLECARD_NEW_DATABASE"),
    )


def on_a_panel(environ: Mapping[str, str] = os.environ) -> bool:
    """Pterodactyl and Pelican set this. Their quota on the disk cannot be seen from inside."""
    return "P_SERVER_UUID" in environ


def misnamed_token() -> str | None:
    """The name under which a bot's token seems to have been put by mistake."""
    values = env_file.read(Path(".env"), _OTHER_TOKEN_NAMES) | dict(os.environ)
    found = (name for name in _OTHER_TOKEN_NAMES if values.get(name))
    return next((name for name in found if name != "TOKEN" or values[name].count(".") == 2), None)


def clean_token(text: str) -> str | None:
    words = [word for word in map(env_file.unquote, text.split()) if word]
    if words and words[0].lower() == "bot":
        del words[0]
    return "".join(words) or None


def _switch(values: Mapping[str, str], name: str) -> bool:
    if (word := values.get(name, "off").lower()) not in (*_ON, *_OFF):
        raise SetupError(f"{name} must be on or off.")
    return word in _ON


def _number(values: Mapping[str, str], name: str, most: int) -> int | None:
    if name not in values:
        return None
    if not re.fullmatch(r"\d{1,9}", values[name]) or not 1 <= int(values[name]) <= most:
        raise SetupError(f"{name} must be a whole number from 1 to {most}, or empty.")
    return int(values[name])


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise SetupError("HOLECARD_SHARD_IDS needs HOLECARD_SHARD_COUNT, the number of shards in all processes.")
    ids: set[int] = set()
    for piece in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[](), "))):
        span = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", piece)
        if not span or not (first := int(span[1])) <= (last := int(span[2] or span[1])) < count:
            raise SetupError(f"HOLECARD_SHARD_IDS must list shards from 0 to {count - 1}, written like 0,1 or 0-3.")
        ids.update(range(first, last + 1))
    return tuple(sorted(ids))


def _metrics_host(text: str) -> str:
    host = text.strip("[]")
    if not re.fullmatch(r"[\w.-]+|[0-9a-fA-F]*:[0-9a-fA-F]*:[\w:.%]*", host):
        raise SetupError("HOLECARD_METRICS_HOST must be a host name or an address with no port, such as 127.0.0.1.")
    return host


def _log_level(text: str) -> str:
    level = "WARNING" if text.upper() == "WARN" else text.upper()
    if level not in _LOG_LEVELS:
        raise SetupError(f"HOLECARD_LOG_LEVEL must be one of {', '.join(_LOG_LEVELS)}.")
    return level
