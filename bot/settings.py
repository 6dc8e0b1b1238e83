"""The operator's settings, from the environment and `.env`. No error repeats a value: any of them may be a secret."""

import contextlib
import io
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from dotenv.parser import parse_stream
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import SetupError
from bot.text_files import decode

NAMES = (
    "DISCORD_TOKEN",
    "DATABASE_URL",
    "HOLECARD_SHARD_COUNT",
    "HOLECARD_SHARD_IDS",
    "HOLECARD_METRICS_PORT",
    "HOLECARD_METRICS_HOST",
    "HOLECARD_LOG_LEVEL",
    "HOLECARD_BACKUP_DIR",
)

_MAX_SHARDS = 4096
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_OFF = ("off", "no", "none", "false", "0")
_QUOTES = "\"'“”„‘’‚`"
# People paste lines meant for cmd or PowerShell. Lines that name no setting of ours may be other programs'.
_OUR_LINE = re.compile(rf"""(?:export\s+|set\s+|\$env:)?["']?({"|".join(NAMES)})\b["']?(.*)""", re.I)
# Marks of no width come along when text is pasted from a web page or two files are joined.
_PASTED = str.maketrans({"\u200b": None, "\ufeff": None, "＝": "="})
# Of the options in providers' URLs, asyncpg takes only these. Any other would end in a TypeError on connecting.
_POSTGRES_OPTIONS = (
    *("ssl", "host", "port", "user", "password", "passfile"),
    *("target_session_attrs", "prepared_statement_cache_size"),
)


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


def load_settings(environ: Mapping[str, str] = os.environ, folder: Path | None = None) -> Settings:
    """The settings of `environ`, then of `.env` in `folder` (the working one), then the defaults. Empty is unset."""
    values = _read_env_file((folder or Path()) / ".env")
    values |= {name: value for name in NAMES if (value := _unquote(environ.get(name, "")))}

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
    )


def save_token(token: str, path: Path) -> None:
    """Put the token in `.env`, in place of any other. The rest is kept, and only the file's owner may read it."""
    lines, new = _env_lines(path), f"DISCORD_TOKEN={token}"
    old = {line for line in lines if (ours := _our_line(line)) and ours[1].upper() == "DISCORD_TOKEN"}
    lines = [new if line in old else line for line in lines] if old else [*lines, new]
    target = path.resolve()  # .env may be a link
    draft = target.with_name(f"{target.name}.partial")
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600)
        draft.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        raise SetupError(f"{path} cannot be written: {error.strerror}.") from None


def database_url(text: str, source: str = "DATABASE_URL") -> str:
    """The same database's URL with the driver that we use. An error names `source` as the place to mend it."""
    try:
        url = make_url(_unquote(text))
    except ArgumentError:
        url = URL.create("unknown")
    except ValueError:  # the port is no number
        raise _malformed(source) from None
    match url.get_backend_name().lower():
        case "sqlite" | "sqlite3":
            return _checked_sqlite_url(url, source).render_as_string()
        case "postgres" | "postgresql":
            return _checked_postgres_url(url, source).render_as_string(hide_password=False)
    raise SetupError(f"{source} must be a SQLite or PostgreSQL URL: sqlite:///path or postgresql://user@host/name.")


def database_place(settings: Settings) -> str:
    """A file's full path, or a URL without its password."""
    url = make_url(settings.database_url)
    if url.get_backend_name() == "sqlite":
        return str(Path(url.database or "").absolute())
    return url.set(drivername="postgresql", query={}).render_as_string()


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite+aiosqlite", database=str(file)).render_as_string()


def _checked_sqlite_url(url: URL, source: str) -> URL:
    if url.host:
        raise SetupError(f"{source} needs three slashes before a SQLite path, as in sqlite:///data/holecard.db.")
    if not url.database or ":memory:" in url.database or url.query.get("mode") == "memory":
        raise SetupError(
            f"{source} must name a file, such as sqlite:///data/holecard.db: chips in memory would be lost."
        )
    return url.set(drivername="sqlite+aiosqlite", database=os.path.expanduser(url.database))  # noqa: PTH111


def _checked_postgres_url(url: URL, source: str) -> URL:
    if "@" in f"{url.host}{url.database}" or not 0 <= (url.port or 0) <= 65535:
        raise _malformed(source)
    options = {"ssl" if name == "sslmode" else name: value for name, value in url.query.items()}
    if not options.keys() <= set(_POSTGRES_OPTIONS):
        raise SetupError(f"{source} may have only these options after its ?: sslmode, {', '.join(_POSTGRES_OPTIONS)}.")
    return url.set(drivername="postgresql+asyncpg", query=options)


def _malformed(source: str) -> SetupError:
    return SetupError(
        f"{source} must look like postgresql://user:password@host:5432/name, with %40 for an @ in the password."
    )


def _read_env_file(path: Path) -> dict[str, str]:
    values = {}
    for number, line in enumerate(_env_lines(path), start=1):
        if ours := _our_line(line):
            name = ours[1].upper()
            # Backslashes are hidden from dotenv, which would read a tab in "C:\temp".
            value = next(parse_stream(io.StringIO(name + ours[2].replace("\\", "\0")))).value
            if value is None:
                raise SetupError(f"Line {number} of {path} must read {name}=value, with any quotes closed.")
            if value := _unquote(value.replace("\0", "\\")):
                values[name] = value
    return values


def _our_line(line: str) -> re.Match[str] | None:
    return _OUR_LINE.fullmatch(line.translate(_PASTED).strip())


def _env_lines(path: Path) -> list[str]:
    try:
        text = decode(path.read_bytes())
    except FileNotFoundError:
        if path.with_name(".env.txt").exists():  # Notepad adds the ending, and Explorer hides it
            raise SetupError(f"Rename {path}.txt to .env, or its settings will not be read.") from None
        return []
    except OSError as error:
        raise SetupError(f"{path} must be a file that this user can read ({error.strerror}).") from None
    if "\0" in text:  # as when PowerShell's >> appends UTF-16 to UTF-8
        raise SetupError(f"{path} is not plain text in one encoding; save it again as UTF-8.")
    return text.splitlines()


def _unquote(text: str) -> str:
    """Docker's --env-file and cmd's `set` leave the quotes in a value."""
    return text.strip().strip(_QUOTES).strip()


def clean_token(text: str) -> str | None:
    words = [word for word in map(_unquote, text.split()) if word]
    if words and words[0].lower() == "bot":
        del words[0]
    return "".join(words) or None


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
