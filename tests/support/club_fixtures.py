"""The fixtures of every folder whose tests drive the real bot in SimCord."""

import logging
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.matches import seating
from cogs.standings import scoring
from tests.support.chats import open_chats
from tests.support.club import open_club

__all__ = ["_empty_database", "_migrated", "_no_unexpected_errors", "_the_same_deals_every_time"]
__all__ += ["any_length_is_rated", "chats", "club", "faulty", "pictured"]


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
def any_length_is_rated(monkeypatch):
    """For stacked deals, which are over in a round or two."""
    monkeypatch.setattr(scoring, "FEWEST_ROUNDS", 0)


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "war.db"
    warbot, only = Path(sys.executable).with_name("warbot"), {"WARBOT_DATABASE": str(file)}
    subprocess.run([warbot, "migrate"], cwd=file.parent, env=os.environ | only, check=True)
    return file


@pytest.fixture
def _empty_database(_migrated, tmp_path):
    """A copy, because migrating takes longer than most tests do."""
    return str(shutil.copy(_migrated, tmp_path))


@pytest.fixture
async def club(_empty_database, monkeypatch):
    async with open_club(monkeypatch, database=_empty_database, pictures=False) as club:
        yield club


@pytest.fixture
async def chats(_empty_database, monkeypatch):
    async with open_chats(monkeypatch, database=_empty_database, pictures=False) as chats:
        yield chats


@pytest.fixture
async def pictured(_empty_database, monkeypatch):
    async with open_club(monkeypatch, database=_empty_database) as club:
        yield club
