"""A rig for each test, and a way to call it with no bot."""

import aiohttp
import pytest

from tests.support.loopback import Rig


@pytest.fixture
def options():
    """The rig's options, for a test to parametrize."""
    return {}


@pytest.fixture
async def rig(tmp_path, options):
    async with Rig(tmp_path, **options) as rig:
        yield rig


@pytest.fixture
async def client(rig):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {rig.token}"}) as client:
        yield client


@pytest.fixture
def call(rig, client):
    """Call the REST routes as a bot would, for what the floor never does."""

    async def call(method, path, body=None, **arguments):
        url = rig.server.api_url("test") + path
        async with client.request(method, url, json=body, **arguments) as answer:
            return await answer.json() if answer.status != 204 else None

    return call
