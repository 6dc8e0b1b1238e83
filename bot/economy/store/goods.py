"""What owners have added to their shops, or have priced themselves."""

from typing import NamedTuple

from sqlalchemy import Connection, select

from bot.db.database import upsert
from bot.db.schema import goods
from domain.ids import CasinoId, RoleId


class Good(NamedTuple):
    item: str
    """A badge's emoji, or a role's ID."""
    price: int
    """0 if it is off sale."""
    name: str | None = None
    """None for one of the shop's own badges."""

    @property
    def role_id(self) -> RoleId | None:
        return RoleId(int(self.item)) if self.item.isdecimal() else None


def load_all(connection: Connection) -> dict[CasinoId, dict[str, Good]]:
    found: dict[CasinoId, dict[str, Good]] = {}
    for row in connection.execute(select(goods)):
        found.setdefault(row.casino_id, {})[row.item] = Good(row.item, row.price, row.name)
    return found


def save(connection: Connection, casino_id: CasinoId, good: Good) -> None:
    row = upsert(connection.dialect.name, goods).values(casino_id=casino_id, **good._asdict())
    connection.execute(row.on_conflict_do_update(index_elements=list(goods.primary_key), set_=good._asdict()))
