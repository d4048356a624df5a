"""Databases that are ready to use, and closed afterwards."""

import pytest

from bot.storage.database import Database
from bot.storage.matches import MatchStore
from tests.storage.saves import VERSIONS, url
from tests.support.databases import prepare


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
