"""The operator's settings, from the environment and `.env`. No error repeats a value: any of them may be a secret."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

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
)

_MAX_SHARDS = 4096
_LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")
_QUOTES = "\"'“”„‘’‚`"

# One line is one setting and a backslash is a backslash. Dotenv libraries unescape "C:\temp" into a tab.
_OUR_LINE = re.compile(rf"""(?:export\s+|set\s+|\$env:)?["']?({"|".join(NAMES)})\b["']?\s*(.*)""", re.I)
_ASSIGNMENT = re.compile(
    rf"""[=＝] (?: \s* (?: "([^"]*)" | '([^']*)' | [“”„]([^“”"]*)[“”"] | [‘’‚]([^‘’']*)[‘’'] | `([^`]*)` ) \s* (?:\#.*)?
              | (?!\s*[{_QUOTES}]) (.*?) (?:\s\#.*)? )""",
    re.VERBOSE,
)

_URL = re.compile(r"(?P<scheme>\w+)(?:\+\w+)?://(?P<place>.*)")
_POSTGRES_PLACE = re.compile(
    r"""(?P<address> (?:[^:/]*(?::[^@]*)?@)?  (?:\[[^]/@]+\]|[^\s:/?@]*)  (?::(?P<port>[0-9]{1,5}))?  (?:/[^?@]*)? )
        (?:\?(?P<query>[^@]*))?""",
    re.VERBOSE,
)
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


def load_settings(environ: Mapping[str, str] = os.environ, folder: Path | None = None) -> Settings:
    """The settings of `environ`, then of `.env` in `folder` (the working one), then the defaults. Empty is unset."""
    values = _read_env_file((folder or Path()) / ".env")
    values |= {name: value for name in NAMES if (value := _unquote(environ.get(name, "")))}

    shard_count = _number(values, "HOLECARD_SHARD_COUNT", _MAX_SHARDS)
    return Settings(
        token=_token(values.get("DISCORD_TOKEN", "")),
        database_url=database_url(values.get("DATABASE_URL", Settings.database_url)),
        shard_count=shard_count,
        shard_ids=_shard_ids(values.get("HOLECARD_SHARD_IDS"), shard_count),
        metrics_port=_number(values, "HOLECARD_METRICS_PORT", 65535),
        metrics_host=_metrics_host(values.get("HOLECARD_METRICS_HOST", Settings.metrics_host)),
        log_level=_log_level(values.get("HOLECARD_LOG_LEVEL", Settings.log_level)),
    )


def database_url(text: str, source: str = "DATABASE_URL") -> str:
    """The same database's URL with the driver that we use. An error names `source` as the place to mend it."""
    if url := _URL.fullmatch(_unquote(text)):
        match url["scheme"].lower():
            case "sqlite" | "sqlite3":
                return _sqlite_url(url["place"], source)
            case "postgres" | "postgresql":
                return _postgres_url(url["place"], source)
    raise SetupError(f"{source} must be a SQLite or PostgreSQL URL: sqlite:///path or postgresql://user@host/name.")


def _sqlite_url(place: str, source: str) -> str:
    host, _, path = place.partition("/")
    if ":memory:" in place or "mode=memory" in place or not place.partition("?")[0].strip("/"):
        raise SetupError(
            f"{source} must name a file, such as sqlite:///data/holecard.db: chips in memory would be lost."
        )
    if host:
        raise SetupError(f"{source} needs three slashes before a SQLite path, as in sqlite:///data/holecard.db.")
    if path.startswith(("~/", "~\\")):  # no shell has seen it
        path = f"{Path.home()}{path[1:]}"
    return f"sqlite+aiosqlite:///{path}"


def _postgres_url(place: str, source: str) -> str:
    parts = _POSTGRES_PLACE.fullmatch(place)
    if not parts or int(parts["port"] or 0) > 65535:
        raise SetupError(
            f"{source} must look like postgresql://user:password@host:5432/name, with %40 for an @ in the password."
        )
    options = [("ssl" if name == "sslmode" else name, value) for name, value in parse_qsl(parts["query"] or "")]
    if any(name not in _POSTGRES_OPTIONS for name, _ in options):
        raise SetupError(f"{source} may have only these options after its ?: sslmode, {', '.join(_POSTGRES_OPTIONS)}.")
    query = f"?{urlencode(options, safe='/:,')}" if options else ""
    return f"postgresql+asyncpg://{parts['address']}{query}"


def _read_env_file(path: Path) -> dict[str, str]:
    """Our settings in the file. Other lines may be other programs', and are not ours to judge."""
    try:
        text = decode(path.read_bytes())
    except FileNotFoundError:
        if path.with_name(".env.txt").exists():  # Notepad adds the ending, and Explorer hides it
            raise SetupError(f"Rename {path}.txt to .env, or its settings will not be read.") from None
        return {}
    except OSError as error:
        raise SetupError(f"{path} must be a file that this user can read ({error.strerror}).") from None
    if "\0" in text:  # as when PowerShell's >> appends UTF-16 to UTF-8
        raise SetupError(f"{path} is not plain text in one encoding; save it again as UTF-8.")

    values = {}
    for number, line in enumerate(text.split("\n"), start=1):
        # Marks of no width come along when text is pasted from a web page or two files are joined.
        if ours := _OUR_LINE.fullmatch(re.sub("[\u200b\ufeff]", "", line).strip()):
            name, assignment = ours[1].upper(), _ASSIGNMENT.fullmatch(ours[2])
            if not assignment:
                raise SetupError(f"Line {number} of {path} must read {name}=value, with any quotes closed.")
            if value := "".join(assignment.groups("")).strip():
                values[name] = value
    return values


def _unquote(text: str) -> str:
    """Docker's --env-file and cmd's `set` leave the quotes in a value."""
    return text.strip().strip(_QUOTES).strip()


def _token(text: str) -> str | None:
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
