"""What is said of a daily attempt stays true when a board is cleared or a zone changes."""

import re

import pytest

from tests.cogs.daily.test_daily import finish
from tests.cogs.daily.test_time_zones import AUCKLAND, move, streak
from tests.cogs.morning.test_morning import arranged
from tests.support.club import open_club, said, text_of


async def test_a_result_that_was_taken_off_is_never_called_late(club):
    await club.skip_to(2030, 3, 4, 12)
    result = await finish(club, club.alice)
    await club.confirm(club.admin, "war-admin remove-player", player=club.alice)
    for day in (4, 5):
        await club.skip_to(2030, 3, day, 13)
        assert "taken off" in said(await club.click(club.alice, "Share", result))


@pytest.mark.parametrize(("day", "days"), [(5, 2), (6, 1)], ids=["no day missed", "one missed"])
async def test_a_servers_streak_outlasts_a_skipped_date_as_a_members_does(
    either_database, monkeypatch, day, days
):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await arranged(club, 2030, 3, 4, 20)
        await finish(club, club.alice)
        await move(club, AUCKLAND)
        await club.skip_to(2030, 3, day, 20, 30)
        assert streak(await finish(club, club.alice)) == days
        await club.wait(86_400)
        post = text_of(club.public(club.news)[-1])
        assert re.search(rf"{day + 1} March.*streak: {days} day", post, re.S)
