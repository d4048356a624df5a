"""What every test shares: both databases, a clean environment, and no skipping in CI."""

import asyncio
import gc
import os
import secrets

import asyncpg
import pytest

from tests.support.loopback.forks import CAN_FORK
from tests.support.loopback.process import BotProcess

_SLOW_FOLDERS = ("tests/browser/", "tests/process/", "tests/support/loopback/")


def pytest_itemcollected(item):
    if item.nodeid.startswith(_SLOW_FOLDERS):
        item.add_marker("slow")


def pytest_collection_finish():
    """Everything is imported by now, and looking through it for garbage costs minutes in all."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True, scope="session")
def _bots_are_forked():
    BotProcess.forked = CAN_FORK


@pytest.fixture
def new_programs(monkeypatch):
    """For a test of how the bot starts or exits."""
    monkeypatch.setattr(BotProcess, "forked", False)


@pytest.fixture(autouse=True)
def _no_settings_from_the_environment(monkeypatch):
    for name in list(os.environ):
        if name.startswith("WARBOT_") or name == "DISCORD_TOKEN":
            monkeypatch.delenv(name)


@pytest.fixture
def postgres():
    """The URL of a new, empty PostgreSQL database."""
    server = os.environ.get("WAR_POSTGRES")
    if not server:
        pytest.skip("set WAR_POSTGRES to a postgresql:// URL to test on PostgreSQL")
    name = f"war_{secrets.token_hex(6)}"

    def run(statement):
        async def execute():
            connection = await asyncpg.connect(server)
            await connection.execute(statement)
            await connection.close()

        with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
            runner.run(execute())

    run(f"CREATE DATABASE {name}")
    yield f"{server.rsplit('/', 1)[0]}/{name}"
    run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def either_database(request, tmp_path, monkeypatch):
    """A value for the `database` setting, once for each kind."""
    if request.param == "sqlite":
        return str(tmp_path / "war.db")
    monkeypatch.chdir(tmp_path)  # With no file to be beside, the bot's own files go here.
    return request.getfixturevalue("postgres")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr[2]}"
    return report
