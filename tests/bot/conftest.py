from random import Random
from types import SimpleNamespace

import pytest


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """Cards that a test does not stack, and the coach's questions, are the same in every run."""
    shoes, questions = Random(1), Random(2)
    monkeypatch.setattr("bot.runtime.runtime.secrets", SimpleNamespace(token_hex=lambda n: shoes.randbytes(n).hex()))
    monkeypatch.setattr("bot.coach.challenge.SystemRandom", lambda: questions)
    monkeypatch.setattr("bot.coach.practice.SystemRandom", lambda: questions)
