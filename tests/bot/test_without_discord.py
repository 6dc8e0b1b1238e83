"""The application runs whole without Discord: nothing here has a client, and its port is the one that does nothing."""

import subprocess
import sys

from msgspec.structs import replace

from bot.ledger.postings import HANDS_COUNTED, HANDS_TO_RANK
from bot.runtime.port import ChatPort
from tests.bot.fakes import DAY
from tests.bot.harness import ANN, BOB, CAT, GUILD, LOSS, MOD, PUSH, WIN
from tests.bot.tournaments.nights import Nights


async def end_the_week(harness):
    harness.clock.time += 7 * DAY
    for job in harness.app.jobs:
        await job.run_once()
    await harness.settle()


async def test_a_round_a_tournament_and_a_weeks_end(harness):
    nights, everyone = Nights(harness), [ANN, BOB, CAT, MOD]
    harness.runtime.chat = ChatPort()
    await harness.app.honours.configure(GUILD, lambda settings: replace(settings, announcements=1, prize=7))

    table = await harness.play(ANN, *[WIN] * HANDS_TO_RANK, amount=10)
    assert await harness.chips(ANN) == (1200, 0)
    await harness.wait(1000)
    assert (table.is_open, list(harness.tables.sessions())) == (False, [])

    await nights.start(everyone, prize=40)
    await nights.play_stage(everyone)
    assert await harness.chips(ANN) == (1240, 0)

    await end_the_week(harness)
    assert [champion.name for champion in await harness.app.honours.champions(GUILD)] == [ANN.name]
    assert (await harness.chips(ANN), await harness.waiting()) == ((1247, 0), [])


async def test_only_a_members_first_hundred_hands_count_for_the_week(harness):
    await harness.app.honours.configure(GUILD, lambda settings: replace(settings, announcements=1))
    await harness.play(ANN, LOSS, *[PUSH] * (HANDS_COUNTED - 1), *[WIN] * 5, amount=10)
    await harness.play(BOB, WIN, *[PUSH] * HANDS_TO_RANK, amount=10)
    await end_the_week(harness)
    assert [champion.name for champion in await harness.app.honours.champions(GUILD)] == [BOB.name]


def test_it_does_not_even_import_discord():
    check = "import sys, bot.app; sys.exit('discord' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
