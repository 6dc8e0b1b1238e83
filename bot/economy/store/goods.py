"""What owners have added to their shops, or have priced themselves."""

from sqlalchemy import Connection, select

from bot.db.database import upsert
from bot.db.schema import goods
from domain.badges import Good
from domain.ids import CasinoId


def load_all(connection: Connection) -> dict[CasinoId, dict[str, Good]]:
    found: dict[CasinoId, dict[str, Good]] = {}
    for row in connection.execute(select(goods)):
        found.setdefault(row.casino_id, {})[row.item] = Good(row.item, row.price, row.name)
    return found


def save(connection: Connection, casino_id: CasinoId, good: Good) -> None:
    row = upsert(connection.dialect.name, goods).values(casino_id=casino_id, **good._asdict())
    connection.execute(row.on_conflict_do_update(index_elements=list(goods.primary_key), set_=good._asdict()))
