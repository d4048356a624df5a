"""A server's time zone: choosing it, and the days, weeks and months that turn by it."""

from datetime import UTC, datetime

import pytest

from bot.matches.scorecard import RATED_MATCHES_A_DAY
from bot.matches.settings import parse_calendar, parse_settings
from bot.runtime.calendar import DAY, HOUR, Calendar, zones
from cogs.admin import time_zones
from cogs.seasons.podium import WINS_A_DAY
from tests.cogs.seasons.test_seasons import announcements, arranged
from tests.support.club import open_club, said
from tests.support.panels import OpenPanel

CALIFORNIA = "America/Los_Angeles"


async def move_to(club, zone):
    return said(await club.slash(club.admin, "war-admin settings", time_zone=zone))


def moment(*date):
    return f"<t:{round(datetime(*date, tzinfo=UTC).timestamp())}:f>"


async def test_a_zone_is_suggested_by_whatever_people_call_it(club):
    club.speak("en-US", ada="de")
    for typed, zone in {
        "new y": "America/New_York",
        "america/new_y": "America/New_York",
        "angeles": CALIFORNIA,
        "San Fran": CALIFORNIA,
        "pst": CALIFORNIA,
        "São Paulo": "America/Sao_Paulo",
        "kiev": "Europe/Kyiv",
        "india": "Asia/Kolkata",
        "Wien": "Europe/Vienna",
        "": "Pacific/Honolulu",
        "a": None,
    }.items():
        offered = await club.admin.autocomplete(
            club.channel, "war-admin settings", "time-zone", typed
        )
        assert 0 < len(offered) <= 25
        assert zone in (offered[0]["value"], None), typed


def test_every_zone_is_accepted_by_its_name_and_by_its_label():
    for zone in zones():
        assert time_zones.named(zone.lower(), "en") == zone
        assert time_zones.named(time_zones.label(zone, 0), "en") == zone


async def test_a_zone_outlasts_other_changes_and_only_a_clear_name_replaces_it(club):
    assert "midnight in Asia/Tokyo" in await move_to(club, "tokyo")
    for typed in (
        "Atlantis",
        "United States",
        "../zone.tab",
        "localtime",
        "Europe",
        " ",
        "é" * 500,
    ):
        assert "Nothing was changed" in await move_to(club, typed)
    await club.restart()
    assert "Asia/Tokyo" in said(await club.slash(club.admin, "war-admin settings", pictures=False))
    assert "in UTC" in said(await club.slash(club.admin, "war-admin settings", reset=True))


async def test_the_panel_offers_common_zones_and_the_servers_own(club):
    await club.skip_to(2030, 1, 10, 12)
    await move_to(club, "Asia/Kathmandu")
    panel = await OpenPanel.settings(club, club.admin, "Time zone")
    assert moment(2030, 1, 10, 18, 15) in panel.text
    await panel.pick("Europe/Berlin · 13:00")
    assert moment(2030, 1, 10, 23) in panel.text


@pytest.mark.parametrize("value", ['"Mars/Olympus"', '""', '"/etc"', '"Europe"', "5", "null", "[]"])
def test_a_damaged_zone_is_utc_and_the_other_settings_stay(value):
    text = f'{{"mode": "classic", "time_zone": {value}}}'
    settings, damaged = parse_settings(text)
    assert (settings.mode, damaged) == ("classic", ("time-zone",))
    assert settings.calendar == parse_calendar(text) == Calendar("UTC")


def test_a_zone_outlasts_damage_to_other_settings():
    text = '{"mode": 7, "time_zone": "Asia/Tokyo"}'
    assert parse_settings(text).settings.calendar == parse_calendar(text) == Calendar("Asia/Tokyo")


def test_every_day_begins_when_the_last_ends_even_where_clocks_change_at_midnight():
    for zone in (CALIFORNIA, "America/Havana", "America/Santiago", "Australia/Lord_Howe"):
        calendar = Calendar(zone)
        for day in range(22_000, 22_366):
            start = calendar.start_of(day)
            assert (calendar.day_of(start - 1), calendar.day_of(start)) == (day - 1, day)


async def test_boards_turn_at_the_servers_midnight(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await move_to(club, CALIFORNIA)
        await club.skip_to(2030, 4, 1, 6, 30)  # There, it is late on Sunday, March 31.
        await club.beat(club.alice, club.bob)
        for board in ({"period": "week"}, {"period": "month"}, {"by": "daily"}):
            assert moment(2030, 4, 1, 7) in await club.board(**board)
        assert "has begun" in said(await club.slash(club.alice, "leaderboard", season="2030-04"))
        await club.skip_to(2030, 4, 1, 7)
        assert "Alice" not in await club.board(period="week") + await club.board(period="month")
        march = await club.board(period="last-month")
        assert "Alice" in march
        assert "March 2030" in march


async def test_rated_matches_are_limited_by_the_servers_day(club):
    async def rated_matches():
        await club.rated(club.alice, club.bob)
        return club.sql("SELECT count(DISTINCT match_id) FROM results WHERE rating_after > 0")[0][0]

    await move_to(club, CALIFORNIA)
    await club.skip_to(2030, 1, 10, 23)
    for _ in range(RATED_MATCHES_A_DAY):
        await rated_matches()
    await club.skip_to(2030, 1, 11, 1)
    assert await rated_matches() == RATED_MATCHES_A_DAY
    await club.skip_to(2030, 1, 11, 8)
    assert await rated_matches() == RATED_MATCHES_A_DAY + 1


async def test_badges_count_the_servers_days(club):
    await move_to(club, CALIFORNIA)
    for hour, days in [((10, 23), 1), ((11, 1), 1), ((11, 8), 2)]:
        await club.skip_to(2030, 1, *hour)
        await club.slash(club.alice, "war play", opponent=club.bob, mode="classic", rounds=20)
        await club.click(club.bob, "Accept")
        while not club.over:
            await club.both("Flip")
        assert len(club.sql("SELECT DISTINCT day FROM badges")) == days


async def test_a_season_ends_at_the_servers_midnight_and_caps_wins_by_its_days(club):
    await arranged(club)
    await move_to(club, CALIFORNIA)
    await club.wait(HOUR)
    for _ in range(WINS_A_DAY):
        await club.beat(club.alice, club.bob)
    await club.wait(6 * HOUR)
    assert announcements(club) == []
    await club.wait(610)
    (march,) = announcements(club)
    assert f"{WINS_A_DAY} of these wins count" in march


async def test_a_change_of_zone_neither_skips_a_season_nor_repeats_it(either_database, monkeypatch):
    async with open_club(monkeypatch, database=either_database, pictures=False) as club:
        await arranged(club)
        await club.skip_to(2030, 4, 30, 9)
        await club.beat(club.bob, club.carol)
        await club.wait(2 * HOUR)
        await move_to(club, "Pacific/Kiritimati")  # Where April is over.
        await club.wait(1)
        assert len(announcements(club)) == 2
        await move_to(club, "Pacific/Pago_Pago")
        await club.restart()
        await club.wait(2 * DAY)
        assert len(announcements(club)) == 2
