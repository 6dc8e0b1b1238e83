"""Database URLs as hosts write them. No error repeats one, because it may hold a password."""

import os
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.env_file import unquote
from bot.errors import SetupError

# Of the options in providers' URLs, asyncpg takes only these. Any other would end in a TypeError on connecting.
_POSTGRES_OPTIONS = (
    *("ssl", "host", "port", "user", "password", "passfile"),
    *("target_session_attrs", "prepared_statement_cache_size"),
)


def database_url(text: str, source: str = "DATABASE_URL") -> str:
    """The same database's URL with the driver that we use. An error names `source` as the place to mend it."""
    try:
        url = make_url(unquote(text))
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


def place(text: str) -> str:
    """A file's full path, or a URL without its password."""
    url = make_url(text)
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
