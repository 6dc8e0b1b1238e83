"""Holding tournaments on the harness, with a stand-in for Discord's threads."""

from bot.ledger.members import Member, Party
from bot.tournaments.tournaments import Venue
from domain.game.round import Pace
from domain.table.commands import Leave
from domain.tournament.plan import make_plan
from domain.tournament.sign_up import Requester
from domain.tournament.typed_times import Start
from tests.bot.harness import GUILD, MOD

CHANNEL = 555
MODERATOR = Requester(MOD.user_id, moderator=True)


def crowd(size):
    return [Member(GUILD, 850_000_000_000_000_000 + number, f"Entrant{number:03}") for number in range(size)]


def all_win(players):
    """A round in which everyone stands on 20, against 17."""
    return " ".join(["TH"] * players + ["TS"] + ["KH"] * players + ["7S"])


class Nights:
    """Follows the tournament that was announced last."""

    def __init__(self, harness):
        self.harness, self.chat = harness, harness.attach_chat()

    @property
    def app(self):
        return self.harness.app.tournaments

    @property
    def night(self):
        return self.app.registry.get(self.id)

    @property
    def tournament(self):
        return self.night.tournament

    @property
    def tables(self):
        return [each for each in self.harness.tables.sessions() if each.table.heat and each.is_open]

    async def announce(self, members, after=None, rounds=1, **choices):
        harness = self.harness
        starts_at = after and harness.clock.now() + after
        settings = harness.app.casinos.settings(GUILD)
        choices |= {"rounds": rounds, "pace": Pace.TOGETHER, "start": starts_at and Start(starts_at, settings.timezone)}
        plan = make_plan(settings, moderator=True, manager=True, **choices)
        self.id = (
            await self.app.announce(harness.new_id(), Venue(GUILD, CHANNEL, "en-US"), MODERATOR, plan, starts_at)
        ).id
        await self.app.registry.note_message(self.id, harness.new_id())
        for member in members:
            await self.join(member)

    async def join(self, member):
        await self.app.join(self.harness.new_id(), self.night, Party(member, 0), has_threads=True)

    async def start(self, members, **choices):
        await self.announce(members, **choices)
        await self.app.start(self.harness.new_id(), self.night, MODERATOR)
        await self.wait(2)

    async def wait(self, seconds):
        await self.harness.settle()
        await self.harness.wait(seconds)

    async def restart(self):
        await self.harness.restart()
        await self.app.do_what_is_due()

    async def play_round(self, session, members):
        """Everyone wins what they bet, and the earlier in `members` bet more."""
        seated = [member for member in members if session.table.seat_of(member.user_id)]
        self.harness.shoes.stack(all_win(len(seated)))
        for member in seated:
            await self.harness.bet(session, member, 5000 - members.index(member))
        for member in seated:
            await self.harness.press(session, member)

    async def play_stage(self, members):
        for session in self.tables:
            await self.play_round(session, members)
        await self.wait(5)

    async def win_by_staying(self, winner, leaver):
        """A night of two, of which one leaves once the cards are dealt."""
        self.harness.shoes.stack(all_win(2))
        await self.start([winner, leaver], rounds=3)
        [session] = self.tables
        for member in winner, leaver:
            await self.harness.bet(session, member, 500)
        await session.play(Leave(leaver.user_id), self.harness.new_id())
        await self.harness.press(session, winner)
        await self.wait(5)
