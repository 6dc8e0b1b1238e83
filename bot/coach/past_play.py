"""Looking back at what a member has played."""

from bot.coach.record import Record
from bot.coach.store import records
from bot.ledger.members import Member
from bot.runtime.runtime import Runtime
from domain.coach.verdicts import Played


class PastPlay:
    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database

    async def record(self, member: Member, rounds: int) -> Record:
        return await self._database.read(records.member_record, member, rounds)

    async def recent_rounds(self, member: Member, most: int) -> list[Played]:
        return await self._database.read(records.recent_rounds, member, most)
