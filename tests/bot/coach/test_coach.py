"""The coach's workers, shared between servers."""

import asyncio
import subprocess
import sys
import threading

import pytest

from bot.coach.coach import Coach
from bot.runtime.clock import Clock
from domain.game.rules import PRESETS, Rules
from tests.domain.coach.lessons import played

BUSY, QUIET = 1, 2


@pytest.fixture
def coach():
    coach = Coach(Clock())
    yield coach
    coach.close()


async def test_a_server_that_tries_48_sets_of_rules_does_not_hold_up_anothers_history(coach, monkeypatch):
    gate, edges = threading.Semaphore(0), []

    def slow_edge(rules):
        gate.acquire(timeout=60)
        edges.append(rules)

    monkeypatch.setattr("domain.odds.house_edge", slow_edge)
    flood = asyncio.gather(*(coach.house_edge(BUSY, Rules(penetration=n)) for n in range(48)), return_exceptions=True)
    history = asyncio.create_task(coach.review(QUIET, [played("TS TD 9H 7D", "stand")]))
    await asyncio.sleep(0.01)
    gate.release()
    assert len(await history) == len(edges) == 1
    gate.release(48)
    await flood


async def test_a_crowd_that_asks_at_once_shares_one_job(coach, monkeypatch):
    asked = []
    monkeypatch.setattr("domain.odds.house_edge", lambda rules: asked.append(rules) or 0.5)
    assert await asyncio.gather(*(coach.house_edge(BUSY, PRESETS["vegas"]) for _ in range(200))) == [0.5] * 200
    assert await coach.house_edge(QUIET, PRESETS["vegas"]) == 0.5
    assert len(asked) == 1


@pytest.mark.slow
def test_the_bot_loads_neither_numpy_nor_pillow_until_it_needs_them():
    check = "import sys, bot.chat.client; sys.exit(' '.join({'numpy', 'PIL'} & set(sys.modules)) or 0)"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, text=True).stderr == ""
