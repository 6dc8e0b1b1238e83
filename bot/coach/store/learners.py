"""What each member knows of the strategy chart."""

import msgspec
from sqlalchemy import Connection, bindparam, insert, select, update

from bot.db.schema import learners
from domain.coach.practice import Learner
from domain.ids import AccountId, CasinoId

_LOAD = select(learners.c.learner).where(learners.c.account_id == bindparam("account"))
_SAVE = update(learners).where(learners.c.account_id == bindparam("account"))


def load(connection: Connection, account_id: AccountId) -> Learner:
    stored = connection.scalar(_LOAD, {"account": account_id})
    return msgspec.json.decode(stored, type=Learner) if stored else Learner()


def save(connection: Connection, casino_id: CasinoId, account_id: AccountId, learner: Learner) -> None:
    stored = msgspec.json.encode(learner).decode()
    if not connection.execute(_SAVE, {"account": account_id, "learner": stored}).rowcount:
        connection.execute(insert(learners), {"account_id": account_id, "casino_id": casino_id, "learner": stored})
