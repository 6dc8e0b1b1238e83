"""A tournament through kills, a failing disk, lost threads, breaks and erasures, all drawn from a seed."""

import random

import pytest
from msgspec.structs import replace

from bot.errors import StorageError
from domain.game.shoe import fair_shuffle
from domain.refusal import Refusal
from domain.table.commands import Abandon, Leave
from domain.table.playing import open_moves
from domain.tournament.stages import prizes
from domain.tournament.state import Phase
from tests.bot.fakes import Fault
from tests.bot.harness import together
from tests.bot.test_simulation import seeds
from tests.bot.tournaments.nights import Nights, crowd

PRIZE, MOST_STEPS = 701, 300


class TroubledNight:
    def __init__(self, harness, seed):
        self.harness, self.nights, self.dice = harness, Nights(harness), random.Random(seed)
        self.members, self.erased = crowd(self.dice.choice([4, 9, 18])), []
        harness.shoes = lambda shoe: fair_shuffle(replace(shoe, secret=str(seed)))

    async def run(self):
        harness, nights, dice = self.harness, self.nights, self.dice
        await nights.restart()
        await nights.announce(self.members, after=5, rounds=2, prize=PRIZE)
        for _ in range(MOST_STEPS):
            if nights.tournament.is_over:
                break
            harness.database.faults = dice.choices([None, None, *Fault], k=3) if dice.random() < 0.2 else []
            nights.chat.has_threads = dice.random() < 0.9
            failures = await together(self.mishap(), *(press for table in nights.tables for press in self.play(table)))
            assert [failure for failure in failures if not isinstance(failure, Refusal | StorageError)] == []
            await nights.wait(dice.choice([1, 5, 15]))
            harness.database.faults = []
            await (nights.restart() if dice.random() < 0.15 else nights.app.do_what_is_due())
        await nights.wait(600)
        await nights.app.do_what_is_due()
        await nights.wait(1)

    def play(self, session):
        table = session.table
        for member in self.members:
            if not table.seat_of(member.user_id) or member in self.erased or self.dice.random() < 0.2:
                continue
            if not table.live_round:
                yield self.harness.bet(session, member, self.dice.choice([500, 3000, 10_000]))
            elif moves := open_moves(table.round, table.part_of(member.user_id), None):
                yield self.harness.press(session, member, self.dice.choice(sorted(moves)))

    async def mishap(self):
        harness, member, chance = self.harness, self.dice.choice(self.members), self.dice.random()
        if chance < 0.05:
            await harness.privacy.take_break(member, 1, harness.new_id())
        elif chance < 0.1:
            await harness.privacy.erase(member, harness.new_id())
            self.erased.append(member)
        elif chance < 0.2 and self.nights.tables:
            command = Abandon() if chance < 0.15 else Leave(member.user_id)
            await self.dice.choice(self.nights.tables).play(command)


@pytest.mark.slow
@pytest.mark.parametrize("seed", seeds(), ids="seed {}".format)
async def test_it_ends_pays_at_most_once_and_leaves_nothing_behind(harness, seed, monkeypatch, caplog):
    monkeypatch.setattr("bot.db.database._RECONNECT_SECONDS", 0)
    await (night := TroubledNight(harness, seed)).run()
    tournament = night.nights.tournament
    assert tournament.is_over
    assert (tournament.phase is Phase.FINISHED) == bool(tournament.winners)
    paid = await harness.rows("SELECT account_id, amount FROM entries WHERE kind = 'prize' AND book = 'wallet'")
    assert sorted(paid) == sorted(prizes(tournament).items())
    assert sum(chips for _, chips in paid) in (0, PRIZE)
    assert await harness.rows("SELECT id FROM tables WHERE NOT closed UNION SELECT table_id FROM heat_results") == []
    for session in harness.tables.sessions():
        await harness.tables.retire(session)
    stored = repr(await harness.dump())
    assert [member.name for member in night.erased if member.name in stored] == []
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
