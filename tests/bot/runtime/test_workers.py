"""The thread that works out odds and pictures is shared fairly, and nobody waits for it without end."""

import asyncio
import threading

import pytest

from bot.runtime import workers
from bot.runtime.limits import LONGEST_QUEUE
from bot.runtime.workers import Worker
from domain.refusal import Refusal

BUSY, QUIET = 1, 2


@pytest.fixture
def gate():
    gate = threading.Event()
    yield gate
    gate.set()


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


async def queued(*jobs):
    tasks = [asyncio.create_task(job) for job in jobs]
    await asyncio.sleep(0)
    return tasks


async def test_a_server_with_many_jobs_keeps_another_waiting_for_only_one(worker, gate):
    done = []
    flood = await queued(worker.run(BUSY, gate.wait), *(worker.run(BUSY, done.append, "busy") for _ in range(48)))
    other = await queued(worker.run(QUIET, done.append, "quiet"))
    gate.set()
    results = await asyncio.gather(*flood, *other, return_exceptions=True)

    assert done == ["quiet"] + ["busy"] * LONGEST_QUEUE
    assert sum(isinstance(result, Refusal) for result in results) == 48 - LONGEST_QUEUE


async def test_a_job_that_fails_costs_those_behind_it_nothing(worker):
    jobs = [worker.run(BUSY, int, "x"), *(worker.run(BUSY, threading.get_ident) for _ in range(8))]
    failure, *threads = await asyncio.gather(*jobs, return_exceptions=True)
    assert isinstance(failure, ValueError)
    assert len(set(threads)) == 1
    assert threads[0] != threading.get_ident()


async def test_a_late_answer_is_refused_and_its_job_dropped(worker, gate, monkeypatch):
    done = []
    [slow] = await queued(worker.run(BUSY, gate.wait))
    with monkeypatch.context() as patch:
        patch.setattr(workers, "TIMEOUT_SECONDS", 0.01)
        with pytest.raises(Refusal, match="took too long"):
            await worker.run(QUIET, done.append, "late")
    gate.set()
    await slow
    await worker.run(QUIET, done.append, "in time")
    assert done == ["in time"]
