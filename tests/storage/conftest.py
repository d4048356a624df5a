"""Databases that are ready to use, and closed afterwards."""

import random
from types import SimpleNamespace

import pytest

from benchmarks import history
from bot.storage.database import Database
from bot.storage.matches import MatchStore
from tests.storage.saves import VERSIONS, url
from tests.support.databases import prepare


@pytest.fixture(autouse=True)
def _the_same_history_every_time(monkeypatch):
    """A benchmark's has new results on every run, and ends today."""
    monkeypatch.setattr(history, "_chance", random.Random(1))
    monkeypatch.setattr(history, "time", SimpleNamespace(time=lambda: 1_769_000_000))


@pytest.fixture
async def connect():
    """Opens an address, as another process would. Nothing is created or migrated."""
    opened = []

    def connect(address):
        opened.append(Database(url(address)))
        return opened[-1]

    yield connect
    for database in opened:
        await database.close()


@pytest.fixture
async def database(either_database, connect):
    database = connect(either_database)
    await prepare(database)
    return database


@pytest.fixture
async def sqlite(tmp_path, connect):
    database = connect(tmp_path / "file.db")
    await prepare(database)
    return database


@pytest.fixture
def store(database):
    return MatchStore(database, "run", VERSIONS)
