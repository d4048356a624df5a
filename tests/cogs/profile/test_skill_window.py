"""Which days a profile's skill covers."""

from tests.cogs.daily.test_skill_board import store
from tests.support.club import text_of
from tests.support.profiles import profile_page


async def test_today_is_the_last_of_its_30_days(club):
    await club.skip_to(2030, 3, 31, 12)
    await store(club, club.alice, range(1, 32), 50, 26)
    assert "Daily deal\n30 deals" in text_of(await profile_page(club, club.alice, "skill"))
