"""Crowds, duplicates, restarts and a failing disk, all drawn from a seed.

HOLECARD_TEST_SEEDS chooses the seeds: `17`, or `100-199`. A seed fixes every choice, card and fault, but not the order
in which the database answers commands that were sent together.
"""

import asyncio
import dataclasses
import os
import random

import pytest
from msgspec.structs import replace

from bot.casinos import store as casinos
from bot.economy.files.rows import Balance
from bot.errors import Duplicate, StorageError
from bot.ledger.members import Member
from bot.ledger.postings import EntryKind
from bot.tables.bettors import typed_bet
from bot.tables.changes import Place
from bot.tables.registry import ChannelTaken
from bot.tables.session import RETRY_SECONDS
from bot.tables.store import tables
from domain.amounts import Share
from domain.game.round import Pace
from domain.game.shoe import fair_shuffle
from domain.game.side_bets import SIDE_BETS
from domain.refusal import Refusal
from domain.table.clocks import IDLE_SECONDS
from domain.table.commands import Abandon, CallForDeal, Close, Leave, Play, Repeat
from domain.table.playing import open_moves
from tests.bot.auditor import RESET_TO, Auditor
from tests.bot.fakes import DAY, Fault
from tests.bot.harness import GUILD, MOD, OTHER_GUILD, SETTINGS

STEPS, MEMBERS, CHANNELS = 60, 10, 3


def seeds():
    first, _, last = os.environ.get("HOLECARD_TEST_SEEDS", "1").partition("-")
    return range(int(first), int(last or first) + 1)


class Crowd:
    """Each method makes up an interaction, and gives a function that delivers it, as often as it is called."""

    def __init__(self, harness, auditor, dice):
        self.harness, self.auditor, self.dice = harness, auditor, dice
        self._weights = {
            self.move: 90, self.bet: 70, self.solo: 6, self.other_press: 14, self.daily: 6, self.gift: 12, self.tip: 4,
            self.set: 3, self.import_: 2, self.season: 1, self.erasure: 1, self.take_break: 1,
        }  # fmt: skip

    def interaction(self):
        (kind,) = self.dice.choices(list(self._weights), list(self._weights.values()))
        casino_id, interaction_id = self.dice.choice([GUILD, OTHER_GUILD]), self.harness.new_id()
        return interaction_id, kind(self._member(casino_id), interaction_id)

    def _member(self, casino_id):
        number = self.dice.randint(1, MEMBERS)
        return Member(casino_id, 10**17 + number, f"Member {number}")

    def _press(self, session, command, interaction_id):
        return lambda: self.harness.find(session).play(command, interaction_id)

    def bet(self, member, interaction_id):
        channel_id = member.casino_id + self.dice.randint(1, CHANNELS)
        amount = self.dice.choice([*Repeat, 5, 25, 100, 101, 400, Share(50), Share(100)])
        rules, pace = self.dice.choice(["vegas", "european", "classic"]), self.dice.choice(list(Pace))
        side = {self.dice.choice(SIDE_BETS): 5} if self.dice.random() < 0.2 else {}
        backs, follows = self.dice.random() < 0.25, self.dice.random() < 0.8
        self.auditor.bets.add(interaction_id)

        async def deliver():
            casino = self.harness.tables
            session = casino.in_channel(member.casino_id, channel_id)
            if backs and session and session.table.seats and not session.table.seat_of(member.user_id):
                backed = session.table.seats[0].player.member
                bet = await self.harness.bettors.make_back(session, member, backed, Share(60), follows=follows)
            else:
                bet = await self.harness.bettors.make_bet(session, member, amount, side=side)
            if session:
                await session.play(bet, interaction_id)
            else:
                place = Place(interaction_id, member.casino_id, channel_id, "en-US")
                await casino.open(place, SETTINGS.table_terms(rules, pace=pace), member.user_id, first_bet=bet)

        return deliver

    def solo(self, member, interaction_id):
        place, rules = (
            Place(interaction_id, member.casino_id, member.casino_id + 1, "en-US"),
            self.dice.choice([None, "pitch"]),
        )
        self.auditor.bets.add(interaction_id)

        async def deliver():
            if (await self.harness.bettors.play_solo(place, member, rules, typed_bet(member, 30))).was_mid_hand:
                raise Refusal("The table was only shown again.")

        return deliver

    def move(self, member, interaction_id):
        if not (live := [session for session in self.harness.tables.sessions() if session.table.to_act]):
            return self.bet(member, interaction_id)
        session = self.dice.choice(live)
        table, round = session.table, session.table.round
        part = self.dice.choice([part for part in table.dealt_in if open_moves(round, part, None)])
        move = self.dice.choice(sorted(open_moves(round, part, None)))
        command = Play(part.player.member, move, table.round_number, len(table.chosen_moves))
        return self._press(session, command, interaction_id)

    def other_press(self, member, interaction_id):
        if not (seated := [session for session in self.harness.tables.sessions() if session.table.seats]):
            return self.bet(member, interaction_id)
        session = self.dice.choice(seated)
        user_id = self.dice.choice(session.table.seats).player.member
        commands = CallForDeal(user_id, session.table.round_number + 1), Leave(user_id), Close(user_id, True), Abandon()
        return self._press(session, *self.dice.choices(commands, [8, 5, 1, 1]), interaction_id)

    def daily(self, member, interaction_id):
        self.auditor.promises[interaction_id] = [("daily", None)]  # the auditor works out what its streak allows

        async def deliver():
            claim = await self.harness.economy.claim_daily(member, interaction_id)
            self.auditor.dailies_said[claim.chips] += 1
            self.auditor.dailies[member, self.harness.clock.now() // DAY] += 1

        return deliver

    def gift(self, member, interaction_id):
        friend, amount = self._member(member.casino_id), self.dice.randint(1, 700)
        self.auditor.promises[interaction_id] = [("gift", -amount), ("gift", amount)]
        return lambda: self.harness.give(member, friend, amount, interaction_id)

    def tip(self, member, interaction_id):
        self.auditor.promises[interaction_id] = [("tip", -(amount := self.dice.randint(1, 200)))]
        return lambda: self.harness.economy.tip(member, amount, interaction_id)

    def set(self, member, interaction_id):
        moderator = MOD._replace(casino_id=member.casino_id)
        return lambda: self.harness.economy.adjust(
            moderator, member, EntryKind.SET, RESET_TO["set"], "", interaction_id
        )

    def import_(self, member, interaction_id):
        listed = sorted({self._member(member.casino_id) for _ in range(4)})

        async def deliver():
            rows = (Balance(*each[1:], RESET_TO["import"]) for each in listed)
            import_id = await self.harness.stage(*rows, casino_id=member.casino_id)
            await self.harness.app.imports.apply(member.casino_id, import_id, member, interaction_id)

        return deliver

    def season(self, member, interaction_id):
        async def deliver():
            server = await self.harness.database.read(casinos.load, member.casino_id)
            await self.harness.end_season(member, server.season, interaction_id)

        return deliver

    def erasure(self, member, interaction_id):
        return lambda: self.harness.privacy.erase(member, interaction_id)

    def take_break(self, member, interaction_id):
        async def deliver():
            until = await self.harness.privacy.take_break(member, 1, interaction_id)
            await self.auditor.note_break(member, until.timestamp())

        return deliver


class Simulation:
    def __init__(self, harness, seed):
        self.harness, self.dice = harness, random.Random(seed)
        self.auditor = Auditor(harness.rows)
        self.crowd = Crowd(harness, self.auditor, self.dice)
        self.delivered = []
        harness.shoes = lambda shoe: fair_shuffle(replace(shoe, secret=str(seed)))

    async def run(self):
        await self.harness.restart()
        for step in range(1, STEPS + 1):
            await self._step()
            await self._compare_memory_with_disk(may_lag=True)
            if self.dice.random() < 0.08:
                if self.dice.random() < 0.3:
                    self.harness.clock.time += DAY
                await self.harness.restart()
            if step % 10 == 0:
                await self.harness.wait(RETRY_SECONDS)
                await self._compare_memory_with_disk(may_lag=False)
                await self.auditor.check()
        await self._everyone_goes_home()

    async def _step(self):
        harness, dice = self.harness, self.dice
        if dice.random() < 0.3:
            harness.database.faults = dice.choices([None, *Fault], k=dice.randint(1, 4))
        batch = [self.crowd.interaction() for _ in range(dice.randint(1, 10))]
        self.delivered += batch
        batch += dice.choices(self.delivered[-40:], k=dice.randint(0, 2))
        later = harness.clock.now() + dice.choice([0, 1, 4, 12])
        if dice.random() < 0.5:
            harness.clock.fire_next(later)  # its expiry races with the batch
        await asyncio.gather(*(self._deliver(*interaction) for interaction in batch))
        await harness.settle()
        await harness.wait(later - harness.clock.now())
        await self._retire_closed_tables()
        harness.database.faults = []

    async def _deliver(self, interaction_id, deliver):
        try:
            await deliver()
            outcome = "done"
        except (Refusal, Duplicate, ChannelTaken):
            outcome = "refused"
        except StorageError as error:
            outcome = "uncertain" if error.uncertain else "unsaved"
        self.auditor.outcomes[interaction_id][outcome] += 1

    async def _retire_closed_tables(self):
        for session in self.harness.tables.sessions():
            if not session.is_open:
                await self.harness.tables.retire(session)

    async def _compare_memory_with_disk(self, may_lag):
        """After a failure a session may be behind the disk for a few seconds, but never ahead of it."""
        on_disk = {stored.place: stored for stored in await self.harness.database.read(tables.load_all, lambda _: True)}
        for session in filter(lambda session: session.is_open, self.harness.tables.sessions()):
            stored = on_disk.pop(session.place)
            if not (may_lag and session.version < stored.version):
                timeless = [
                    dataclasses.replace(table, deadline=None, result_at=0) for table in (session.table, stored.table)
                ]
                assert (session.version, timeless[0]) == (stored.version, timeless[1])
        assert may_lag or all(stored.table.closure for stored in on_disk.values()), "an open table has no session"

    async def _everyone_goes_home(self):
        """Clocks alone must bring every table to its end."""
        await self.harness.wait(3 * IDLE_SECONDS)
        assert [str(session) for session in self.harness.tables.sessions() if session.is_open] == []
        assert await self.harness.rows("SELECT table_id FROM stakes UNION SELECT id FROM tables WHERE NOT closed") == []
        assert len(await self.harness.rows("SELECT number FROM rounds")) >= 10, (
            "too little was played to prove anything"
        )
        await self.auditor.check()


@pytest.mark.parametrize("seed", seeds(), ids="seed {}".format)
async def test_no_chip_is_lost_or_invented_and_no_table_is_stuck(harness, seed, monkeypatch, caplog):
    print(f"To run this again: HOLECARD_TEST_SEEDS={seed} pytest tests/bot/test_simulation.py")
    monkeypatch.setattr("bot.db.database._RECONNECT_SECONDS", 0)
    await Simulation(harness, seed).run()
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []
