"""The real application on a real database, driven as the chat layer drives them."""

import asyncio
import itertools
import json
from dataclasses import replace

from sqlalchemy import text

from bot.app import App
from bot.db.schema import metadata
from bot.economy.files.reading import BalanceFile
from bot.economy.files.rows import Source
from bot.economy.store import audit
from bot.ledger.members import Member, Party
from bot.ledger.postings import EntryKind
from bot.ledger.store import accounts
from bot.outbox import store as outbox
from bot.runtime.port import ChatPort
from bot.runtime.runtime import Runtime
from bot.tables.changes import Place
from bot.tables.store import tables
from domain.casino_settings import CasinoSettings
from domain.game.hand import Move
from domain.table.commands import CallForDeal, Play
from tests.bot.fakes import FakeChat, FakeClock, FlakyDatabase, Onlookers, SomeShards
from tests.shoes import StackedShoes

GUILD, OTHER_GUILD = 910_000_000_000_000_001, 920_000_000_000_000_002
ANN = Member(GUILD, 811_111_111_111_111_117, "Annika")
BOB = Member(GUILD, 822_222_222_222_222_227, "Bobby")
CAT = Member(GUILD, 833_333_333_333_333_337, "Catrin")
MOD = Member(GUILD, 844_444_444_444_444_447, "Moderator")
SETTINGS = CasinoSettings(starting_chips=1000, daily=500, min_bet=1, transfers=True, transfer_cap=1000, reveal=False)

# Shoes for one player, who stands.
WIN, LOSS, PUSH, NATURAL = "TH TS 9H 7S", "TH TS 6H 9S", "TH TS 8H 8S", "AH 9S KH 7S"


def abroad(member):
    """The same person in the other server."""
    return member._replace(casino_id=OTHER_GUILD)


async def together(*acts):
    """Do these at once, and give the exceptions that they raise."""
    return [result for result in await asyncio.gather(*acts, return_exceptions=True) if isinstance(result, Exception)]


class Harness:
    """Everyone starts with 1,000 chips, and every round has a shoe of its own, which can be stacked."""

    def __init__(self, url, patience=10.0):
        self.url = url
        self.database = FlakyDatabase(url, patience)
        self.clock, self.shoes, self.audience = FakeClock(), StackedShoes(), Onlookers()
        self.new_id = itertools.count(700_000_000_000_000_000).__next__
        self.chat = ChatPort()

    def attach_chat(self):
        self.chat = self.runtime.chat = FakeChat(self.new_id)
        return self.chat

    async def start(self, owns=lambda _: True):
        """Gives the tables that could not be read."""
        self.runtime = Runtime(self.database, self.clock, self.shoes, SomeShards(owns), self.chat)
        self.app = App(self.runtime)
        self.tables, self.economy, self.privacy = self.app.tables, self.app.economy, self.app.privacy
        self.bettors = self.app.bettors
        self.tables.subscribe(self.audience)
        unreadable = await self.app.recover()
        for session in self.tables.sessions():
            session.resume()
        return unreadable

    async def found(self, settings=SETTINGS):
        await self.start()
        for casino_id in GUILD, OTHER_GUILD:
            await self.app.casinos.change(casino_id, lambda _: settings)

    async def restart(self, owns=lambda _: True):
        """As after `kill -9`: nothing is saved on the way out, and nothing in memory is kept."""
        self.clock.timers.clear()
        await self.runtime.tasks.finish(0)
        return await self.start(owns)

    async def close(self):
        await self.runtime.tasks.finish(0)
        await self.database.close()

    async def settle(self):
        await asyncio.sleep(0)  # a commit's subscribers hear of it on the loop's next turn
        await self.runtime.tasks.finish(30)

    async def wait(self, seconds):
        until = self.clock.now() + seconds
        await self.settle()
        while self.clock.fire_next(until):
            await self.settle()

    async def open(self, *shoes, casino_id=GUILD, channel_id=None, opener=None, first_bet=None, penetration=0, **terms):
        self.shoes.stack(*shoes)
        terms = self.app.casinos.settings(casino_id).table_terms(**terms)
        terms = replace(terms, rules=terms.rules.changed({"penetration": penetration}))
        place = Place(self.new_id(), casino_id, channel_id or self.new_id(), "en-US")
        opener_id = opener.user_id if opener else self.new_id()
        return await self.tables.open(place, terms, opener_id, first_bet=first_bet)

    def find(self, session):
        """The same table after a restart."""
        return self.tables.by_id(session.place.casino_id, session.place.channel_id, session.place.table_id)

    async def bet(self, session, member, amount=100, interaction_id=None):
        interaction_id = interaction_id or self.new_id()
        await session.play(await self.bettors.make_bet(session, member, amount), interaction_id)

    async def deal(self, session, member, amount=100):
        """Bet, and have the cards dealt."""
        next_round = session.table.round_number + 1
        await self.bet(session, member, amount)
        if session.table.round_number < next_round:
            await session.play(CallForDeal(member.user_id, next_round), self.new_id())

    def press(self, session, member, move=Move.STAND):
        """Press the button as it is drawn now, even if the press arrives later."""
        table = session.table
        return session.play(Play(member.user_id, move, table.round_number, len(table.chosen_moves)), self.new_id())

    async def play(self, member, *shoes, amount=100):
        """Stand on each of these rounds, at a table of the member's own."""
        session = await self.open(*shoes, casino_id=member.casino_id)
        for _ in shoes:
            await self.deal(session, member, amount)
            if session.table.live_round:
                await self.press(session, member)
        return session

    async def adjust(self, member, kind, amount, reason="a test"):
        moderator = MOD._replace(casino_id=member.casino_id)
        return await self.economy.adjust(moderator, member, kind, amount, reason, self.new_id())

    async def set(self, member, amount):
        return await self.adjust(member, EntryKind.SET, amount)

    async def give(self, giver, receiver, amount, interaction_id=None):
        await self.economy.give(Party(giver, 0), Party(receiver, 0), amount, interaction_id or self.new_id())

    async def daily(self, member):
        """Gives the chips and the new balance."""
        return (await self.economy.claim_daily(member, self.new_id()))[:2]

    async def exported(self, member):
        return json.loads((await self.privacy.export(member)).content)

    async def waiting(self, casino_id=GUILD):
        """The kinds of the messages in the outbox."""
        return [json.loads(each.message)["kind"] for each in await self.database.read(outbox.waiting, casino_id)]

    async def end_season(self, moderator=MOD, season=None, interaction_id=None):
        shown = await self.app.seasons.propose_end(moderator.casino_id)
        shown = shown._replace(season=season or shown.season)
        return await self.app.seasons.end(moderator, shown, self.new_id(), interaction_id or self.new_id())

    async def stage(self, *balances, casino_id=GUILD):
        preview = await self.app.imports.preview(casino_id, BalanceFile(balances, Source("id", ("balance",)), 0))
        await self.app.imports.hold(casino_id, import_id := self.new_id(), preview)
        return import_id

    async def import_(self, *balances):
        return await self.app.imports.apply(GUILD, await self.stage(*balances), MOD, self.new_id())

    async def chips(self, member):
        return await self.database.read(accounts.chips, member)

    async def stored(self, session):
        return await self.database.read(tables.load, session.place.table_id)

    async def faults(self):
        return (await self.database.read(audit.audit)).faults

    async def rows(self, query):
        return await self.database.read(lambda db: [tuple(row) for row in db.execute(text(query))])

    async def dump(self):
        """Every row of every table, as text."""
        return {name: sorted(map(repr, await self.rows(f"SELECT * FROM {name}"))) for name in sorted(metadata.tables)}

    async def tamper(self, statement):
        await self.database.write(lambda db: db.execute(text(statement)).close())
