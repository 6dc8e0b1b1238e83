"""Running the statements of a press with less work.

SQLAlchemy spends several times as long on a statement as SQLite does. Here it compiles each one once, and the driver
runs the text. That suits a statement that is built once and kept, and whose values are plain numbers and text.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, cast

from sqlalchemy import ClauseElement, Connection, Executable
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

Row = Mapping[str, Any]

_SQLITE = sqlite.dialect(paramstyle="named")


def execute(connection: Connection, statement: Executable, rows: Sequence[Row]) -> int:
    """Run the statement for each row. Gives the number of rows that it changed."""
    if not rows:
        return 0
    if connection.dialect.name != "sqlite":
        return connection.execute(statement, rows).rowcount
    sql, constants = _compiled(statement, tuple(rows[0]))
    cursor = connection.connection.cursor()
    cursor.executemany(sql, [{**constants, **row} for row in rows] if constants else rows)
    return cursor.rowcount


def returning(connection: Connection, statement: Executable, rows: Sequence[Row]) -> list[Any]:
    """Run an INSERT for each row. Gives the first column of what it returns."""
    if connection.dialect.name != "sqlite":
        return list(connection.scalars(statement, rows))
    sql, constants = _compiled(statement, tuple(rows[0]))
    return [found[0] for row in rows for found in _fetch(connection, sql, {**constants, **row})]


def select_in(connection: Connection, query: Executable, ids: Sequence[int]) -> Sequence[Any]:
    """The rows, as tuples, of a query whose one parameter is the list `ids`."""
    if connection.dialect.name != "sqlite":
        return connection.execute(query, {"ids": ids}).all()
    return _fetch(connection, _expanded(query, len(ids)), ids)


def _fetch(connection: Connection, sql: str, values: Any) -> Sequence[Any]:
    cursor = connection.connection.cursor()
    cursor.execute(sql, values)
    return cursor.fetchall()


@lru_cache(maxsize=128)
def _compiled(statement: Executable, columns: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    compiled = cast(SQLCompiler, cast(ClauseElement, statement).compile(dialect=_SQLITE, column_keys=list(columns)))
    return compiled.string, {name: value for name, value in compiled.params.items() if name not in columns}


@lru_cache(maxsize=1024)
def _expanded(query: Executable, count: int) -> str:
    compiled = cast(SQLCompiler, cast(ClauseElement, query).compile(dialect=sqlite.dialect()))
    return compiled.construct_expanded_state({"ids": [0] * count}).statement
