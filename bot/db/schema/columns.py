"""What every table is built from. Times are Unix seconds, and days are UTC days since 1970."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Integer,
    MetaData,
    Text,
)

metadata = MetaData()


def number_column(name: str, **options: Any) -> Column[int]:
    return Column(name, BigInteger, autoincrement=False, **{"nullable": False, **options})


def text_column(name: str, **options: Any) -> Column[str]:
    return Column(name, Text, **{"nullable": False, **options})


def serial_column() -> Column[int]:
    return Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True)
