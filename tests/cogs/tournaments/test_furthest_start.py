"""How far ahead a start may be."""

import pytest

from bot.runtime.refusals import Refused
from cogs.tournaments.start_time import read
from tests.cogs.tournaments.test_start_time import BERLIN, at


async def test_a_week_is_by_the_servers_clocks_when_they_go_back():
    now = at("2027-10-29 20:00")
    assert await read("Friday 20:00", "en-US", BERLIN, now) == at("2027-11-05 20:00")
    with pytest.raises(Refused):
        await read("2027-11-05 20:01", "en-US", BERLIN, now)
