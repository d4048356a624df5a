"""Where a season's podium, and its month, end."""

from datetime import UTC, datetime

from tests.cogs.seasons.test_season_champion import wins
from tests.cogs.seasons.test_seasons import announcements, arranged


async def test_the_podium_has_three_places(club):
    await arranged(club)
    for times, name in [(2, "Dan"), (3, "Eve"), (4, "Fay")]:
        await wins(club, times, club.member(name), club.bob)
    await club.wait(610)
    (march,) = announcements(club)
    assert ("🥉 Dan" in march, "Alice" in march) == (True, False)


async def test_a_win_on_the_stroke_of_midnight_is_the_next_months(club):
    await arranged(club)
    await club.beat(club.carol, club.bob)
    club.sql(
        "UPDATE results SET ended_at = ? WHERE user_id = ?",
        datetime(2030, 4, 1, tzinfo=UTC).timestamp(),
        club.carol.id,
    )
    await club.wait(610)
    (march,) = announcements(club)
    assert ("Alice" in march, "Carol" in march) == (True, False)
