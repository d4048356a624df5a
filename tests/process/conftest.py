"""A rig for each test. A start takes seconds, so tests that keep to their own channel share one."""

import pytest
import pytest_asyncio

from tests.conftest import postgres
from tests.loopback import Rig
from tests.process.ledger import Ledger

shared_postgres = pytest.fixture(scope="module", name="shared_postgres")(postgres.__wrapped__)


@pytest.fixture
async def rig(tmp_path):
    async with Rig(tmp_path) as rig:
        yield rig


@pytest.fixture
def ledger(rig):
    """The database that a process uses unless told otherwise."""
    return Ledger(rig.folder / "warbot.db")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_rig(tmp_path_factory):
    async with Rig(tmp_path_factory.mktemp("rig")) as rig:
        yield rig
