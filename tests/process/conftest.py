"""A rig for each test. A start takes seconds, so tests that keep to their own channel share one.

A module shares a bot by using `bot` in the module's event loop, and may override `shared_settings`.
"""

import pytest
import pytest_asyncio

from tests.conftest import postgres
from tests.process.ledger import Ledger
from tests.support.loopback import Rig

shared_postgres = pytest.fixture(scope="module", name="shared_postgres")(postgres.__wrapped__)


@pytest.fixture(scope="module")
def options():
    """The rig's options, for a module to override or a test to parametrize."""
    return {}


@pytest.fixture(scope="module")
def shared_settings():
    return {}


@pytest.fixture
async def own_rig(tmp_path, options):
    async with Rig(tmp_path, **options) as rig:
        yield rig


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_rig(tmp_path_factory, options):
    async with Rig(tmp_path_factory.mktemp("rig"), **options) as rig:
        yield rig


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(shared_rig, shared_settings):
    bot = await shared_rig.start(**shared_settings)
    yield bot
    await bot.kill()
    assert "Traceback" not in bot.output


@pytest.fixture
def rig(request, options):
    rig = request.getfixturevalue("shared_rig" if "bot" in request.fixturenames else "own_rig")
    yield rig
    rig.faults.clear()


@pytest.fixture
def ledger(request, rig):
    """The shared bot's database, or else the one that a process uses unless told otherwise."""
    if "bot" in request.fixturenames:
        return Ledger(request.getfixturevalue("bot").settings["database"])
    return Ledger(rig.folder / "warbot.db")
