"""Duels, their stakes and the rating."""

import pytest
from msgspec.structs import replace

from bot.economy.boards import Board, Measure, Period
from bot.ledger.members import Party
from bot.tournaments.tournaments import Venue
from domain.game.hand import Move
from domain.refusal import Refusal
from domain.table.commands import Close, Leave
from domain.tournament.state import Reason
from tests.bot.harness import ANN, BOB, CAT, GUILD, MOD

FIRST_WINS_EVERY_ROUND = ["TS 9H TD 8H 9H TS 8H TD " * 3]


class Duels:
    def __init__(self, harness):
        self.harness, self.chat = harness, harness.attach_chat()

    @property
    def app(self):
        return self.harness.app.tournaments

    @property
    def duel(self):
        return self.app.registry.get(self.id)

    @property
    def table(self):
        return self.harness.tables.in_channel(GUILD, 555)

    async def challenge(self, challenger=ANN, rival=BOB, stake=0):
        venue = Venue(GUILD, 555, "en-US")
        self.id = (await self.app.challenge(self.harness.new_id(), venue, Party(challenger, 0), rival, stake)).id

    async def accept(self, rival=BOB):
        await self.app.accept(self.harness.new_id(), self.duel, Party(rival, 0))

    async def begin(self, challenger=ANN, rival=BOB, stake=0):
        self.harness.shoes.stack(*FIRST_WINS_EVERY_ROUND)
        await self.challenge(challenger, rival, stake)
        await self.accept(rival)
        await self.harness.wait(6)

    async def finish(self):
        while not self.duel.tournament.is_over:
            if self.table and self.table.to_act:
                await self.harness.press(self.table, ANN._replace(user_id=self.table.to_act[0]), Move.STAND)
            else:
                await self.harness.wait(5)

    async def board(self, measure):
        page = await self.harness.app.leaderboards.stored_page(GUILD, Board(measure, Period.ALL))
        return [(rank.name, rank.score) for rank in page.ranks]


@pytest.fixture
async def duels(harness):
    return Duels(harness)


async def test_the_winner_takes_the_stakes_through_a_restart_and_gains_a_rating_but_no_night(harness, duels):
    await duels.begin(stake=200)
    assert [await harness.chips(member) for member in (ANN, BOB)] == [(800, 200)] * 2
    await harness.restart()
    assert await harness.faults() == []
    await duels.finish()
    assert [await harness.chips(member) for member in (ANN, BOB)] == [(1200, 0), (800, 0)]
    assert duels.duel.tournament.record == (1, 0, 0)
    (first, high), (second, low) = await duels.board(Measure.RATING)
    assert (first, second, high > 1000 > low, await duels.board(Measure.NIGHTS)) == (ANN.name, BOB.name, True, [])


async def test_only_the_challenged_member_can_answer_and_it_lapses_in_two_minutes(harness, duels):
    await duels.challenge()
    with pytest.raises(Refusal, match="for someone else"):
        await duels.accept(CAT)
    with pytest.raises(Refusal, match="for someone else"):
        await duels.app.decline(harness.new_id(), duels.duel, CAT.user_id)
    await harness.wait(120)
    assert duels.duel.tournament.reason is Reason.NEVER_STARTED
    with pytest.raises(Refusal, match="no longer open"):
        await duels.accept()


async def test_a_member_who_has_declined_cannot_be_pestered(harness, duels):
    await duels.challenge()
    await duels.app.decline(harness.new_id(), duels.duel, BOB.user_id)
    for _ in range(100):
        with pytest.raises(Refusal, match="Try again"):
            await duels.challenge()
    await duels.challenge(rival=CAT)


@pytest.mark.parametrize("way_out", ["leave", "break", "erasure", "closing as a moderator"])
async def test_no_way_out_of_a_duel_saves_the_stake(harness, duels, way_out):
    await duels.begin(stake=200)
    await harness.press(duels.table, ANN)
    if way_out == "leave":
        await duels.table.play(Leave(BOB.user_id), harness.new_id())
    elif way_out == "break":
        await harness.privacy.take_break(BOB, 1, harness.new_id())
    elif way_out == "erasure":
        await harness.privacy.erase(BOB, harness.new_id())
    else:
        await duels.table.play(Close(BOB.user_id, moderator=True), harness.new_id())
    await duels.finish()
    assert await harness.chips(ANN) == (1200, 0)
    assert (str(BOB.user_id) in str(await harness.dump())) is (way_out != "erasure")


async def test_stakes_go_back_when_an_onlooking_moderator_ends_it(harness, duels):
    await duels.begin(stake=200)
    await duels.table.play(Close(MOD.user_id, moderator=True), harness.new_id())
    await duels.finish()
    assert [await harness.chips(member) for member in (ANN, BOB)] == [(1000, 0)] * 2


async def test_a_pot_won_across_a_seasons_end_does_not_open_the_new_season(harness, duels):
    await duels.begin(stake=200)
    await harness.end_season()
    await duels.finish()
    assert [await harness.chips(member) for member in (ANN, BOB)] == [(1000, 0)] * 2


async def test_a_stake_is_a_gift_to_the_servers_rules(harness, duels):
    await harness.set(ANN, 5000)
    with pytest.raises(Refusal, match="capped"):
        await duels.challenge(stake=1001)
    await harness.app.casinos.change(GUILD, lambda settings: replace(settings, transfers=False))
    with pytest.raises(Refusal, match="stakes are off"):
        await duels.challenge(stake=1)
    assert duels.app.registry.all() == []


async def test_repeats_between_the_same_two_soon_stop_counting(harness, duels):
    ratings = []
    for _ in range(5):
        await duels.begin()
        await duels.finish()
        await harness.wait(60)
        ratings.append((await duels.board(Measure.RATING))[0][1])
    assert ratings[0] < ratings[1] < ratings[2] == ratings[3] == ratings[4]
    assert {"rating", "duels"} <= (await harness.exported(ANN)).keys()
