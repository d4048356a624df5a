import logging
import random

import pytest

from bot.matches import seating
from tests.support.club import open_club


@pytest.fixture(autouse=True)
def _no_unexpected_errors(caplog, request):
    """The bot apologises for its own bugs, which must not let a test pass."""
    yield
    if "faulty" not in request.fixturenames:
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors


@pytest.fixture(autouse=True)
def _the_same_deals_every_time(monkeypatch, request):
    chance = random.Random(request.node.name)
    monkeypatch.setattr(seating, "new_seed", lambda: chance.randbytes(32).hex())


@pytest.fixture
def faulty():
    """For a test that breaks something on purpose, and so expects errors in the log."""


@pytest.fixture
async def club(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db"), pictures=False) as club:
        yield club


@pytest.fixture
async def pictured(tmp_path, monkeypatch):
    async with open_club(monkeypatch, database=str(tmp_path / "war.db")) as club:
        yield club
